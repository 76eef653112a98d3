#include <clkit/errors.hpp>
#include <clkit/files.hpp>
#include <clkit/picture.hpp>
#include <clkit/text.hpp>

#include <cstdlib>

namespace {

// Decoding stops by an exception when a file is cut short, so the decoder's memory is kept track of here.
thread_local std::vector<void*> decoder_blocks;

void* decoder_realloc(void* block, std::size_t size) {
    const auto position = std::ranges::find(decoder_blocks, block) - decoder_blocks.begin();
    void* moved = std::realloc(block, std::max<std::size_t>(size, 1));
    if (moved == nullptr) return nullptr;
    if (position == std::ssize(decoder_blocks)) decoder_blocks.emplace_back();
    return decoder_blocks[position] = moved;
}

void decoder_free(void* block) {
    std::erase(decoder_blocks, block);
    std::free(block);
}

}  // namespace

#define STBI_MALLOC(size) decoder_realloc(nullptr, size)
#define STBI_REALLOC decoder_realloc
#define STBI_FREE decoder_free
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

namespace clkit {
namespace {

constexpr std::size_t most_file_bytes = std::size_t{1} << 29;

// Given a file in memory, stb makes up zeros past its end and calls the result a picture. Given this, it cannot.
struct Stream {
    const std::string& name;
    std::string_view rest;

    ~Stream() {
        while (!decoder_blocks.empty()) decoder_free(decoder_blocks.back());
    }

    static int read(void* self, char* data, int size) {
        Stream& stream = *static_cast<Stream*>(self);
        if (stream.rest.empty()) throw UsageError("{} is cut short: it ends before its picture does", stream.name);
        const std::size_t count = stream.rest.copy(data, size);
        stream.rest.remove_prefix(count);
        // stb refills its small buffer with whatever is left. Any other request is for bytes that it needs.
        if (count < static_cast<std::size_t>(size) && size != sizeof stbi__context::buffer_start) read(self, data, 1);
        return static_cast<int>(count);
    }
    static void skip(void* self, int count) {
        auto& left = static_cast<Stream*>(self)->rest;
        left.remove_prefix(std::min<std::size_t>(count, left.size()));
    }
    static int ended(void* self) { return static_cast<Stream*>(self)->rest.empty() ? 1 : 0; }
};

template <typename T>
PictureOf<T> decode(const std::string& path, T* (*load)(const stbi_io_callbacks*, void*, int*, int*, int*, int)) {
    const std::string bytes = read_file(path, most_file_bytes), name = printable(path);
    const auto starts = [&](std::string_view signature) { return bytes.starts_with(signature); };
    if (!std::ranges::any_of(std::array{"\x89PNG", "\xFF\xD8\xFF", "BM", "#?RADIANCE", "#?RGBE"}, starts)) {
        throw UsageError("{} is not a PNG, JPEG, BMP or Radiance HDR picture", name);
    }

    int width = 0, height = 0;
    const bool has_header = stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                                  static_cast<int>(bytes.size()), &width, &height, nullptr) != 0;
    // A BMP whose rows run from the top has a negative height.
    const std::int64_t rows = std::abs(std::int64_t{height});
    if (has_header && width * rows > std::int64_t{most_pixels}) {
        throw UsageError("{} is {} x {}, which is too large: the limit is {} pixels", name, width, rows, most_pixels);
    }

    Stream stream{name, bytes};
    const stbi_io_callbacks callbacks{Stream::read, Stream::skip, Stream::ended};
    const T* rgba = load(&callbacks, &stream, &width, &height, nullptr, 4);
    if (rgba == nullptr || width < 1 || height < 1) {
        throw UsageError("{} is damaged, cut short or larger than {} pixels, or is a rare kind of picture ({})", name,
                         most_pixels, rgba == nullptr ? printable(stbi_failure_reason()) : "no pixels");
    }
    PictureOf<T> picture{static_cast<std::size_t>(width), static_cast<std::size_t>(height)};
    picture.rgba.assign(rgba, rgba + 4 * picture.pixels());
    return picture;
}

}  // namespace

Picture read_picture(const std::string& path) { return decode(path, stbi_load_from_callbacks); }
Radiance read_radiance(const std::string& path) { return decode(path, stbi_loadf_from_callbacks); }

}  // namespace clkit
