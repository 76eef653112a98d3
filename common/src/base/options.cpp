#include <clkit/errors.hpp>
#include <clkit/options.hpp>
#include <clkit/text.hpp>

// The only file that includes cxxopts, which is slow to compile, and slower still with <regex>.
#define CXXOPTS_NO_REGEX
#define CXXOPTS_VECTOR_DELIMITER '\0'
#include <cxxopts.hpp>

namespace clkit {
namespace {

cxxopts::Options make_parser(const std::string& usage, const std::string& summary, std::span<const Flag> flags) {
    cxxopts::Options parser(usage, summary);
    parser.custom_help("").set_width(110);
    for (const Flag& flag : flags) {
        if (flag.value.empty()) {
            parser.add_options()(flag.names, flag.help);
        } else {
            parser.add_options()(flag.names, flag.help, cxxopts::value<std::string>(), flag.value);
        }
    }
    return parser;
}

UsageError unknown_flag(const std::string& word, std::span<const Flag> flags) {
    std::vector<std::string> names;
    for (const Flag& flag : flags) names.push_back("--" + split(flag.names, ",").back());
    return UsageError("unknown flag {}.{} See --help", printable(word),
                      suggestion(word.substr(0, word.find('=')), names));
}

}  // namespace

Arguments::Arguments(std::span<const Flag> flags, std::span<const std::string> words) {
    const auto end_of_flags = std::ranges::find(words, "--");
    std::vector<const char*> argv{""};
    for (const auto& word : std::span(words.begin(), end_of_flags)) argv.push_back(word.c_str());
    try {
        auto parser = make_parser("", "", flags);
        const auto result = parser.allow_unrecognised_options().parse(static_cast<int>(argv.size()), argv.data());
        for (const auto& given : result.arguments()) values_[given.key()].push_back(given.value());
        operands_ = result.unmatched();
    } catch (const cxxopts::exceptions::exception& error) {
        throw UsageError("{}. See --help", printable(error.what()));
    }
    for (const auto& word : operands_) {
        if (word.size() > 1 && word.starts_with('-')) throw unknown_flag(word, flags);
    }
    if (end_of_flags != words.end()) operands_.insert(operands_.end(), end_of_flags + 1, words.end());
}

std::optional<std::string> Arguments::value(const std::string& name) const {
    return has(name) ? std::optional(values_.at(name).back()) : std::nullopt;
}

std::vector<std::string> Arguments::values(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>{};
}

void Arguments::refuse_operands() const {
    if (!operands_.empty()) throw UsageError("unexpected argument '{}'. See --help", printable(operands_.front()));
}

std::string help_text(const std::string& usage, const std::string& summary, std::span<const Flag> flags) {
    return make_parser(usage, summary + "\n", flags).help();
}

std::string_view version() { return CLKIT_VERSION; }

}  // namespace clkit
