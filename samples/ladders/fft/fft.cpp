#include "fft.hpp"

#include <clkit/parallel.hpp>

#include <bit>
#include <ranges>

#include "factors.hpp"
#include "host_fft.hpp"
#include "kernels.hpp"

namespace clkit::ladders {
namespace {

constexpr std::size_t largest_butterfly = 32;

cl::Buffer upload_floats(Target& target, std::size_t count, const auto& value_at) {
    target.require_room<cl_float2>({count});
    return target.upload(tabulate(count, [&](std::size_t i) {
        const Complex z = value_at(i);
        return cl_float2{{static_cast<float>(z.re), static_cast<float>(z.im)}};
    }));
}

// The rows that FINE and COARSE in pass.cl look up.
cl::Buffer upload_twiddles(Target& target, std::size_t radix, std::size_t done) {
    if (done == 1) return {};
    return upload_floats(target, (radix <= 32 ? radix : 32 + divide_up(radix, 32)) * done, [&](std::size_t i) {
        const std::size_t row = i / done < 32 ? i / done : (i / done - 32) * 32;
        return unit_root(row * (i % done), done * radix);
    });
}

// The factor for point r of butterfly k, in the stage that follows `done` points, is at r * done + k. Point 0 needs
// none, and the others fill the table exactly.
cl::Buffer upload_stage_twiddles(Target& target, std::size_t length, const Factors& radices) {
    return upload_floats(target, length, [&](std::size_t i) {
        std::size_t done = 1, stage = 0;
        while (i > 0 && done * radices[stage] <= i) done *= radices[stage++];
        return unit_root(i / done * (i % done), done * radices[stage]);
    });
}

// OpenCL C for the table of butterfly.cl: the n-th roots of unity for each n in turn.
const std::string& roots_table() {
    static const std::string table = [] {
        std::string text = "constant float2 ROOTS[] = {";
        for (std::size_t n = 1; n <= largest_butterfly; ++n) {
            for (std::size_t k = 0; k < n; ++k)
                text += fmt::format("{{{:.9e}f, {:.9e}f}},", unit_root(k, n).re, unit_root(k, n).im);
        }
        return text + "};\n";
    }();
    return table;
}

Source generated(const std::string& text) {
    return {"", "plan", reinterpret_cast<const unsigned char*>(text.data()), text.size()};
}

// How many points a work-group of the fused rung can hold: each takes a float of local memory, and a little padding.
std::size_t fused_capacity(const DeviceInfo& device) {
    return std::bit_floor(std::min<std::uint64_t>({8192, device.local_memory / 5, device.max_group_size * 8}));
}

// How many columns a work-item of the vectors rung takes at once.
std::size_t lanes(const DeviceInfo& device) { return vector_width<cl_float2>(device); }

}  // namespace

Fft::Fft(Target& target, std::string_view rung) : target_(target), rung_(rung), kernels_(target) {
    const bool can_fuse = fused_capacity(target.info) >= 128;
    if (rung == "tuned") rung_ = target.info.is_cpu() ? "vectors" : can_fuse ? "fused" : "registers";
    if (rung_ == "fused" && !can_fuse) throw Unsupported("it needs work-groups of 16");
}

Factors Fft::pass_radices(std::size_t length) const {
    if (rung_ == "naive") return prime_factors(length);
    if (rung_ == "registers") return butterfly_factors(length, 16);
    if (rung_ == "fused") {
        // With several passes, a work-group needs 8 columns so that its rows are runs of 64 bytes.
        const std::size_t capacity = fused_capacity(target_.info);
        return length <= capacity ? Factors{length} : even_factors(length, capacity / 8);
    }
    if (rung_ == "vectors") {
        const std::size_t row_bytes = 2 * lanes(target_.info) * sizeof(cl_float2);
        require_room_for_group(target_.info, 1, 16 * row_bytes);
        const std::size_t capacity = (target_.info.local_memory - 256) / row_bytes;
        return length <= std::min<std::size_t>(capacity, 4096)
                   ? Factors{length}
                   : even_factors(length, std::min<std::size_t>(capacity, 1024));
    }
    refuse_rung(rung_);
}

// The last of several passes writes each column to where it read it, which is then still in a CPU's cache.
bool Fft::works_in_place(const Pass& pass) const {
    const bool is_last = pass.done > 1 && pass.done * pass.radix == pass.length && pass.given == pass.length;
    return is_last && rung_ == "vectors" && target_.info.is_cpu();
}

Fft::Launch Fft::plain_launch(const Pass& pass) {
    const bool is_naive = rung_ == "naive";
    const cl::Kernel& kernel =
        kernels_.get("transform",
                     {kernels::lanes, generated(roots_table()), kernels::butterfly, kernels::pass,
                      is_naive ? kernels::naive : kernels::registers},
                     fmt::format("-DREAL=float -DWIDTH=2 -DRADIX={}", is_naive ? 0 : pass.radix));
    const std::size_t group = target_.group_size(kernel, 128);
    return {pass, kernel, group, group, upload_twiddles(target_, pass.radix, pass.done)};
}

// The whole pass is known to the compiler, which can then unroll the stages and keep the points in registers.
Fft::Launch Fft::staged_launch(const Pass& pass) {
    const bool is_fused = rung_ == "fused", is_whole = pass.radix == pass.length;
    // A single stage would leave a GPU's neighbouring work-items far apart in memory.
    const std::size_t in_two_stages = std::max<std::size_t>(pass.radix / 2, prime_factors(pass.radix).front());
    const std::size_t most = is_fused ? std::min(in_two_stages, largest_butterfly) : 16;
    const Factors stages = butterfly_factors(pass.radix, most);

    std::size_t columns = lanes(target_.info), items = 1, points = 1;
    if (is_fused) {
        const std::size_t most_items = std::min<std::uint64_t>(256, target_.info.max_group_size);
        items = std::min(pass.radix / std::ranges::max(stages), most_items / (is_whole ? 1 : 8));
        columns = std::max<std::size_t>(is_whole ? 1 : 8, std::bit_floor(most_items / (is_whole ? 4 : 2) / items));
        for (const std::size_t radix : stages) points = std::max(points, divide_up(pass.radix / radix, items) * radix);
    }
    const std::size_t padded_rows = pass.radix + pass.radix / 32;
    const std::size_t pitch = is_whole ? padded_rows | 1 : round_up(padded_rows, 32) + divide_up(32, columns);
    while (is_fused && columns > 1 && !has_room_for_group(target_.info, 1, columns * pitch * sizeof(float)))
        columns /= 2;

    std::string text = fmt::format("#define PASS {}, {}, {}, {}, {}, {}, {}\n#define LATER_STAGES", pass.length,
                                   pass.radix, pass.done, pass.given, pass.starts, pass.turns, pass.ends);
    std::size_t done = 1, previous = 1;
    for (const std::size_t radix : stages) {
        if (done > 1) text += fmt::format(" STAGE({}, {}, {})", radix, done, previous);
        done *= previous = radix;
    }
    const std::string options = fmt::format(
        "-DREAL=float -DWIDTH={} -DRADIX={} -DCOLUMNS={} -DITEMS={} -DPOINTS={} -DPITCH={} -DFIRST={} -DLAST={} "
        "-DBOTH_WAYS={} -DIN_PLACE={:d} -DFRESH={}",
        is_fused ? 2 : 2 * columns, pass.radix, columns, items, points, pitch, stages.front(), stages.back(),
        pass.turns, works_in_place(pass), target_.info.is_cpu() ? "volatile" : "const");
    const cl::Program program = target_.build({kernels::lanes, generated(roots_table() + text), kernels::butterfly,
                                               kernels::pass, is_fused ? kernels::fused : kernels::vectors},
                                              options);
    return {pass,
            {program, "transform"},
            columns,
            is_fused ? columns * items : 1,
            upload_twiddles(target_, pass.radix, pass.done),
            upload_stage_twiddles(target_, pass.radix, stages)};
}

void Fft::plan(cl_uint length) {
    if (length > most_length) throw UsageError("the length is {}, and the limit is {}", length, most_length);
    const cl_uint padded = is_smooth(length) ? length : padded_length(length);
    const Factors radices = pass_radices(padded);

    std::vector<Pass> passes;
    const auto add_passes = [&](const auto& in_order) {
        cl_uint done = 1;
        for (const cl_uint radix : in_order) {
            passes.push_back({.length = padded, .radix = radix, .done = done, .given = length});
            done *= radix;
        }
    };
    add_passes(radices);
    launches_.clear();
    chirp_ = spectrum_ = cl::Buffer();
    if (padded != length) {
        passes.back().turns = 1;
        add_passes(radices | std::views::reverse);
        if (is_staged()) passes.erase(passes.begin() + std::ssize(radices));  // the pass that turns does this one too
        passes.front().starts = passes.back().ends = 1;
        const Sequence factors = chirp(length), spectrum = chirp_spectrum(factors, padded);
        chirp_ = upload_floats(target_, length, [&](std::size_t i) { return factors[i]; });
        spectrum_ = upload_floats(target_, padded, [&](std::size_t i) { return spectrum[i]; });
    }
    std::vector<Launch> launches;
    for (const Pass& pass : passes) launches.push_back(is_staged() ? staged_launch(pass) : plain_launch(pass));
    launches_ = std::move(launches);
}

void Fft::enqueue(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& out, cl_uint length, cl_uint batch) {
    if (launches_.empty() || launches_.front().pass.given != length) plan(length);
    const std::size_t first_into_out = launches_.size() - (works_in_place(launches_.back().pass) ? 2 : 1);
    const cl::Buffer* from = &in;
    for (std::size_t i = 0; i < launches_.size(); ++i) {
        auto& [pass, kernel, group_columns, group, twiddles, stage_twiddles] = launches_[i];
        const std::size_t points = std::size_t{pass.length} * batch;
        const cl::Buffer& to = i >= first_into_out ? out : scratch_[i % 2].hold<cl_float2>(target_, points);
        const cl_uint columns = points / pass.radix;
        const cl::NDRange items(divide_up(columns, group_columns) * group, rung_ == "naive" ? pass.radix : 1);
        if (is_staged()) {
            launch(queue, kernel, items, {group, 1}, *from, to, twiddles, chirp_, spectrum_, columns, stage_twiddles);
        } else {
            launch(queue, kernel, items, {group, 1}, *from, to, twiddles, chirp_, spectrum_, columns, pass);
        }
        from = &to;
    }
}

}  // namespace clkit::ladders
