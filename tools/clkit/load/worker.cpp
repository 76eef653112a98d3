// Runs one workload over and over. The host verifies the first result, and the device compares every later one with
// that, so the device never waits for the host and the host has almost nothing to do.

#include <clkit/passes.hpp>
#include <clkit/worker.hpp>

#include <chrono>
#include <thread>

#include "bench/tasks/task.hpp"
#include "kernels.hpp"

namespace clkit::bench {
namespace {

std::vector<cl::Buffer> copies_of(Target& target, const std::vector<cl::Buffer>& buffers) {
    std::vector<cl::Buffer> copies;
    for (const cl::Buffer& buffer : buffers) {
        const std::size_t size = buffer.getInfo<CL_MEM_SIZE>();
        target.queue.enqueueCopyBuffer(buffer, copies.emplace_back(target.context, CL_MEM_READ_WRITE, size), 0, 0,
                                       size);
    }
    return copies;
}

// clFinish and clWaitForEvents keep a host core spinning on some drivers.
void sleep_until(const cl::Event& event, double nap_seconds) {
    cl_int status = 0;
    while ((status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>()) > CL_COMPLETE) {
        std::this_thread::sleep_for(std::chrono::duration<double>(nap_seconds));
    }
    if (status < 0) throw Failure("{}", describe_error("a command in the queue", status));
}

// Launches with an audit after each. A read into ordinary memory may block, so the tallies are mapped.
class Batch {
public:
    Batch(Target& target, Groups groups)
        : queue_(target.queue),
          items_(groups.count * groups.size),
          zeros_(target.upload(std::vector<cl_uint2>(items_))),
          tallies_(target.context, CL_MEM_READ_WRITE, size()),
          on_host_(target.context, CL_MEM_ALLOC_HOST_PTR, size()) {}

    void start(const std::function<void(const cl::Buffer& tallies)>& enqueue_launches) {
        queue_.enqueueCopyBuffer(zeros_, tallies_, 0, 0, size());
        enqueue_launches(tallies_);
        queue_.enqueueCopyBuffer(tallies_, on_host_, 0, 0, size());
        mapped_ = queue_.enqueueMapBuffer(on_host_, CL_FALSE, CL_MAP_READ, 0, size(), nullptr, &done_);
        queue_.flush();
    }

    // Waits, and returns the number of wrong words.
    std::uint64_t finish(std::size_t audits, double nap_seconds) {
        sleep_until(done_, nap_seconds);
        std::uint64_t wrong = 0;
        for (const cl_uint2& tally : std::span(static_cast<const cl_uint2*>(mapped_), items_)) {
            if (tally.s[0] != audits)
                throw WrongResult("the device ran {} of {} audits of its results", tally.s[0], audits);
            wrong += tally.s[1];
        }
        queue_.enqueueUnmapMemObject(on_host_, mapped_);
        return wrong;
    }

private:
    [[nodiscard]] std::size_t size() const { return items_ * sizeof(cl_uint2); }

    cl::CommandQueue queue_;
    std::size_t items_;
    cl::Buffer zeros_, tallies_, on_host_;
    void* mapped_ = nullptr;
    cl::Event done_;
};

void keep_busy(const Json& request) {
    Target target(requested_device(request.at("device")));
    Rig rig(target, request.at("quick"));
    const Task task = make_task(request.at("workload").get<std::string>(), rig);
    const double one_launch = rig.try_out(task.launch);
    task.verify();
    const auto verified = copies_of(target, task.results);
    rig.reset();
    const auto before = copies_of(target, task.results);

    cl::Kernel audit(target.build(kernels::audit), "audit");
    const Groups groups = rig.is_quick           ? Groups(4, 1)
                          : target.info.is_cpu() ? Groups(4096, 1)
                                                 : Groups(512, target.group_size(audit, 256));
    // About a tenth of a second, but not so many that the driver's queue fills and makes the host spin.
    const auto launches = static_cast<std::size_t>(std::clamp(0.1 / one_launch, 1.0, 32.0));
    const auto enqueue_launches = [&](const cl::Buffer& tallies) {
        for (std::size_t i = 0; i < launches; ++i) {
            task.launch();
            for (std::size_t r = 0; r < task.results.size(); ++r) {
                const cl_uint words = task.results[r].getInfo<CL_MEM_SIZE>() / sizeof(cl_uint);
                launch(target.queue, audit, groups, task.results[r], verified[r], before[r], words, tallies);
            }
        }
    };
    report({{"size", task.size}, {"amount", task.work.amount}, {"noun", task.work.noun}});

    // One batch runs while the host looks at the other.
    Batch batches[] = {{target, groups}, {target, groups}};
    const double wanted = request.at("seconds"), nap = std::clamp(one_launch * launches / 4, 0.001, 0.02);
    const Stopwatch stopwatch;
    batches[0].start(enqueue_launches);
    for (std::size_t round = 0;; ++round) {
        const bool is_last = wanted > 0 && stopwatch.seconds() >= wanted;
        if (!is_last) batches[(round + 1) % 2].start(enqueue_launches);
        const std::uint64_t wrong = batches[round % 2].finish(launches * task.results.size(), nap);
        report({{"seconds", stopwatch.seconds()}, {"launches", launches}, {"wrong", wrong}});
        if (is_last) break;
    }
    target.queue.finish();
}

}  // namespace
}  // namespace clkit::bench

int main() { clkit::serve(clkit::bench::keep_busy); }
