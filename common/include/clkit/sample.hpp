#pragma once

#include <clkit/compare.hpp>
#include <clkit/guarded_buffer.hpp>
#include <clkit/parallel.hpp>
#include <clkit/random.hpp>
#include <clkit/target.hpp>
#include <clkit/timing.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clkit {

struct Settings;

struct Measurement {
    std::string name;
    Work work;
    double seconds = 0;
};

// One run of a sample on one device.
class Sample : public Target {
public:
    Sample(const DeviceInfo& chosen, const Settings& settings);

    // Flags

    // -x, -y and -z: the value given, else `usual`. More than `most` is refused.
    [[nodiscard]] std::size_t size(std::size_t usual, std::size_t most = most_elements) const;
    [[nodiscard]] std::size_t size_y(std::size_t usual, std::size_t most = most_elements) const;
    [[nodiscard]] std::size_t size_z(std::size_t usual, std::size_t most = most_elements) const;

    // One of the sample's own OPTIONS, by its long name.
    [[nodiscard]] std::size_t option(const std::string& name, std::size_t usual, std::size_t least = 1,
                                     std::size_t most = most_elements) const;
    [[nodiscard]] std::optional<std::string> text_option(const std::string& name) const;

    [[nodiscard]] std::optional<std::string> input_path() const { return text_option("input"); }
    [[nodiscard]] bool wants_output() const { return text_option("output").has_value(); }
    [[nodiscard]] bool wants_double() const;

    // Calls `body` with each variant that was asked for. One that throws Unsupported is passed over if another runs.
    void for_each_variant(const std::function<void(const std::string&)>& body);

    // Data

    Random generator;  // from --seed

    template <typename T>
    std::vector<T> random(std::size_t count, T low = default_low<T>, T high = default_high<T>) {
        require_room<T>({count});
        return generator.values<T>(count, low, high);
    }

    // A buffer for results. It is guarded, and poisoned before every launch by time().
    template <typename T>
    cl::Buffer output(std::size_t count) {
        require_room<T>({count});
        return guarded_.emplace_back(*this, count * sizeof(T)).buffer();
    }

    // A buffer that kernels change. It is guarded, and holds `values` again before every launch by time().
    template <typename T>
    cl::Buffer in_place(const std::vector<T>& values) {
        require_room<T>({values.size(), values.size()});
        return guarded_.emplace_back(*this, values.size() * sizeof(T), upload(values)).buffer();
    }

    // Timing

    // Times `launch` to the end of queue.finish(), after a warm-up, and returns the median. `reset` restores, off the
    // clock, what output() and in_place() do not cover. The result must be verified before anything else is timed.
    double time(std::string_view name, Work work, const std::function<void()>& launch,
                const std::function<void()>& reset = {});

    // Verification. Each throws a WrongResult. `expected` is a function of the position, or a container.

    template <typename T, typename Expected, typename Tolerance = Exact>
    void verify(const cl::Buffer& result, const Expected& expected, Tolerance tolerance = {}) {
        verify(read<T>(result), expected, tolerance);
    }

    template <typename Container, typename Expected, typename Tolerance = Exact>
        requires requires(const Container& values) { std::data(values); }
    void verify(const Container& result, const Expected& expected, Tolerance tolerance = {}) {
        const std::span values(std::data(result), std::size(result));
        compare<typename decltype(values)::value_type>(values, expected, tolerance);
        keep_values(values);
        count_verified(values.size());
    }

    // For a claim that is not about elements: "the list holds every key once".
    void expect(bool holds, std::string_view claim);

    // Output

    // A line for the reader, unless --quiet or --json was given.
    template <typename... Args>
    void note(fmt::format_string<Args...> format, Args&&... args) {
        print_note(fmt::format(format, std::forward<Args>(args)...));
    }

    // What --output writes once the sample has passed, in place of the last verified values.
    void save(std::string contents);
    void save_with(std::function<void(const std::string& path)> writer) { writer_ = std::move(writer); }

    // For results that are worth keeping under --output but were verified in another form.
    template <typename T>
    void keep_values(std::span<T> values) {
        if (!wants_output()) return;
        kept_values_.clear();
        for (const T& value : values) kept_values_ += fmt::format("{}\n", value);
    }

    // For the harness

    // Checks that nothing went unverified, and writes --output.
    void conclude();
    [[nodiscard]] const std::vector<Measurement>& measurements() const { return measurements_; }
    [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }
    [[nodiscard]] std::string unverified_name() const { return unverified_ ? unverified_->name : ""; }

private:
    [[nodiscard]] std::string source_text(const Source& file) const override;
    cl::Program make_program(const std::string& text, const std::string& options) override;

    [[nodiscard]] std::size_t count_flag(const std::string& name, std::string_view shown_as, std::size_t usual,
                                         std::size_t least, std::size_t most) const;
    void count_verified(std::size_t count);
    void require_verified() const;
    void print_note(std::string line);
    void print_measurement() const;

    const Settings& settings_;
    std::vector<GuardedBuffer> guarded_;
    std::optional<Measurement> unverified_;
    std::vector<Measurement> measurements_;
    std::vector<std::string> notes_;
    std::size_t verified_count_ = 0;
    std::string kept_values_;
    std::function<void(const std::string&)> writer_;
};

}  // namespace clkit

// Each sample defines this, and the harness calls it for each chosen device.
void run(clkit::Sample& sample);
