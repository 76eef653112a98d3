#include <clkit/parallel.hpp>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

namespace clkit {

void parallel_for(std::size_t count, const std::function<void(std::size_t, std::size_t)>& body) {
    const std::size_t threads = std::min<std::size_t>(std::max(1U, std::thread::hardware_concurrency()), count);
    if (threads == 0) return;
    // Several pieces for each thread even out work that is not uniform.
    const std::size_t piece = std::max<std::size_t>(1, count / (threads * 8));
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    std::mutex failure_mutex;
    const auto take_pieces = [&] {
        try {
            for (std::size_t first = next.fetch_add(piece); first < count; first = next.fetch_add(piece)) {
                body(first, std::min(first + piece, count));
            }
        } catch (...) {
            const std::scoped_lock lock(failure_mutex);
            if (!failure) failure = std::current_exception();
        }
    };
    std::vector<std::thread> others;
    for (std::size_t i = 1; i < threads; ++i) others.emplace_back(take_pieces);
    take_pieces();
    for (auto& thread : others) thread.join();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace clkit
