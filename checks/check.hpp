#pragma once

// A check makes a device do one thing that it advertises, and compares the outcome with the specification.
//
//     void add_checks(Registry& registry) {
//         const Batch* batch = registry.batch({.name = "example"});
//         registry.add({.id = "example/long/negate",
//                       .summary = "negate 64 longs",
//                       .needs = {{Feature::int64}},
//                       .batch = batch,
//                       .code = "kernel void negate(global long* in, global long* out) { ... }",
//                       .body = [](Run& run) {
//                           const auto in = run.random.values<cl_long>(64, -1000, 1000);
//                           const cl::Buffer out = run.output<cl_long>(64);
//                           run.launch(run.kernel("negate"), 64, 1, run.upload(in), out);
//                           run.compare("-x", run.read<cl_long>(out), [&](std::size_t i) { return -in[i]; });
//                       }});
//     }
//     const Area area(add_checks);
//
// A body that returns has passed. Any exception fails it, an OpenCL error included. Crashes and hangs are the
// scheduler's business, and so is --repro, which records the OpenCL calls that the body makes.

#include <clkit/compare.hpp>
#include <clkit/guarded_buffer.hpp>
#include <clkit/random.hpp>
#include <clkit/target.hpp>

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace clkit::checks {

class Run;

// What a device must advertise. Without it the check is `unsupported`, and its code stays out of the batch.
// An extension that no check needs is reported as untested.
struct Needs {
    std::vector<Feature> features;
    std::vector<std::string> extensions;
    std::vector<std::string> c_features;  // "__opencl_c_..."
    int language = 0;                     // the least OpenCL C, as in 120
    int version = 0;                      // the least version of the device, its platform and our host API
};

// Checks that share one program, because compiling is most of a cold run. The program is
//
//     head,  then for each check that is to run "#define SLOT n" and its code,  then tail
//
// built with the device's -cl-std unless `options` has one, and with double enabled where offered.
//
// PoCL also compiles each *kernel* anew for each work-group size, at 0.1 s or more. So fuse small cases into one
// kernel: end `head` with "switch (slot) {", let each code be "case SLOT: ... break;", close it in `tail`, and pass
// Run::slot() as an argument. Launch it with one local size, and keep it to a second or two of compiling.
//
// If the build fails, or the first check of a batch crashes, hangs or meets an OpenCL error, the batch is split until
// the check at fault stands alone. So a check's code must build with nothing but head and tail.
struct Batch {
    std::string name;  // unique
    std::string head;
    std::string tail;
    std::string options;
    // Every transfer blocks, so a wrong result leaves nothing in flight, and the worker need not be replaced. This is
    // taken for granted of a fused kernel.
    bool is_synchronous = false;
};

struct Check {
    // A stable path in lower case, whose first part is the area. Give a corner case (special values, say) an id of its
    // own: then an entry in known.txt cannot hide a fault in ordinary use.
    std::string id;
    std::string summary;  // what is run, as a phrase for the report
    Needs needs;
    const Batch* batch = nullptr;
    std::string code;
    std::function<void(Run&)> body;
};

class Registry {
public:
    void add(Check check) { checks.push_back(std::move(check)); }
    const Batch* batch(Batch shared) { return &batches_.emplace_back(std::move(shared)); }

    std::vector<Check> checks;

private:
    std::deque<Batch> batches_;
};

// One of these in each file. Every worker calls every `add_checks`, so that must be quick and must not call a driver.
// It adds the same ids whatever the device and CL_TARGET_OPENCL_VERSION: put #if inside the bodies.
struct Area {
    explicit Area(void (*add_checks)(Registry&));
};

// A .cl file under checks/, by its name. Lines of the form "// section: name" divide it into sections; with no
// `section` this gives what comes before the first of them.
std::string kernel_text(std::string_view file, std::string_view section = "");

enum class Verdict { pass, fail, warn, unsupported };

// The value that a failure rests on, by which a reproducer decides whether the fault is still there.
struct Witness {
    const void* address = nullptr;  // where the check saw it
    std::string actual;             // its bytes
    std::string expected;           // the only right bytes, or empty if several values would do
};

struct Outcome {
    Verdict verdict = Verdict::pass;
    std::string ran;
    std::string expected;
    std::string got;  // for `unsupported`, what is missing
    Witness witness;
    bool threw = false;  // an OpenCL error, after which the context is not to be trusted
};

template <typename T>
std::string bytes_of(const T& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

// What a body works with. The context is shared with other checks; the queue is the check's own.
class Run : public Target {
public:
    using Target::Target;

    Random random{0};  // seeded from the check's id

    // From the batch's program.
    [[nodiscard]] cl::Kernel kernel(const std::string& name) const { return {program_, name.c_str()}; }
    [[nodiscard]] const cl::Program& program() const { return program_; }
    [[nodiscard]] cl_int slot() const { return slot_; }

    // A program of the check's own, for what cannot share one. It costs 0.3 s or more.
    cl::Program build_text(const std::string& text, const std::string& options = "");

    // A poisoned buffer between guard zones, which are inspected when the body returns.
    template <typename T>
    cl::Buffer output(std::size_t count) {
        return guarded_.emplace_back(*this, count * sizeof(T)).buffer();
    }
    // The same, but starting with `values`.
    template <typename Container>
    cl::Buffer in_out(const Container& values) {
        return guarded_.emplace_back(*this, std::size(values) * sizeof(*std::data(values)), upload(values)).buffer();
    }

    // Sets the arguments and enqueues. Take a local size above 1 from group_size().
    void launch(cl::Kernel kernel, const cl::NDRange& global, const cl::NDRange& local, const auto&... arguments) {
        set_arguments(kernel, arguments...);
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, global, local);
    }
    static void set_arguments(cl::Kernel& kernel, const auto&... arguments) {
        [[maybe_unused]] cl_uint index = 0;
        (kernel.setArg(index++, arguments), ...);
    }

    // Says which of its cases the check is at, for the report of a failure, a crash or a hang.
    void step(const std::string& text);

    // These end the check.
    [[noreturn]] void fail(const std::string& expected, const std::string& got, Witness witness = {}) const;
    [[noreturn]] void unsupported(const std::string& missing) const;  // for what Needs cannot express

    // Legal but harmful. The check goes on, and may still fail.
    void warn(const std::string& expected, const std::string& got);

    // For a verdict of your own on one element. Pass the element itself, in the memory that it was read or mapped to.
    template <typename T>
    [[noreturn]] void fail_at(const T& element, const std::string& expected, const std::string& got) const {
        fail(expected, got, {&element, bytes_of(element)});
    }

    template <typename T>
    void expect_equal(std::string_view what, const T& actual, const std::type_identity_t<T>& expected) const {
        if (actual == expected) return;
        Witness witness;
        if constexpr (std::is_arithmetic_v<T>) witness = {&actual, bytes_of(actual), bytes_of(expected)};
        fail(fmt::format("{} = {}", what, expected), fmt::format("{}", actual), witness);
    }

    // Compares every element. `expected` is a container or a function of the position; see <clkit/compare.hpp>.
    template <typename Container, typename Expected, typename Tolerance = Exact>
    void compare(std::string_view what, const Container& actual, const Expected& expected,
                 Tolerance tolerance = {}) const {
        if constexpr (std::invocable<Expected, std::size_t>) {
            using T = std::remove_cvref_t<decltype(actual[0])>;
            std::size_t wrong = 0, first = 0;
            for (std::size_t i = 0; i < std::size(actual); ++i) {
                if (!matches(actual[i], expected(i), tolerance) && wrong++ == 0) first = i;
            }
            if (wrong == 0) return;
            const auto wanted = expected(first);
            Witness witness{&actual[first], bytes_of(actual[first])};
            if constexpr (std::integral<T> && std::same_as<Tolerance, Exact>) {
                witness.expected = bytes_of(static_cast<T>(wanted));
            }
            fail(fmt::format("{}[{}] = {}{}", what, first, text_of(wanted), text_of(tolerance)),
                 fmt::format("{} ({} of {} elements are wrong)", text_of(actual[first]), wrong, std::size(actual)),
                 witness);
        } else {
            expect_equal(fmt::format("the length of {}", what), std::size(actual), std::size(expected));
            compare(what, actual, [&](std::size_t i) { return expected[i]; }, tolerance);
        }
    }

    // Ends the body, and has it called again in a new process with the drivers' caches off, where handed_over() is
    // `bytes`. A front that cannot start processes calls it again in the same one.
    [[noreturn]] static void hand_over(std::string bytes);
    [[nodiscard]] const std::optional<std::string>& handed_over() const { return handed_over_; }

    std::uint64_t most_allocation = std::uint64_t{1} << 31;  // no check allocates more at once

private:
    friend class Runner;

    static std::string text_of(Exact /*tolerance*/) { return ""; }
    static std::string text_of(Ulps tolerance) { return fmt::format(" within {} ULP", tolerance.count); }
    static std::string text_of(Within bound) {
        return fmt::format(" within {:.3g} + {:.3g} of itself", bound.absolute, bound.relative);
    }
    static std::string text_of(Near wanted) { return fmt::format("{} +/- {:.3g}", wanted.value, wanted.bound); }
    static std::string text_of(const auto& value) { return fmt::format("{}", +value); }

    cl::Program program_;
    cl_int slot_ = 0;
    std::deque<GuardedBuffer> guarded_;
    std::string step_;
    std::function<void(const std::string&)> on_step_;
    std::optional<Outcome> warning_;
    std::optional<std::string> handed_over_;
};

}  // namespace clkit::checks
