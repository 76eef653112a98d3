#include "blur.hpp"

#include <clkit/passes.hpp>

#include <cmath>

#include "kernels.hpp"

namespace clkit::ladders {
namespace {

using cl::Buffer;

// One kernel, whose work-groups of `items` each blur a tile of `pixels`.
class Pass {
public:
    struct Area {
        std::size_t width, height;
    };

    Pass(const cl::Program& program, const char* name, Area items, Area pixels)
        : kernel_(program, name), items_(items), pixels_(pixels) {}

    void operator()(cl::CommandQueue& queue, const Buffer& in, const Buffer& out, const Planes& planes) {
        const cl::NDRange all(divide_up(planes.width, pixels_.width) * items_.width,
                              divide_up(planes.height, pixels_.height) * items_.height, planes.count);
        launch(queue, kernel_, all, cl::NDRange(items_.width, items_.height, 1), in, out,
               static_cast<cl_int>(planes.width), static_cast<cl_int>(planes.height));
    }

private:
    cl::Kernel kernel_;
    Area items_, pixels_;
};

auto separable(const Target& target, const cl::Program& program, Pass::Area items) {
    Pass across(program, "blur_across", items, items), down(program, "blur_down", items, items);
    Scratch scratch;

    return [=, &target](cl::CommandQueue& queue, const Buffer& in, const Buffer& out, const Planes& planes) mutable {
        const Buffer between = scratch.hold<float>(target, planes.values());
        across(queue, in, between, planes);
        down(queue, between, out, planes);
    };
}

auto columns(const Target& target, const cl::Program& program, std::size_t rows) {
    const std::size_t group = target.group_size(cl::Kernel(program, "blur"), 128);
    Pass aligned(program, "blur_aligned", {group, 1}, {4 * group, rows});
    Pass unaligned(program, "blur", {group, 1}, {4 * group, rows});

    return [=](cl::CommandQueue& queue, const Buffer& in, const Buffer& out, const Planes& planes) mutable {
        (planes.width % 4 == 0 ? aligned : unaligned)(queue, in, out, planes);
    };
}

}  // namespace

std::vector<float> Blur::weights(int radius) {
    const auto bell = [&](int distance) { return std::exp(-2.0 * distance * distance / (radius * radius)); };
    double total = 0;
    for (int distance = -radius; distance <= radius; ++distance) total += bell(distance);
    std::vector<float> result;
    for (int distance = -radius; distance <= radius; ++distance) result.push_back(bell(distance) / total);
    return result;
}

Blur::Blur(Target& target, std::string_view rung, int radius) {
    std::string filter = fmt::format("-DRADIUS={} -DWEIGHTS=", radius);
    for (const float weight : weights(radius)) filter += fmt::format("{}f,", weight);
    const auto build = [&](const Source& file, std::string_view options = "") {
        return target.build({kernels::filter, file}, fmt::format("{} {}", filter, options));
    };
    const std::string_view form = tuned_form(rung, target.info, "columns", "rows");
    const std::size_t group = fitting_group(target.info), across = std::min<std::size_t>(group, 32);
    const Pass::Area items{across, group / across};

    if (form == "naive") {
        enqueue_ = Pass(build(kernels::naive), "blur", items, items);
    } else if (form == "separable") {
        enqueue_ = separable(target, build(kernels::separable), items);
    } else if (form == "tiled") {
        const Pass::Area tile{across, 64};
        const auto options = fmt::format("-DTILE_WIDTH={} -DTILE_HEIGHT={}", tile.width, tile.height);
        enqueue_ = Pass(build(kernels::tiled, options), "blur", items, tile);
    } else if (form == "columns") {
        // Unrolled whole, the waiting results never move between registers. A long filter would make that code huge.
        const std::size_t rows = 64, unroll = target.info.is_gpu() && radius <= 4 ? rows + 2 * radius : 4;
        enqueue_ = columns(target, build(kernels::columns, fmt::format("-DROWS={} -DUNROLL={}", rows, unroll)), rows);
    } else if (form == "rows") {
        const Pass::Area band{1024, 8};
        const auto options = fmt::format("-DSTRIP={} -DBAND={}", band.width, band.height);
        enqueue_ = Pass(build(kernels::rows, options), "blur", {1, 1}, band);
    } else {
        refuse_rung(rung);
    }
}

}  // namespace clkit::ladders
