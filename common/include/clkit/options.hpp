#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace clkit {

struct Flag {
    std::string names;  // "x,size" or "json"
    std::string help;
    std::string value;  // "N" or "FILE"; empty for a switch
};

// A parsed command line. Flags are looked up by their long names.
class Arguments {
public:
    // Throws a UsageError for a flag that is unknown or lacks its value.
    Arguments(std::span<const Flag> flags, std::span<const std::string> words);

    [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
    [[nodiscard]] std::optional<std::string> value(const std::string& name) const;  // the last one given
    [[nodiscard]] std::vector<std::string> values(const std::string& name) const;

    // The words that belong to no flag.
    [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
    void refuse_operands() const;

private:
    std::map<std::string, std::vector<std::string>> values_;
    std::vector<std::string> operands_;
};

std::string help_text(const std::string& usage, const std::string& summary, std::span<const Flag> flags);

std::string_view version();

}  // namespace clkit
