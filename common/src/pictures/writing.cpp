#include <clkit/errors.hpp>
#include <clkit/picture.hpp>

#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace clkit {
namespace {

std::string big_endian(std::size_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

std::string chunk(const char* type, const std::string& contents) {
    std::string body = type + contents;
    const auto checksum = stbiw__crc32(reinterpret_cast<unsigned char*>(body.data()), static_cast<int>(body.size()));
    return big_endian(contents.size()) + body + big_endian(checksum);
}

// stb writes the signature, IHDR, one IDAT and IEND, so each is at a known place.
constexpr std::size_t header_size = 33, extent_offset = 16, chunk_overhead = 12;

std::string compressed_pixels(const std::string& png) {
    return png.substr(header_size + 8, png.size() - header_size - 2 * chunk_overhead);
}

}  // namespace

std::string encode_png(const Picture& picture) {
    // An alpha channel that says nothing is left out.
    std::vector<std::uint8_t> rgb(3 * picture.pixels());
    bool opaque = true;
    for (std::size_t i = 0; i < picture.pixels(); ++i) {
        std::copy_n(&picture.rgba[4 * i], 3, &rgb[3 * i]);
        opaque = opaque && picture.rgba[4 * i + 3] == 255;
    }
    std::string png;
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    };
    if (stbi_write_png_to_func(append, &png, static_cast<int>(picture.width), static_cast<int>(picture.height),
                               opaque ? 3 : 4, opaque ? rgb.data() : picture.rgba.data(), 0) == 0) {
        throw Failure("there is not enough memory to write a PNG of {} x {}", picture.width, picture.height);
    }
    return png;
}

std::string animate_pngs(std::span<const std::string> frames) {
    const std::string& last = frames.back();
    if (frames.size() == 1) return last;

    // At (0, 0), for 1/25 s, replacing the frame before.
    const std::string placement = last.substr(extent_offset, 8) + big_endian(0) + big_endian(0) +
                                  big_endian((1 << 16) + 25) + std::string(2, '\0');
    std::string png = last.substr(0, header_size) + chunk("acTL", big_endian(frames.size()) + big_endian(0)) +
                      chunk("IDAT", compressed_pixels(last));
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (frames[i].compare(0, header_size, last, 0, header_size) != 0) {
            throw Failure("the frames of an animation must have one size, and be all opaque or all not");
        }
        png += chunk("fcTL", big_endian(2 * i) + placement);
        png += chunk("fdAT", big_endian(2 * i + 1) + compressed_pixels(frames[i]));
    }
    return png + chunk("IEND", "");
}

}  // namespace clkit
