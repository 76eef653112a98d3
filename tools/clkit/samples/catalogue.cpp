#include "samples/catalogue.hpp"

#include <clkit/errors.hpp>
#include <clkit/text.hpp>

#include <algorithm>

namespace clkit {

const std::vector<Declaration>& catalogue() {
    static const auto samples = [] {
        std::vector<Declaration> parsed;
        for (const char* json : {
#include "declarations.inc"
             }) {
            parsed.push_back(parse_declaration(json));
        }
        return parsed;
    }();
    return samples;
}

std::vector<std::string> old_names(const Declaration& sample) {
    std::vector<std::string> names(sample.replaces.size());
    std::ranges::transform(sample.replaces, names.begin(), [](const auto& entry) { return split(entry).front(); });
    return names;
}

NamedSample find_sample(std::string_view name) {
    std::string wanted = lower(trim(name));
    std::ranges::replace(wanted, '-', '_');
    // An old name may be a new one but for its capitals, and imply flags. Only the new spelling is the plain sample.
    if (const auto exact = std::ranges::find(catalogue(), trim(name), &Declaration::name); exact != catalogue().end()) {
        return {*exact};
    }
    std::vector<std::string> names;
    for (const auto& sample : catalogue()) {
        for (const auto& entry : sample.replaces) {
            const auto words = split(entry);
            if (lower(words.front()) == wanted) return {sample, {words.begin() + 1, words.end()}};
            names.push_back(words.front());
        }
        if (sample.name == wanted) return {sample};
        names.insert(names.begin(), sample.name);
    }
    throw UsageError("there is no sample '{}'.{} `clkit list` shows them all", printable(name),
                     suggestion(wanted, names));
}

}  // namespace clkit
