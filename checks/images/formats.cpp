#include "checks/images/formats.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace clkit::checks {
namespace {

// Numbers stand where the headers of OpenCL 1.2 have no name.
constexpr ChannelOrder orders[] = {{CL_R, "R", "r"},
                                   {CL_A, "A", "a"},
                                   {CL_RG, "RG", "rg"},
                                   {CL_RA, "RA", "ra"},
                                   {CL_RGB, "RGB", "rgb"},
                                   {CL_RGBx, "RGBx", "rgbx"},
                                   {CL_RGBA, "RGBA", "rgba"},
                                   {CL_BGRA, "BGRA", "bgra"},
                                   {CL_ARGB, "ARGB", "argb"},
                                   {0x10C3, "ABGR", "abgr"},
                                   {CL_INTENSITY, "INTENSITY", "i"},
                                   {CL_LUMINANCE, "LUMINANCE", "l"},
                                   {0x10BD, "DEPTH", "r"},
                                   {0x10BF, "sRGB", "rgb"},
                                   {0x10C0, "sRGBx", "rgbx"},
                                   {0x10C1, "sRGBA", "rgba"},
                                   {0x10C2, "sBGRA", "bgra"}};

constexpr ChannelType types[] = {{CL_UNORM_INT8, "unorm_int8", &uchar_type, true},
                                 {CL_UNORM_INT16, "unorm_int16", &ushort_type, true},
                                 {CL_SNORM_INT8, "snorm_int8", &char_type, true},
                                 {CL_SNORM_INT16, "snorm_int16", &short_type, true},
                                 {CL_UNORM_SHORT_565, "unorm_short_565", &ushort_type, true, {5, 6, 5}},
                                 {CL_UNORM_SHORT_555, "unorm_short_555", &ushort_type, true, {5, 5, 5}},
                                 {CL_UNORM_INT_101010, "unorm_int_101010", &uint_type, true, {10, 10, 10}},
                                 {0x10E0, "unorm_int_101010_2", &uint_type, true, {10, 10, 10, 2}},
                                 {CL_SIGNED_INT8, "signed_int8", &char_type},
                                 {CL_SIGNED_INT16, "signed_int16", &short_type},
                                 {CL_SIGNED_INT32, "signed_int32", &int_type},
                                 {CL_UNSIGNED_INT8, "unsigned_int8", &uchar_type},
                                 {CL_UNSIGNED_INT16, "unsigned_int16", &ushort_type},
                                 {CL_UNSIGNED_INT32, "unsigned_int32", &uint_type},
                                 {CL_HALF_FLOAT, "half_float", &stored_half_type},
                                 {CL_FLOAT, "float", &float_type}};

// One channel of a pixel, as it is stored.
struct Channel {
    double value;
    double lowest, highest;
    std::size_t component;  // of a Colour
    bool is_srgb;
};

std::vector<Channel> channels_of(const Format& format, const unsigned char* pixel) {
    const Type& stored = *format.type->stored;
    const auto& widths = format.type->packed_bits;
    std::vector<Channel> channels;
    for (std::size_t i = 0; i < format.order->channels.size() && format.order->channels[i] != 'x'; ++i) {
        const std::size_t found = std::string_view("rgba").find(format.order->channels[i]);
        Channel channel{.component = found < 4 ? found : 0, .is_srgb = format.order->is_srgb() && found < 3};
        if (format.type->is_packed()) {
            const Bits mask = (Bits{1} << widths[i]) - 1;
            const unsigned shift = std::accumulate(widths.begin() + i + 1, widths.end(), 0U);
            channel.value = static_cast<double>(stored.load(pixel) >> shift & mask);
            channel.highest = static_cast<double>(mask);
        } else {
            channel.value = static_cast<double>(stored.value(stored.load(pixel + i * stored.size)));
            channel.highest = static_cast<double>(stored.is_real() ? infinity : stored.value(stored.highest()));
            channel.lowest = stored.is_signed ? -channel.highest - 1 : 0;
        }
        channels.push_back(channel);
    }
    return channels;
}

double from_srgb(double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); }
double to_srgb(double c) { return c < 0.0031308 ? 12.92 * c : 1.055 * std::pow(c, 1 / 2.4) - 0.055; }

}  // namespace

std::span<const ChannelType> channel_types() { return types; }

const Type& ChannelType::in_kernel() const {
    return is_normalized || stored->is_real() ? float_type : integer_type(4, stored->is_signed);
}

std::optional<Format> find_format(cl_image_format code) {
    const auto* order = std::ranges::find(orders, code.image_channel_order, &ChannelOrder::code);
    const auto* type = std::ranges::find(types, code.image_channel_data_type, &ChannelType::code);
    if (order == std::end(orders) || type == std::end(types)) return std::nullopt;
    return Format{order, type};
}

std::size_t Format::pixel_size() const { return type->stored->size * (type->is_packed() ? 1 : order->channels.size()); }

Colour Format::decode(const unsigned char* pixel) const {
    Colour colour{0, 0, 0, 1};
    for (const Channel& channel : channels_of(*this, pixel)) {
        const double value = type->is_normalized ? std::max(-1.0, channel.value / channel.highest) : channel.value;
        colour[channel.component] = channel.is_srgb ? from_srgb(value) : value;
    }
    if (order->channels == "i") colour.fill(colour[0]);
    if (order->channels == "l") colour[1] = colour[2] = colour[0];
    return colour;
}

Colour Format::border() const {
    return {0, 0, 0, order->channels.find_first_of("aix") == std::string_view::npos ? 1. : 0.};
}

double Format::read_error(double value) const {
    if (!type->is_normalized || value == 0 || std::abs(value) == 1) return 0;
    // Half a step of the encoding, where its curve is steepest.
    if (order->is_srgb()) return 0.5 * 2.28 / 255;
    // The specification sets no limit for fields of five and six bits.
    return type->packed_bits[0] == 5 ? 0.5 / 63 : 2 * ulp_at<float>(value);
}

std::string Format::difference(const unsigned char* pixel, const Colour& colour, bool may_truncate) const {
    for (const Channel& channel : channels_of(*this, pixel)) {
        double wanted = colour[channel.component], bound = 0;
        if (type->is_normalized) {
            wanted = (channel.is_srgb ? to_srgb(wanted) : wanted) * channel.highest;
            bound = may_truncate ? 1 : 0.6;
        }
        wanted = std::clamp(wanted, channel.lowest, channel.highest);
        // -1 has two codes.
        if (type->is_normalized && wanted < -channel.highest) {
            wanted = -channel.highest - 0.5;
        }
        const bool is_truncated_half =
            type->stored == &stored_half_type && channel.value == half_type.round(wanted, Rounding::to_zero);
        if (type->stored == &stored_half_type) wanted = static_cast<double>(half_type.round(wanted));
        if (std::abs(channel.value - wanted) <= bound || is_truncated_half) continue;
        return fmt::format("{} in channel {}, not {:.9g}", channel.value, "rgba"[channel.component], wanted);
    }
    return "";
}

Colour Format::random_colour(Random& random) const {
    const Type& in_kernel = type->in_kernel();
    Colour colour;
    for (double& component : colour) {
        if (in_kernel.is_real()) {
            component = random.next(0.01F, 1.2F) * (random.bits() % 3 == 0 ? -1 : 1);
        } else {
            const Type& range = random.bits() % 8 == 0 ? in_kernel : *type->stored;
            component = static_cast<double>(range.value(range.wrap(random.bits())));
        }
    }
    if (order->channels == "i" || order->channels == "l") colour.fill(colour[0]);
    return colour;
}

cl_uint4 colour_bits(const Format& format, const Colour& colour) {
    cl_uint4 bits;
    for (std::size_t i = 0; i < colour.size(); ++i) bits.s[i] = format.type->in_kernel().encode(colour[i]);
    return bits;
}

}  // namespace clkit::checks
