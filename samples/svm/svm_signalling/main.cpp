#include <clkit/sample.hpp>
#include <clkit/svm_array.hpp>

#include <atomic>

#include "kernels.hpp"

void run(clkit::Sample& sample) {
    const auto count = sample.size(32, 1 << 24);
    const auto questions = sample.random<cl_uint>(count);
    std::vector<cl_uint> heard(count);
    const clkit::SvmArray<cl_uint> counters(sample, 2, clkit::svm_with_atomics),
        slots(sample, count, clkit::svm_with_atomics);
    const std::atomic_ref asked(counters[0]), answered(counters[1]);

    cl::KernelFunctor<cl_uint*, cl_uint*, cl_uint*, cl_uint> answer(sample.build({kernels::svm_scope, kernels::answer}),
                                                                    "answer");
    cl::Event listening;
    std::size_t launches = 0;

    const auto wait_for_answer = [&](cl_uint number) {
        const auto is_answered = [&] { return answered.load(std::memory_order_acquire) > number; };
        bool was_launched_for_this = false;
        for (const clkit::Stopwatch waiting; !is_answered();) {
            if (waiting.seconds() > 20) throw clkit::WrongResult("question {} got no answer in 20 s", number);
            if (listening() != nullptr && listening.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE)
                continue;
            if (is_answered()) return;  // just before the kernel ended
            if (was_launched_for_this)
                throw clkit::WrongResult("the kernel ended without answering question {}", number);
            listening =
                answer(cl::EnqueueArgs(sample.queue, cl::NDRange(1)), &counters[0], &counters[1], slots.data(), count);
            sample.queue.flush();  // or it might not start until the host blocks, which the host never does
            was_launched_for_this = true;
            ++launches;
        }
    };
    const auto converse = [&] {
        for (cl_uint i = 0; i < count; ++i) {
            slots[i] = questions[i];  // no map, and no copy
            asked.store(i + 1, std::memory_order_release);
            wait_for_answer(i);
            heard[i] = slots[i];
        }
    };
    sample.time("round trips", clkit::items(count, "trip"), converse, [&] { asked = answered = launches = 0; });

    const auto square = [&](std::size_t i) { return questions[i] * questions[i]; };
    sample.verify(heard, square);  // as the host saw them at the time
    sample.verify(slots, square);  // and as they are, now that the kernel has ended
    sample.note("{} questions took {} {}", count, launches, launches == 1 ? "launch" : "launches");
}
