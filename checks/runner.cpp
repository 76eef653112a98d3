#include "checks/runner.hpp"

#include <clkit/slow_compiler.hpp>

#include <algorithm>

#include "checks/steps.hpp"

namespace clkit::checks {
namespace {

// FNV-1a: std::hash differs between standard libraries, and the inputs must not.
std::uint64_t seed_of(std::string_view id) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : id) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return hash;
}

// A hint is for a programmer whose call was wrong.
std::string without_hint(const std::string& message) { return message.substr(0, message.rfind("\nHint: ")); }

}  // namespace

cl::Program Run::build_text(const std::string& text, const std::string& options) {
    return build(Source{"checks", "check.cl", reinterpret_cast<const unsigned char*>(text.data()), text.size()},
                 options);
}

void Run::step(const std::string& text) {
    step_ = text;
    if (on_step_) on_step_(text);
}

void Run::fail(const std::string& expected, const std::string& got, Witness witness) const {
    throw Outcome{Verdict::fail, step_, expected, got, std::move(witness)};
}

void Run::unsupported(const std::string& missing) const { throw Outcome{Verdict::unsupported, step_, "", missing}; }

void Run::warn(const std::string& expected, const std::string& got) {
    if (!warning_) warning_ = {Verdict::warn, step_, expected, got};
}

void Run::hand_over(std::string bytes) { throw HandOver{std::move(bytes)}; }

Runner::Runner(const DeviceInfo& device, std::function<void(const std::string&)> on_step) : run_(device) {
    run_.on_step_ = std::move(on_step);
}

void Runner::share_program(std::span<const Check* const> checks) {
    sharing_.assign(checks.begin(), checks.end());
    run_.program_ = cl::Program();
}

void Runner::prepare(const Check& check) {
    run_.random = Random(seed_of(check.id));
    run_.step_.clear();
    run_.warning_.reset();
    run_.guarded_.clear();
    run_.queue = cl::CommandQueue(run_.context, run_.device);
    if (check.batch == nullptr) return;

    if (std::ranges::find(sharing_, &check) == sharing_.end()) share_program(std::array{&check});
    run_.slot_ = static_cast<cl_int>(std::ranges::find(sharing_, &check) - sharing_.begin());
    if (run_.program_() != nullptr) return;
    std::string text = (compiles_slowly(run_.info) ? "#define SLOW_COMPILER\n" : "") + check.batch->head;
    for (std::size_t slot = 0; slot < sharing_.size(); ++slot) {
        if (sharing_[slot]->code.empty()) continue;
        text += fmt::format("\n#define SLOT {}\n{}\n#undef SLOT\n", slot, sharing_[slot]->code);
    }
    run_.step(std::string(building_step));
    run_.program_ = run_.build_text(text + check.batch->tail, check.batch->options);
    run_.step("");
}

Outcome Runner::execute(const Check& check, std::optional<std::string> handed_over) {
    if (const auto lacking = missing(check.needs, run_.info); !lacking.empty()) {
        return {.verdict = Verdict::unsupported, .got = lacking};
    }
    try {
        run_.handed_over_ = std::move(handed_over);
        prepare(check);
        check.body(run_);
        run_.queue.finish();
        for (const auto& buffer : run_.guarded_) buffer.check_guards();
        return run_.warning_.value_or(Outcome{});
    } catch (const Outcome& outcome) {
        return outcome;
    } catch (const HandOver&) {
        throw;
    } catch (const WrongResult& error) {
        return {Verdict::fail, run_.step_, "right results, and no write outside them", error.what()};
    } catch (...) {
        return {Verdict::fail, run_.step_, "every call succeeds", without_hint(current_error().what()), {}, true};
    }
}

}  // namespace clkit::checks
