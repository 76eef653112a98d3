#include <clkit/declaration.hpp>
#include <clkit/json.hpp>
#include <clkit/options.hpp>

namespace clkit {
namespace {

// Names each field once, for both directions.
void for_each_field(auto& device, const auto& visit) {
#define CLKIT_VISIT(field) visit(#field, device.field);
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(
        CLKIT_VISIT, index, platform_index, index_in_platform, name, board, vendor, type, platform, driver, vendor_id,
        platform_version, version, c_version, c_versions, c_features, extensions, il_versions, available, has_compiler,
        has_linker, embedded_profile, unified_memory, dedicated_local_memory, image_support, pipe_support,
        generic_address_space, work_group_collectives, non_uniform_groups, double_config, svm_capabilities,
        queue_properties, device_enqueue_capabilities, max_global_variable_size, max_sub_groups, max_sub_devices,
        max_read_write_images, compute_units, clock_mhz, address_bits, float_vector_width, base_alignment,
        global_memory, max_allocation, local_memory, max_group_size, max_item_sizes, max_image_width, max_image_height))
#undef CLKIT_VISIT
}

}  // namespace

std::string document_text(Json body) {
    body["schema"] = 1;
    body["version"] = version();
    return body.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string compact_text(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json device_summary(const DeviceInfo& device) {
    return {{"index", device.index},
            {"name", device.name},
            {"type", device.type},
            {"platform", device.platform},
            {"driver", device.driver}};
}

void to_json(Json& json, const DeviceInfo& device) {
    for_each_field(device, [&](const char* key, const auto& field) { json[key] = field; });
}

void from_json(const Json& json, DeviceInfo& device) {
    for_each_field(device, [&](const char* key, auto& field) { json.at(key).get_to(field); });
}

Declaration parse_declaration(std::string_view json) {
    const Json parsed = Json::parse(json);
    const auto text = [&](const char* key) { return parsed.at(key).get<std::string>(); };
    const auto list = [&](const char* key) { return parsed.at(key).get<std::vector<std::string>>(); };
    return {.name = text("name"),
            .topic = text("topic"),
            .path = text("path"),
            .summary = text("summary"),
            .required = list("requires"),
            .replaces = list("replaces"),
            .sizes = list("sizes"),
            .options = list("options"),
            .variants = list("variants"),
            .default_variant = text("default_variant"),
            .input = text("input"),
            .output = text("output"),
            .offers_double = parsed.at("double").get<bool>(),
            .is_ladder = parsed.at("ladder").get<bool>(),
            .has_kernel = !parsed.at("no_kernel").get<bool>()};
}

}  // namespace clkit
