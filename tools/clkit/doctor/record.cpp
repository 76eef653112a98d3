#include "doctor/record.hpp"

#include <clkit/errors.hpp>
#include <clkit/files.hpp>
#include <clkit/json.hpp>
#include <clkit/text.hpp>

// Fields that are at their defaults are left out, which keeps a record short enough to read.
#define CLKIT_WRITE(field) write_field(json, #field, value.field, blank.field);
#define CLKIT_READ(field) read_field(json, #field, value.field);
#define CLKIT_RECORD(Type, ...)                                             \
    static void to_json(Json& json, const Type& value) {                    \
        const Type blank;                                                   \
        json = Json::object();                                              \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(CLKIT_WRITE, __VA_ARGS__)) \
    }                                                                       \
    static void from_json(const Json& json, Type& value) {                  \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(CLKIT_READ, __VA_ARGS__))  \
    }

namespace clkit {

static void write_field(Json& json, const char* key, const auto& field, const auto& blank) {
    if (Json value(field); value != Json(blank)) json[key] = std::move(value);
}

static void read_field(const Json& json, const char* key, auto& field) {
    if (json.contains(key)) json.at(key).get_to(field);
}

CLKIT_RECORD(HostGpu, address, vendor_id, device_id, name, kernel_driver)

}  // namespace clkit

namespace clkit::doctor {

NLOHMANN_JSON_SERIALIZE_ENUM(File::Kind, {{File::Kind::missing, "missing"},
                                          {File::Kind::regular, "regular"},
                                          {File::Kind::folder, "folder"},
                                          {File::Kind::special, "special"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Outcome::State, {{Outcome::State::untried, "untried"},
                                              {Outcome::State::running, "running"},
                                              {Outcome::State::passed, "passed"},
                                              {Outcome::State::failed, "failed"},
                                              {Outcome::State::died, "died"},
                                              {Outcome::State::hung, "hung"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Registration::Origin, {{Registration::Origin::file, "file"},
                                                    {Registration::Origin::variable, "variable"},
                                                    {Registration::Origin::registry, "registry"},
                                                    {Registration::Origin::none, "none"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Registration::Standing, {{Registration::Standing::read, "read"},
                                                      {Registration::Standing::misnamed, "misnamed"},
                                                      {Registration::Standing::set_aside, "set_aside"},
                                                      {Registration::Standing::other_folder, "other_folder"},
                                                      {Registration::Standing::ignored_variable, "ignored_variable"},
                                                      {Registration::Standing::mistyped, "mistyped"},
                                                      {Registration::Standing::other_bits, "other_bits"},
                                                      {Registration::Standing::unregistered, "unregistered"}})

CLKIT_RECORD(File, path, links, real_path, kind, readable, changeable, architecture, size)
CLKIT_RECORD(Outcome, state, step, code, text, output)
CLKIT_RECORD(Device, name, board, vendor, type, driver, address, vendor_id, version, available, has_compiler,
             claims_svm, kernel)
CLKIT_RECORD(Platform, name, vendor, version, declares_icd, listing, devices)
CLKIT_RECORD(Trial, listing, exit, library, title, api, platforms, compilers)
CLKIT_RECORD(Loader, name, file, others, complaints, family, variables, default_folder)
CLKIT_RECORD(Vendors, variable, place, understood, parts)
CLKIT_RECORD(RegistryValue, key, name, type, text, number, bits, of_adapter)
CLKIT_RECORD(Registration, origin, standing, file, variable, value, contents, library, library_file, copies, alone,
             with_loader, bound_now)
CLKIT_RECORD(Layer, file, library, alone)
CLKIT_RECORD(Pair, first, second, trial)
CLKIT_RECORD(Node, path, group, group_id, mode, vendor_id, accessible, user_in_group)
CLKIT_RECORD(Machine, system, distribution, kernel, architecture, bits, api, user, is_root, in_container, is_wsl,
             variables, temporary_folder, gpus, nodes, nvidia_module, has_nvvm, pocl_cache, pocl_cache_problem, header,
             link_libraries)
CLKIT_RECORD(Facts, machine, loader, vendors, registrations, layers, together, chosen, choice_error, without_drivers,
             without_layers, unsorted, pairs)

std::string record_of(const Facts& facts) { return document_text({{"facts", facts}}); }

Facts read_record(const std::string& path) {
    try {
        return Json::parse(read_text_file(path, 16 << 20)).at("facts").get<Facts>();
    } catch (const Json::exception& error) {
        throw UsageError("{} was not saved by `clkit doctor --record`: {}", printable(path), error.what());
    }
}

std::string message_of(const Trial& trial) { return compact_text(trial); }

std::optional<Trial> trial_in(std::string_view message) {
    const Json json = Json::parse(message, nullptr, /*allow_exceptions=*/false);
    return json.contains("listing") ? std::optional(json.get<Trial>()) : std::nullopt;
}

}  // namespace clkit::doctor
