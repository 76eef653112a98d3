#include <clkit/guarded_buffer.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace clkit {
namespace {

// A long pattern, because some CPU drivers fill one pattern at a time.
using Pattern = std::array<unsigned char, 128>;

constexpr Pattern pattern = [] {
    Pattern bytes{};
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = i % 2 == 0 ? 0xF5 : 0xFF;
    return bytes;
}();

constexpr std::size_t page = 4096;

}  // namespace

void poison(void* memory, std::size_t size) {
    for (std::size_t done = 0; done < size; done += pattern.size()) {
        std::memcpy(static_cast<char*>(memory) + done, pattern.data(), std::min(pattern.size(), size - done));
    }
}

GuardedBuffer::GuardedBuffer(Target& target, std::size_t size, cl::Buffer initial)
    : queue_(target.queue),
      can_fill_(target.offers(Feature::opencl_1_2)),
      size_(size),
      guard_(std::max<std::size_t>(page, target.info.base_alignment)),
      whole_size_(round_up(size, page) + 2 * guard_),
      whole_(target.context, CL_MEM_READ_WRITE, whole_size_),
      initial_(std::move(initial)) {
    const cl_buffer_region region{guard_, size_};
    result_ = whole_.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region);
    reset();
}

void GuardedBuffer::reset() const {
    // In pieces: some drivers hang on a fill of 2 GiB, and OpenCL 1.1, with no fill, needs a piece on the host.
    const std::size_t piece = std::min<std::size_t>(whole_size_, can_fill_ ? 1 << 30 : 1 << 22);
    std::vector<char> host_poison(can_fill_ ? 0 : piece);
    poison(host_poison.data(), host_poison.size());
    for (std::size_t offset = 0; offset < whole_size_; offset += piece) {
        const std::size_t size = std::min(piece, whole_size_ - offset);
        if (can_fill_) {
            queue_.enqueueFillBuffer(whole_, pattern, offset, size);
        } else {
            queue_.enqueueWriteBuffer(whole_, CL_TRUE, offset, size, host_poison.data());
        }
    }
    if (initial_() != nullptr) queue_.enqueueCopyBuffer(initial_, result_, 0, 0, size_);
    queue_.finish();
}

void GuardedBuffer::check_guards() const {
    for (const auto& [first, last] : {std::pair(std::size_t{0}, guard_), std::pair(guard_ + size_, whole_size_)}) {
        std::vector<unsigned char> zone(last - first);
        queue_.enqueueReadBuffer(whole_, CL_TRUE, first, zone.size(), zone.data());
        for (std::size_t i = 0; i < zone.size(); ++i) {
            if (zone[i] == pattern[(first + i) % 2]) continue;
            throw WrongResult("something wrote outside a result buffer of {} bytes, at byte {}", size_,
                              static_cast<std::int64_t>(first + i) - static_cast<std::int64_t>(guard_));
        }
    }
}

}  // namespace clkit
