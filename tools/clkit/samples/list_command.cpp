#include <clkit/json.hpp>
#include <clkit/text.hpp>

#include "command.hpp"
#include "samples/catalogue.hpp"

namespace clkit {
namespace {

std::string samples_json() {
    Json samples = Json::array();
    for (const auto& sample : catalogue()) {
        samples.push_back({{"name", sample.name},
                           {"topic", sample.topic},
                           {"summary", sample.summary},
                           {"requires", sample.required},
                           {"replaces", old_names(sample)},
                           {"replaces_with_flags", sample.replaces},
                           {"path", sample.path},
                           {"variants", sample.variants},
                           {"sizes", sample.sizes},
                           {"has_kernel", sample.has_kernel},
                           {"has_double", sample.offers_double}});
    }
    return document_text({{"samples", samples}});
}

std::string samples_table() {
    std::vector<std::vector<std::string>> rows;
    std::string topic;
    for (const auto& sample : catalogue()) {
        if (sample.topic != topic) rows.push_back({topic = sample.topic});
        rows.push_back(
            {"  " + sample.name, sample.summary + (sample.required.empty() ? "" : " [" + join(sample.required) + "]")});
    }
    return table(rows) + "\nRun one with `clkit run NAME`. In brackets: what the device must offer.\n";
}

Exit list_samples(const Arguments& arguments) {
    fmt::print("{}", arguments.has("json") ? samples_json() : samples_table());
    return Exit::passed;
}

}  // namespace

Command list_command() { return {.name = "list", .summary = "List the samples", .run = list_samples}; }

}  // namespace clkit
