#include <clkit/files.hpp>
#include <clkit/numbers.hpp>
#include <clkit/sample.hpp>
#include <clkit/text.hpp>

#include "binaries.hpp"
#include "exit_guard.hpp"
#include "report.hpp"
#include "settings.hpp"

namespace clkit {
namespace {

// Without -i: quick kernels get nine repeats, and slow ones do not keep the user waiting.
bool has_enough_repeats(std::size_t repeats, double seconds) {
    return repeats >= 9 || (repeats >= 3 && seconds > 0.02) || seconds > 0.25;
}

}  // namespace

Sample::Sample(const DeviceInfo& chosen, const Settings& settings)
    : Target(chosen), generator(settings.seed), settings_(settings) {}

std::size_t Sample::count_flag(const std::string& name, std::string_view shown_as, std::size_t usual, std::size_t least,
                               std::size_t most) const {
    const auto given = text_option(name);
    return parse_count(shown_as, given.value_or(std::to_string(usual)), least, most);
}

std::size_t Sample::size(std::size_t usual, std::size_t most) const { return count_flag("size", "-x", usual, 1, most); }
std::size_t Sample::size_y(std::size_t usual, std::size_t most) const {
    return count_flag("size-y", "-y", usual, 1, most);
}
std::size_t Sample::size_z(std::size_t usual, std::size_t most) const {
    return count_flag("size-z", "-z", usual, 1, most);
}

std::size_t Sample::option(const std::string& name, std::size_t usual, std::size_t least, std::size_t most) const {
    return count_flag(name, "--" + name, usual, least, most);
}

std::optional<std::string> Sample::text_option(const std::string& name) const {
    return settings_.arguments.value(name);
}

bool Sample::wants_double() const { return settings_.use_double; }

void Sample::for_each_variant(const std::function<void(const std::string&)>& body) {
    std::size_t passed_over = 0;
    for (const auto& variant : settings_.variants) {
        try {
            body(variant);
        } catch (const Unsupported& reason) {
            if (++passed_over == settings_.variants.size()) throw;
            note("{}: not run, as {}", variant, reason.what());
        }
    }
}

std::string Sample::source_text(const Source& file) const {
    const auto folder = text_option("kernel-dir");
    if (!folder || file.owner != settings_.sample.name) return Target::source_text(file);
    return read_text_file(fmt::format("{}/{}", *folder, file.file), 1 << 24);
}

cl::Program Sample::make_program(const std::string& text, const std::string& options) {
    show_progress();
    const std::string identity = info.title() + info.driver + options + text;
    if (const auto path = text_option("load")) {
        cl::Program program(context, {device}, {load_binary(*path, identity)});
        program.build(device, options.c_str());
        return program;
    }
    cl::Program program = Target::make_program(text, options + " " + settings_.build_options);
    if (const auto path = text_option("dump"))
        dump_binary(*path, identity, program.getInfo<CL_PROGRAM_BINARIES>().at(0));
    return program;
}

double Sample::time(std::string_view name, Work work, const std::function<void()>& launch,
                    const std::function<void()>& reset) {
    require_verified();
    unverified_ = Measurement{std::string(name), std::move(work)};
    const auto run_once = [&] {
        show_progress();
        for (const auto& buffer : guarded_) buffer.reset();
        if (reset) reset();
        queue.finish();
        const Stopwatch stopwatch;
        launch();
        queue.finish();
        return stopwatch.seconds();
    };

    // The first launch pays for late compilation and first use of memory. A simulator's times mean nothing anyway.
    const std::size_t wanted = settings_.iterations > 0 ? settings_.iterations : info.is_simulator() ? 1 : 0;
    if (!info.is_simulator()) run_once();
    std::vector<double> times;
    const Stopwatch all_repeats;
    do {
        times.push_back(run_once());
    } while (wanted > 0 ? times.size() < wanted : !has_enough_repeats(times.size(), all_repeats.seconds()));
    return unverified_->seconds = median(times);
}

void Sample::expect(bool holds, std::string_view claim) {
    if (!holds) throw WrongResult("it is not true that {}", claim);
    count_verified(1);
}

void Sample::count_verified(std::size_t count) {
    for (const auto& buffer : guarded_) buffer.check_guards();
    verified_count_ += count;
    if (!unverified_ || count == 0) return;
    measurements_.push_back(*unverified_);
    unverified_.reset();
    if (settings_.prints_times) print_measurement();
}

void Sample::require_verified() const {
    if (unverified_) throw Failure("the sample timed this and did not verify its result");
}

void Sample::print_measurement() const {
    const auto& [name, work, seconds] = measurements_.back();
    std::size_t width = 12;
    for (const auto& variant : settings_.variants) width = std::max(width, variant.size());
    std::string line =
        fmt::format("  {:{}} {:>9} {:>15}", name, width, format_seconds(seconds), work.format_rate(seconds));
    if (settings_.sample.is_ladder && measurements_.size() > 1) {
        const auto& previous = measurements_[measurements_.size() - 2];
        line += fmt::format("  {:6.2f}x {}", previous.seconds / seconds, previous.name);
        if (measurements_.size() > 2)
            line += fmt::format(", {:.2f}x {}", measurements_[0].seconds / seconds, measurements_[0].name);
    }
    print_line(line);
}

void Sample::print_note(std::string line) {
    if (settings_.prints_notes) print_line(indent(printable(line)));
    notes_.push_back(std::move(line));
}

void Sample::save(std::string contents) {
    save_with([bytes = std::move(contents)](const std::string& path) { write_file(path, bytes); });
}

void Sample::conclude() {
    queue.finish();
    require_verified();
    if (settings_.sample.has_kernel && verified_count_ == 0) throw Failure("the sample verified nothing");
    for (const char* flag : {"dump", "load", "flags", "kernel-dir"}) {
        if (build_seconds == 0 && settings_.arguments.has(flag)) {
            throw UsageError("{} builds no .cl file, so it has no use for --{}", settings_.sample.name, flag);
        }
    }
    if (settings_.prints_times && settings_.arguments.has("timing")) {
        for (const auto& [name, seconds] :
             {std::pair("build", build_seconds), {"upload", upload_seconds}, {"download", download_seconds}}) {
            if (seconds > 0) print_line(fmt::format("  {:12} {:>9}", name, format_seconds(seconds)));
        }
    }
    if (const auto path = text_option("output")) {
        if (!writer_) save(kept_values_.empty() ? join(notes_, "\n") + "\n" : std::move(kept_values_));
        writer_(*path);
        note("wrote {}", *path);
    }
}

}  // namespace clkit
