#pragma once

// What the bytes of a pixel mean in each image format.

#include <array>
#include <span>

#include "checks/builtins/types.hpp"
#include "checks/check.hpp"

namespace clkit::checks {

// Red, green, blue and alpha, as a kernel sees them.
using Colour = std::array<double, 4>;

struct ChannelOrder {
    cl_channel_order code;
    std::string_view name;
    std::string_view channels;  // in memory; i is intensity, l luminance, and x unused

    [[nodiscard]] bool is_srgb() const { return name.starts_with('s'); }
};

struct ChannelType {
    cl_channel_type code;
    std::string_view name;
    const Type* stored;  // a channel, or all of them if they are packed
    bool is_normalized = false;
    std::array<unsigned, 4> packed_bits{};  // from the highest field down

    [[nodiscard]] bool is_packed() const { return packed_bits[0] > 0; }

    // float_type, int_type or uint_type: what a kernel reads and writes.
    [[nodiscard]] const Type& in_kernel() const;
};

std::span<const ChannelType> channel_types();

struct Format {
    const ChannelOrder* order;
    const ChannelType* type;

    [[nodiscard]] cl_image_format code() const { return {order->code, type->code}; }
    [[nodiscard]] std::string name() const { return fmt::format("{} {}", order->name, type->name); }
    [[nodiscard]] std::size_t pixel_size() const;

    [[nodiscard]] Colour decode(const unsigned char* pixel) const;
    [[nodiscard]] Colour border() const;

    // How far an unfiltered read may be from decode().
    [[nodiscard]] double read_error(double value) const;

    // Says how the pixel differs from `colour` as the specification would store it, or nothing if it does not.
    [[nodiscard]] std::string difference(const unsigned char* pixel, const Colour& colour, bool may_truncate) const;

    // Mostly within the format's range, but not always.
    [[nodiscard]] Colour random_colour(Random& random) const;
};

// Nothing for the formats of extensions that are not described here.
std::optional<Format> find_format(cl_image_format code);

// Four floats, ints or uints.
cl_uint4 colour_bits(const Format& format, const Colour& colour);

}  // namespace clkit::checks
