#include "support/scratch.hpp"

#include <clkit/errors.hpp>

#include <uv.h>

namespace clkit {
namespace {

namespace fs = std::filesystem;

bool is_plain(const fs::path& path) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    return path.relative_path().generic_string().find_first_not_of(plain) == std::string::npos;
}

}  // namespace

Scratch::~Scratch() {
    std::error_code ignored;
    if (folder_) fs::remove_all(*folder_, ignored);
}

const fs::path& Scratch::folder() {
    if (folder_) return *folder_;
    std::error_code missing;
    fs::path parent = fs::absolute(fs::temp_directory_path(missing), missing);
#ifndef _WIN32
    if (missing || !is_plain(parent)) parent = "/tmp";
#endif
    uv_fs_t request;
    const int error = uv_fs_mkdtemp(nullptr, &request, (parent / "clkit-XXXXXX").string().c_str(), nullptr);
    const fs::path made = error == 0 ? request.path : "";
    uv_fs_req_cleanup(&request);
    if (error != 0) throw Failure("cannot make a folder in {}: {}. Set TMPDIR", parent.string(), uv_strerror(error));
    return folder_.emplace(made);
}

fs::path Scratch::plain_path_to(const fs::path& target) {
    if (is_plain(target)) return target;
    const fs::path link = folder() / fmt::format("link{}", links_++);
    std::error_code error;
    (fs::is_directory(target, error) ? fs::create_directory_symlink(target, link, error)
                                     : fs::create_symlink(target, link, error));
    return error ? target : link;
}

}  // namespace clkit
