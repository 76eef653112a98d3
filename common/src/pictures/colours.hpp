#pragma once

#include <clkit/picture.hpp>

namespace clkit {

// A colour as web pages write it: 0xFF8000 is orange.
constexpr Colour rgb(unsigned code) {
    return {static_cast<float>(code >> 16) / 255, static_cast<float>(code >> 8 & 255) / 255,
            static_cast<float>(code & 255) / 255};
}

inline Colour mix(const Colour& from, const Colour& to, float amount) {
    const float part = std::clamp(amount, 0.0F, 1.0F);
    return {from[0] + part * (to[0] - from[0]), from[1] + part * (to[1] - from[1]), from[2] + part * (to[2] - from[2])};
}

// The colour at `position`, from 0 to 1, along evenly spaced stops. A NaN gets the first.
inline Colour gradient(std::span<const Colour> stops, float position) {
    const float scaled = (position > 0 ? std::min(position, 1.0F) : 0) * static_cast<float>(stops.size() - 1);
    const auto before = std::min(static_cast<std::size_t>(scaled), stops.size() - 2);
    return mix(stops[before], stops[before + 1], scaled - static_cast<float>(before));
}

}  // namespace clkit
