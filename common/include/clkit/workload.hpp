#pragma once

#include <clkit/compare.hpp>
#include <clkit/guarded_buffer.hpp>
#include <clkit/random.hpp>
#include <clkit/target.hpp>
#include <clkit/timing.hpp>

#include <functional>
#include <string_view>
#include <vector>

// A ladder's folder exports two classes in clkit::ladders. Its sample, the peers' benchmark, `clkit bench` and
// `clkit load` all use that one copy.
//
//   scan.hpp          Scan(target, rung = "tuned") builds a rung, and enqueue(queue, buffers..., sizes...) runs it.
//   scan_problem.hpp  ScanProblem(target, generator, sizes...) makes and uploads the inputs. It has them as public
//                     buffers, its sizes, its `work`, and verify(judge, results...).
//
// The caller owns the result buffers. The judge is a Sample or a Workbench, which verify alike:
//
//   const ScanProblem problem(sample, sample.generator, n);
//   const cl::Buffer out = sample.output<cl_uint>(n);
//   Scan scan(sample, rung);
//   sample.time(rung, problem.work, [&] { scan.enqueue(sample.queue, problem.in, out, n); });
//   problem.verify(sample, out);
namespace clkit {

// What a problem's verify() may ask of its judge. Each throws a WrongResult.
template <typename T>
concept Judge = requires(T& judge, const cl::Buffer& buffer, const std::vector<float>& values) {
    judge.verify(judge.template read<float>(buffer), values, Ulps{1});
    judge.expect(true, "a claim");
};

// For tools, what a Sample is for samples: it owns the results of one problem, and times and verifies work on them.
class Workbench {
public:
    explicit Workbench(Target& chosen) : target(chosen) {}

    Target& target;
    Random generator{1};

    // A guarded buffer for results, which reset() poisons.
    template <typename T>
    cl::Buffer output(std::size_t count) {
        target.require_room<T>({count});
        return guarded_.emplace_back(target, count * sizeof(T)).buffer();
    }

    // A guarded buffer that kernels change, which reset() fills with `values` again.
    template <typename T>
    cl::Buffer in_place(const std::vector<T>& values) {
        target.require_room<T>({values.size(), values.size()});
        return guarded_.emplace_back(target, values.size() * sizeof(T), target.upload(values)).buffer();
    }

    void reset() const;

    // The seconds that `launch` takes to the end of queue.finish(), after a warm-up and with a reset() before each:
    // `repeats` times, or fewer once they have taken `most_seconds` in all.
    std::vector<double> time(const std::function<void()>& launch, std::size_t repeats = 7, double most_seconds = 5);

    template <typename T>
    std::vector<T> read(const cl::Buffer& buffer, auto... count) {
        return target.read<T>(buffer, count...);
    }

    template <typename Container, typename Expected, typename Tolerance = Exact>
    void verify(const Container& result, const Expected& expected, Tolerance tolerance = {}) const {
        compare(std::span(std::data(result), std::size(result)), expected, tolerance);
        check_guards();
    }

    void expect(bool holds, std::string_view claim) const;

private:
    void check_guards() const;

    std::vector<GuardedBuffer> guarded_;
};

}  // namespace clkit
