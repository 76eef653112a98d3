#include <clkit/filters.hpp>

namespace clkit {
namespace {

template <typename T>
void add_scaled(float* sums, const T* values, std::size_t count, float weight) {
    for (std::size_t i = 0; i < count; ++i) sums[i] += weight * values[i];
}

}  // namespace

std::vector<float> gaussian_weights(double sigma, std::size_t radius) {
    std::vector<float> weights(2 * radius + 1);
    double total = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const double distance = (static_cast<double>(i) - static_cast<double>(radius)) / sigma;
        total += weights[i] = std::exp(-distance * distance / 2);
    }
    for (float& weight : weights) weight /= total;
    return weights;
}

std::vector<float> filter_picture(const Picture& picture, std::span<const float> across, std::span<const float> down) {
    const std::size_t length = 4 * picture.width, margin = 4 * (across.size() / 2), above = down.size() / 2;
    std::vector<float> result(picture.rgba.size());
    parallel_for(picture.height, [&](std::size_t first, std::size_t last) {
        for (std::size_t y = first; y < last; ++y) {
            // One row, filtered downwards, with its end pixels repeated into the margins.
            std::vector<float> row(length + 2 * margin);
            for (std::size_t j = 0; j < down.size(); ++j) {
                const std::size_t source = std::clamp(y + j, above, above + picture.height - 1) - above;
                add_scaled(&row[margin], &picture.rgba[source * length], length, down[j]);
            }
            for (std::size_t i = 0; i < margin; ++i) {
                row[i] = row[margin + i % 4];
                row[margin + length + i] = row[margin + length - 4 + i % 4];
            }
            for (std::size_t i = 0; i < across.size(); ++i)
                add_scaled(&result[y * length], &row[4 * i], length, across[i]);
        }
    });
    return result;
}

Picture rounded_picture(std::size_t width, std::size_t height, std::span<const float> levels) {
    return {width, height, tabulate(levels.size(), [&](std::size_t i) {
                return static_cast<std::uint8_t>(std::lround(std::fmin(std::fmax(levels[i], 0.0F), 255.0F)));
            })};
}

}  // namespace clkit
