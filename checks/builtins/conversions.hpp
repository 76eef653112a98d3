#pragma once

#include "checks/builtins/operation.hpp"

namespace clkit::checks {

struct RoundingSuffix {
    std::string_view text;
    std::optional<Rounding> mode;  // none for the default
};

inline constexpr RoundingSuffix rounding_suffixes[] = {{"", {}},
                                                       {"_rte", Rounding::to_even},
                                                       {"_rtz", Rounding::to_zero},
                                                       {"_rtp", Rounding::up},
                                                       {"_rtn", Rounding::down}};

// Values of `from` that tell the ways of converting to `to` apart: ties, their neighbours, and the ends of its range.
Rows conversion_rows(const Type& from, const Type& to, Random& random);

}  // namespace clkit::checks
