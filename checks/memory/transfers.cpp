// Reads, writes, copies, fills and maps. Each is done to a buffer and to its image on the host, and all bytes compared.

#include <algorithm>

#include "checks/api.hpp"

namespace clkit::checks {
namespace {

// How the host learns that a command is complete.
class Completion {
public:
    enum Kind { blocking, by_event, by_finish };
    static constexpr std::pair<const char*, Kind> kinds[] = {
        {"blocking", blocking}, {"event", by_event}, {"finish", by_finish}};

    Completion(Run& run, Kind kind) : run_(run), kind_(kind) {}

    [[nodiscard]] cl_bool blocks() const { return kind_ == blocking ? CL_TRUE : CL_FALSE; }
    cl::Event* event() { return kind_ == by_event ? &event_ : nullptr; }
    void wait() const {
        if (kind_ == by_event) event_.wait();
        if (kind_ == by_finish) run_.queue.finish();
    }

private:
    Run& run_;
    Kind kind_;
    cl::Event event_;
};

// `size` bytes go from offset `from` to offset `to`, in memories of `whole` bytes.
struct Stretch {
    std::size_t whole, from, to, size;
};

constexpr Stretch stretches[] = {{1, 0, 0, 1},
                                 {256, 0, 0, 256},
                                 {257, 1, 2, 255},
                                 {1000, 999, 0, 1},
                                 {1000, 0, 993, 7},
                                 {4099, 128, 512, 1024},
                                 {12288, 4096, 8192, 4096},
                                 {70001, 3, 66001, 3999},
                                 {70001, 65540, 5, 4461},
                                 {300007, 13, 77, 270001},
                                 {(1 << 21) + 9, 1 << 20, 4, (1 << 20) + 5}};

// Drivers cut large transfers into pieces.
Stretch large_stretch(const Run& run) {
    const std::size_t size =
        run.info.is_simulator()
            ? 1 << 20
            : std::min<std::uint64_t>({1 << 25, run.info.max_allocation / 2, run.most_allocation / 2});
    return {size + 70001, 4099, 37, size + 65539};
}

struct Memories {
    Memories(Run& run, const Stretch& stretch)
        : source(random_bytes(run, stretch.whole)), target(random_bytes(run, stretch.whole)), expected(target) {
        run.step(fmt::format("{} bytes from offset {} to offset {}", stretch.size, stretch.from, stretch.to));
        std::memcpy(&expected[stretch.to], &source[stretch.from], stretch.size);
    }
    Bytes source, target, expected;
};

void read(Run& run, const Stretch& stretch, Completion done) {
    Memories memories(run, stretch);
    const cl::Buffer buffer = buffer_of(run, memories.source);
    run.queue.enqueueReadBuffer(buffer, done.blocks(), stretch.from, stretch.size, &memories.target[stretch.to],
                                nullptr, done.event());
    done.wait();
    expect_bytes(run, "host memory", memories.target, memories.expected);
}

void write(Run& run, const Stretch& stretch, Completion done) {
    Memories memories(run, stretch);
    const cl::Buffer buffer = buffer_of(run, memories.target);
    run.queue.enqueueWriteBuffer(buffer, done.blocks(), stretch.to, stretch.size, &memories.source[stretch.from],
                                 nullptr, done.event());
    done.wait();
    std::memset(memories.source.data(), 0, stretch.whole);  // it is the host's again
    expect_contents(run, "the buffer", buffer, memories.expected);
}

void copy(Run& run, const Stretch& stretch, Completion done) {
    const Memories memories(run, stretch);
    const cl::Buffer source = buffer_of(run, memories.source), target = buffer_of(run, memories.target);
    run.queue.enqueueCopyBuffer(source, target, stretch.from, stretch.to, stretch.size, nullptr, done.event());
    done.wait();
    expect_contents(run, "the target", target, memories.expected);
    expect_contents(run, "the source", source, memories.source);
}

template <cl_map_flags Flags, cl_mem_flags Where = 0>
void map(Run& run, const Stretch& stretch, Completion done) {
    const Memories memories(run, stretch);
    const cl::Buffer buffer = buffer_of(run, memories.target, CL_MEM_READ_WRITE | Where);
    auto* view = static_cast<unsigned char*>(
        run.queue.enqueueMapBuffer(buffer, done.blocks(), Flags, stretch.to, stretch.size, nullptr, done.event()));
    done.wait();
    if (Flags != CL_MAP_WRITE_INVALIDATE_REGION) {
        expect_bytes(run, "the mapped region", {view, stretch.size}, {&memories.target[stretch.to], stretch.size});
    }
    if (Flags != CL_MAP_READ) std::memcpy(view, &memories.source[stretch.from], stretch.size);
    run.queue.enqueueUnmapMemObject(buffer, view, nullptr, done.event());
    done.wait();
    expect_contents(run, "the buffer", buffer, Flags == CL_MAP_READ ? memories.target : memories.expected);
}

void fill(Run& run, std::size_t pattern_size, const Stretch& in_patterns, Completion done) {
    const std::size_t offset = in_patterns.to * pattern_size, size = in_patterns.size * pattern_size;
    run.step(fmt::format("{} bytes at offset {}", size, offset));
    Bytes expected = random_bytes(run, in_patterns.whole * pattern_size);
    const cl::Buffer buffer = buffer_of(run, expected);
    Bytes pattern = random_bytes(run, pattern_size);
    for (std::size_t at = 0; at < size; at += pattern_size)
        std::memcpy(&expected[offset + at], pattern.data(), pattern_size);
    cl::Event* event = done.event();
    succeed("clEnqueueFillBuffer", clEnqueueFillBuffer(run.queue(), buffer(), pattern.data(), pattern_size, offset,
                                                       size, 0, nullptr, event != nullptr ? &(*event)() : nullptr));
    std::ranges::fill(pattern, 0);  // the driver has its own copy
    done.wait();
    expect_contents(run, "the buffer", buffer, expected);
}

using Triple = std::array<std::size_t, 3>;

struct Layout {
    Triple origin;
    std::size_t row_pitch, slice_pitch;  // 0 for the least that will do

    [[nodiscard]] std::size_t offset(const Triple& region, std::size_t x, std::size_t y, std::size_t z) const {
        const std::size_t row = row_pitch != 0 ? row_pitch : region[0];
        const std::size_t slice = slice_pitch != 0 ? slice_pitch : row * region[1];
        return (origin[2] + z) * slice + (origin[1] + y) * row + origin[0] + x;
    }
    [[nodiscard]] std::size_t end(const Triple& region) const {
        return offset(region, region[0], region[1] - 1, region[2] - 1);
    }
};

struct Box {
    const char* name;
    Triple region;
    Layout from, to;
    std::size_t spare;  // bytes after the last one that moves
};

constexpr Box boxes[] = {{"packed", {3, 2, 2}, {}, {}, 0},
                         {"row", {37, 1, 1}, {{5, 0, 0}}, {{9, 0, 0}}, 64},
                         {"2d", {13, 7, 1}, {{3, 2, 0}, 21}, {{1, 4, 0}, 32}, 400},
                         {"3d", {5, 4, 3}, {{1, 2, 3}, 11, 88}, {{4, 1, 2}, 16, 112}, 400},
                         {"pack", {6, 5, 4}, {{2, 1, 1}, 10, 70}, {}, 100},
                         {"unpack", {6, 5, 4}, {}, {{2, 1, 1}, 10, 70}, 100},
                         {"default_slice_pitch", {7, 3, 3}, {{1, 0, 1}, 9}, {{2, 0, 2}, 12}, 100},
                         {"last_byte", {3, 2, 2}, {{5, 2, 1}, 8, 32}, {{4, 1, 2}, 7, 21}, 0},
                         {"large", {1021, 67, 5}, {{3, 1, 1}, 1024, 1024 * 70}, {{7, 2, 0}, 1100, 1100 * 69}, 4000},
                         {"short_last_slice", {5, 2, 2}, {{1, 1, 0}, 8, 64}, {{2, 0, 1}, 9, 45}, 0}};

enum class Way { read, write, copy };

void move_box(Run& run, Way way, const Box& box, Completion done) {
    const auto& [name, region, from, to, spare] = box;
    const Bytes source = random_bytes(run, from.end(region) + spare);
    Bytes target = random_bytes(run, to.end(region) + spare), expected = target;
    for (std::size_t z = 0; z < region[2]; ++z) {
        for (std::size_t y = 0; y < region[1]; ++y) {
            std::memcpy(&expected[to.offset(region, 0, y, z)], &source[from.offset(region, 0, y, z)], region[0]);
        }
    }
    const cl::Buffer device_source = buffer_of(run, source), device_target = buffer_of(run, target);
    if (way == Way::read) {
        run.queue.enqueueReadBufferRect(device_source, done.blocks(), from.origin, to.origin, region, from.row_pitch,
                                        from.slice_pitch, to.row_pitch, to.slice_pitch, target.data(), nullptr,
                                        done.event());
    } else if (way == Way::write) {
        run.queue.enqueueWriteBufferRect(device_target, done.blocks(), to.origin, from.origin, region, to.row_pitch,
                                         to.slice_pitch, from.row_pitch, from.slice_pitch, source.data(), nullptr,
                                         done.event());
    } else {
        run.queue.enqueueCopyBufferRect(device_source, device_target, from.origin, to.origin, region, from.row_pitch,
                                        from.slice_pitch, to.row_pitch, to.slice_pitch, nullptr, done.event());
    }
    done.wait();
    if (way != Way::read) target = run.read<unsigned char>(device_target, target.size());
    expect_bytes(run, "the target", target, expected);
}

void copy_within_buffer(Run& run) {
    Bytes expected = random_bytes(run, 1000);
    const cl::Buffer buffer = buffer_of(run, expected);
    for (const auto& [from, to] : {std::pair(3, 303), std::pair(700, 17)}) {
        run.queue.enqueueCopyBuffer(buffer, buffer, from, to, 300);
        std::copy_n(expected.begin() + from, 300, expected.begin() + to);
    }
    expect_contents(run, "the buffer", buffer, expected);
}

void add_transfers(Registry& registry) {
    constexpr cl_map_flags both = CL_MAP_READ | CL_MAP_WRITE;
    const struct {
        std::string name;
        const char* summary;
        void (*transfer)(Run&, const Stretch&, Completion);
        bool has_large_case = true;
        int version = 0;
    } transfers[] = {
        {"read", "clEnqueueReadBuffer", read},
        {"write", "clEnqueueWriteBuffer", write},
        {"copy", "clEnqueueCopyBuffer", copy},
        {"map/read", "map for reading", map<CL_MAP_READ>, false},
        {"map/write", "map for writing", map<CL_MAP_WRITE>, false},
        {"map/read_write", "map for reading and writing", map<both>},
        {"map/invalidate", "map with CL_MAP_WRITE_INVALIDATE_REGION", map<CL_MAP_WRITE_INVALIDATE_REGION>, false, 120},
        {"map/alloc_host_ptr", "map a CL_MEM_ALLOC_HOST_PTR buffer", map<both, CL_MEM_ALLOC_HOST_PTR>, false}};
    for (const auto& row : transfers) {
        for (const auto& [completion, kind] : Completion::kinds) {
            if (row.transfer == copy && kind == Completion::blocking) continue;
            registry.add({.id = fmt::format("memory/{}/{}", row.name, completion),
                          .summary = fmt::format("{}, with odd offsets and sizes", row.summary),
                          .needs = {.version = row.version},
                          .body = [transfer = row.transfer, how = kind](Run& run) {
                              for (const Stretch& stretch : stretches) transfer(run, stretch, {run, how});
                          }});
        }
        if (!row.has_large_case) continue;
        registry.add({.id = fmt::format("memory/{}/large", row.name),
                      .summary = fmt::format("{}, over 32 MiB", row.summary),
                      .body = [transfer = row.transfer](Run& run) {
                          transfer(run, large_stretch(run), {run, Completion::by_finish});
                      }});
    }
    registry.add({.id = "memory/copy/same_buffer",
                  .summary = "copy between two parts of one buffer",
                  .body = copy_within_buffer});
}

void add_fills(Registry& registry) {
    for (std::size_t size = 1; size <= 128; size *= 2) {
        registry.add({.id = fmt::format("memory/fill/pattern_{}", size),
                      .summary = fmt::format("clEnqueueFillBuffer with a pattern of {} bytes", size),
                      .needs = {.version = 120},
                      .body = [size](Run& run) {
                          for (const Stretch& stretch : std::span(stretches).first(7)) {
                              fill(run, size, stretch, {run, Completion::by_event});
                              fill(run, size, stretch, {run, Completion::by_finish});
                          }
                      }});
    }
    registry.add({.id = "memory/fill/large",
                  .summary = "clEnqueueFillBuffer over 32 MiB",
                  .needs = {.version = 120},
                  .body = [](Run& run) {
                      const std::size_t count = large_stretch(run).size / 16;
                      fill(run, 16, {count + 9, 0, 5, count}, {run, Completion::by_finish});
                  }});
}

void add_boxes(Registry& registry) {
    for (const auto& [name, way] : {std::pair("read", Way::read), {"write", Way::write}, {"copy", Way::copy}}) {
        for (const Box& box : boxes) {
            registry.add({.id = fmt::format("memory/{}_rect/{}", name, box.name),
                          .summary = fmt::format("{} a box of {} x {} x {} bytes", name, box.region[0], box.region[1],
                                                 box.region[2]),
                          .body = [&box, chosen = way](Run& run) {
                              for (const auto& [completion, kind] : Completion::kinds) {
                                  run.step(fmt::format("completed by {}", completion));
                                  move_box(run, chosen, box, {run, kind});
                              }
                          }});
        }
    }
}

void add_checks(Registry& registry) {
    add_transfers(registry);
    add_fills(registry);
    add_boxes(registry);
}

const Area area(add_checks);

}  // namespace
}  // namespace clkit::checks
