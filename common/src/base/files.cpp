#include <clkit/errors.hpp>
#include <clkit/files.hpp>
#include <clkit/text.hpp>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

namespace clkit {
namespace {

namespace fs = std::filesystem;

using File = std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })>;

UsageError cannot(std::string_view verb, const std::string& path) {
    return UsageError("cannot {} {}: {}", verb, printable(path), std::strerror(errno));
}

bool write_whole(File file, std::string_view contents) {
    return file && std::fwrite(contents.data(), 1, contents.size(), file.get()) == contents.size() &&
           std::fclose(file.release()) == 0;
}

}  // namespace

std::string read_file(const std::string& path, std::size_t most_bytes) {
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file) throw cannot("read", path);

    // A pipe or a device has no size, so the loop keeps count as well.
    std::error_code has_no_size;
    const auto size = fs::file_size(path, has_no_size);
    bool too_large = !has_no_size && size > most_bytes;
    std::string contents;
    while (!too_large && std::feof(file.get()) == 0) {
        char block[1 << 16];
        contents.append(block, std::fread(block, 1, sizeof block, file.get()));
        if (std::ferror(file.get()) != 0) throw cannot("read", path);
        too_large = contents.size() > most_bytes;
    }
    if (too_large)
        throw UsageError("{} is too large: the limit is {}", printable(path),
                         format_bytes(static_cast<double>(most_bytes)));
    return contents;
}

std::string read_text_file(const std::string& path, std::size_t most_bytes) {
    const std::string raw = read_file(path, most_bytes);
    if (raw.contains('\0')) {
        throw UsageError("{} is not UTF-8 text: it holds zero bytes, so it is binary or UTF-16. Save it as UTF-8",
                         printable(path));
    }
    std::string text;
    text.reserve(raw.size());
    for (std::size_t i = raw.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < raw.size(); ++i) {
        if (raw[i] != '\r') {
            text += raw[i];
        } else if (raw[i + 1] != '\n') {
            text += '\n';
        }
    }
    return text;
}

void require_writable(const std::string& path) {
    std::error_code ignored;
    if (fs::is_fifo(path, ignored)) return;  // opening and closing it would end its reader
    const bool existed = fs::exists(fs::symlink_status(path, ignored));
    if (!File(std::fopen(path.c_str(), "ab"))) throw cannot("write", path);
    if (!existed) fs::remove(path, ignored);
}

void write_file(const std::string& path, std::string_view contents) {
    // Links, pipes and devices are written through, since a rename would replace them.
    std::error_code error;
    const auto status = fs::symlink_status(path, error);
    const std::string draft =
        fmt::format("{}.{:x}.part", path, std::chrono::steady_clock::now().time_since_epoch().count());
    File file(fs::is_regular_file(status) ? std::fopen(draft.c_str(), "wbx") : nullptr);
    if (!file) {
        if (!write_whole(File(std::fopen(path.c_str(), "wb")), contents)) throw cannot("write", path);
        return;
    }
    if (write_whole(std::move(file), contents)) {
        fs::permissions(draft, status.permissions(), error);
        fs::rename(draft, path, error);
        if (!error) return;
    }
    const int cause = errno;
    fs::remove(draft, error);
    errno = cause;
    throw cannot("write", path);
}

}  // namespace clkit
