#pragma once

#include <filesystem>
#include <optional>

namespace clkit {

// A private temporary folder, made at its first use and removed with everything in it.
class Scratch {
public:
    Scratch() = default;
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const std::filesystem::path& folder();

    // A path to `target` with no space, quote, colon or accent in it, for lists and options that cannot quote those.
    // It is `target` itself if that is plain already, or if the system allows no links.
    std::filesystem::path plain_path_to(const std::filesystem::path& target);

private:
    std::optional<std::filesystem::path> folder_;
    unsigned links_ = 0;
};

}  // namespace clkit
