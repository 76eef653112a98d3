#pragma once

#include <clkit/target.hpp>

#include <clblast.h>

namespace clkit::peers {

inline const std::string clblast_name =
    fmt::format("CLBlast {}.{}.{}", CLBLAST_VERSION_MAJOR, CLBLAST_VERSION_MINOR, CLBLAST_VERSION_PATCH);

inline void check(clblast::StatusCode status) {
    if (status != clblast::StatusCode::kSuccess) throw Failure("CLBlast returned {}", static_cast<int>(status));
}

}  // namespace clkit::peers
