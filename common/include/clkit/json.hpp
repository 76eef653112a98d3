#pragma once

#include <clkit/device_info.hpp>

#include <nlohmann/json.hpp>

#include <string>

namespace clkit {

using Json = nlohmann::json;

// Adds "schema" and "version" to an object and lays it out for saving.
std::string document_text(Json body);

// On one line. Like document_text, it replaces bytes that are not UTF-8, which drivers do send.
std::string compact_text(const Json& value);

// The DEVICE object of every report.
Json device_summary(const DeviceInfo& device);

// Every field, for the way from a worker to the command.
void to_json(Json& json, const DeviceInfo& device);
void from_json(const Json& json, DeviceInfo& device);

}  // namespace clkit
