#include "matmul.hpp"

#include <clkit/random.hpp>

#include "kernels.hpp"

namespace clkit::ladders {
namespace {

// A work-group's share of C, the depth of its slabs, and the share of one work-item or, for mma, of one warp.
struct Tiling {
    std::size_t m, n, k, part_m, part_n;
};

// Each list runs from the fastest to the one that makes the most work-groups.
constexpr Tiling float_tilings[] = {{128, 128, 8, 8, 8}, {64, 128, 8, 8, 8}, {32, 32, 16, 4, 4}};
constexpr Tiling double_tilings[] = {{128, 128, 8, 8, 8}, {128, 64, 8, 8, 4}, {32, 32, 16, 4, 4}};
constexpr Tiling float_mma_tilings[] = {{64, 128, 16, 32, 64}, {32, 32, 16, 16, 16}};
constexpr Tiling double_mma_tilings[] = {{64, 128, 8, 32, 32}, {32, 32, 16, 16, 16}};

std::span<const Tiling> tilings_for(std::size_t element_size, bool with_mma) {
    if (with_mma) return element_size == sizeof(float) ? float_mma_tilings : double_mma_tilings;
    return element_size == sizeof(float) ? float_tilings : double_tilings;
}

std::size_t group_of(const Tiling& tile, bool with_mma) {
    return tile.m / tile.part_m * (tile.n / tile.part_n) * (with_mma ? 32 : 1);
}

std::size_t slab_bytes(const Tiling& tile, std::size_t element_size) {
    return 2 * tile.k * (tile.m + tile.n + 8) * element_size;
}

// The first tiling that the device has room for, and whose tiles are mostly inside C and leave few compute units idle.
const Tiling& choose_tiling(const DeviceInfo& device, std::size_t m, std::size_t n, std::size_t element_size,
                            bool with_mma) {
    const auto tilings = tilings_for(element_size, with_mma);
    for (const Tiling& tile : tilings) {
        const std::size_t groups = round_up(divide_up(m, tile.m) * divide_up(n, tile.n), device.compute_units);
        const bool is_filled = static_cast<double>(m * n) >= 0.6 * static_cast<double>(groups * tile.m * tile.n);
        if (is_filled && has_room_for_group(device, group_of(tile, with_mma), slab_bytes(tile, element_size)))
            return tile;
    }
    const Tiling& smallest = tilings.back();
    require_room_for_group(device, group_of(smallest, with_mma), slab_bytes(smallest, element_size));
    return smallest;
}

// NVIDIA's number for the generation of a GPU, and 0 for any other device.
cl_uint compute_capability(const Target& target) {
    if (!target.info.has_extension("cl_nv_device_attribute_query")) return 0;
    return target.device.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>();
}

// Inline PTX is no part of OpenCL, so we use it only after seeing it build and give exact products of 45 bits.
bool passes_mma_probe(Target& target) {
    if (compute_capability(target) < 9) return false;
    cl::Kernel probe;
    try {
        probe = {target.build({kernels::lanes, kernels::mma_instruction}, "-DREAL=double -DWIDTH=2 -DPROBE"), "probe"};
    } catch (const cl::BuildError&) {
        return false;
    }
    Random generator(1);
    std::vector<double> a(16 * 4), b(4 * 8), expected(16 * 8);
    for (double& value : a) value = generator.next(-(1 << 30), 1 << 30);
    for (double& value : b) value = generator.next(-(1 << 15), 1 << 15);
    for (std::size_t i = 0; i < expected.size(); ++i) {
        for (std::size_t step = 0; step < 4; ++step) expected[i] += a[i / 8 * 4 + step] * b[step * 8 + i % 8];
    }
    const cl::Buffer c(target.context, CL_MEM_WRITE_ONLY, expected.size() * sizeof(double));
    launch(target.queue, probe, 32, 32, target.upload(a), target.upload(b), c);
    return target.read<double>(c) == expected;
}

template <typename T>
std::string real_options(std::size_t width = 16 / sizeof(T)) {
    return fmt::format("-DREAL={} -DWIDTH={}", real_name<T>, width);
}

}  // namespace

template <std::floating_point T>
struct Matmul<T>::Call {
    cl::CommandQueue& queue;
    const cl::Buffer &a, &b, &c;
    cl_uint m, n, k;
};

template <std::floating_point T>
Matmul<T>::Matmul(Target& target, std::string_view rung) : target_(target), rung_(rung), kernels_(target) {
    if (std::same_as<T, double>) target.require(Feature::fp64);
    if (rung == "mma" && !passes_mma_probe(target)) throw Unsupported("it needs NVIDIA's fp64 matrix instruction");
    // Hopper's matrix units are so fast in double that floats gain too. On most other cards doubles are slow.
    const bool may_gain = std::same_as<T, double> || compute_capability(target) == 9;
    if (rung == "tuned") prefers_mma_ = may_gain && passes_mma_probe(target);
}

template <std::floating_point T>
std::string_view Matmul<T>::rung_for(cl_uint m, cl_uint n, cl_uint k) const {
    if (rung_ != "tuned") return rung_;
    const double products = 1.0 * m * n * k;
    if (target_.info.is_cpu()) return products < 16384 || 1.0 * m * n < 16 ? "naive" : "packed";
    if (k <= 8 || !has_room_for_group(target_.info, 64, 10 << 10)) return "naive";
    if (!prefers_mma_) return "pipelined";
    // In a small tile, widening the floats costs more than the matrix units gain.
    const bool is_small = choose_tiling(target_.info, m, n, sizeof(T), true).m < float_mma_tilings[0].m;
    return std::same_as<T, float> && is_small ? "pipelined" : "mma";
}

template <std::floating_point T>
void Matmul<T>::enqueue(cl::CommandQueue& queue, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
                        cl_uint m, cl_uint n, cl_uint k) {
    const Call call{queue, a, b, c, m, n, k};
    const std::string_view rung = rung_for(m, n, k);
    if (rung == "naive" || rung == "tiled" || rung == "blocked") return enqueue_simple(call, rung);
    if (rung == "pipelined" || rung == "mma") return enqueue_pipelined(call, rung == "mma");
    if (rung == "packed") return enqueue_packed(call);
    refuse_rung(rung);
}

template <std::floating_point T>
void Matmul<T>::enqueue_simple(const Call& call, std::string_view rung) {
    const auto& [queue, a, b, c, m, n, k] = call;
    const std::size_t block = rung == "blocked" ? 4 : 1;
    std::size_t edge = 16;
    while (edge > 1 && !has_room_for_group(target_.info, edge * edge, 2 * edge * edge * block * sizeof(T))) edge /= 2;

    const Source& file = rung == "naive" ? kernels::naive : rung == "tiled" ? kernels::tiled : kernels::blocked;
    const std::string options = real_options<T>() + fmt::format(" -DEDGE={} -DBLOCK={}", edge, block);
    launch(queue, kernels_.get("matmul", {kernels::lanes, file}, options),
           {divide_up(n, edge * block) * edge, divide_up(m, edge * block) * edge}, {edge, edge}, a, b, c, m, n, k);
}

template <std::floating_point T>
void Matmul<T>::enqueue_pipelined(const Call& call, bool with_mma) {
    const auto& [queue, a, b, c, m, n, k] = call;
    const Tiling& tile = choose_tiling(target_.info, m, n, sizeof(T), with_mma);
    const std::size_t group = group_of(tile, with_mma);
    const bool aligned = n * sizeof(T) % 16 == 0 && k * sizeof(T) % 16 == 0;
    const std::string options =
        real_options<T>() +
        fmt::format(" -DALIGNED={:d} -DGROUP={} -DTILE_M={} -DTILE_N={} -DTILE_K={} -DPART_M={} -DPART_N={}", aligned,
                    group, tile.m, tile.n, tile.k, tile.part_m, tile.part_n);
    cl::Kernel& kernel =
        with_mma
            ? kernels_.get("matmul", {kernels::lanes, kernels::slabs, kernels::mma_instruction, kernels::mma}, options)
            : kernels_.get("matmul", {kernels::lanes, kernels::slabs, kernels::pipelined}, options);
    launch(queue, kernel, {divide_up(n, tile.n) * group, divide_up(m, tile.m)}, {group, 1}, a, b, c, m, n, k);
}

template <std::floating_point T>
void Matmul<T>::enqueue_packed(const Call& call) {
    const auto& [queue, a, b, c, m, n, k] = call;
    // The sums fill three quarters of the vector registers: 32 with AVX-512, and 16 before it.
    const std::size_t width = vector_width<T>(target_.info), rows = 6;
    const std::size_t vectors = std::min<std::size_t>(width * sizeof(T) == 64 ? 4 : 2, divide_up(n, width));
    const std::size_t panel = vectors * width, packed_rows = 16, packed_columns = 16 * panel;
    const cl_uint most_depth = 1024;

    const std::string options =
        real_options<T>(width) + fmt::format(" -DROWS={} -DVECTORS={} -DPACKED_ROWS={} -DPACKED_COLUMNS={}", rows,
                                             vectors, packed_rows, packed_columns);
    cl::Kernel& pack = kernels_.get("pack", {kernels::lanes, kernels::packed}, options);
    cl::Kernel& multiply = kernels_.get("matmul", {kernels::lanes, kernels::packed}, options);
    const cl::Buffer& panels = panels_.hold<T>(target_, round_up(n, panel) * std::min(k, most_depth));
    const cl::NDRange group = lone_items(target_.info, 2);
    for (cl_uint start = 0; start < k; start += most_depth) {
        const cl_uint depth = std::min(k - start, most_depth);
        launch(queue, pack, {divide_up(depth, packed_rows), divide_up(n, packed_columns)}, group, b, panels, n, start,
               depth);
        launch(queue, multiply, {divide_up(m, rows), divide_up(n, panel)}, group, a, panels, c, m, n, k, start, depth);
    }
}

template class Matmul<float>;
template class Matmul<double>;

}  // namespace clkit::ladders
