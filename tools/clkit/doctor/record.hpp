#pragma once

#include <string>
#include <string_view>

#include "doctor/facts.hpp"

// Facts as JSON. A field that a record lacks keeps its default, so that old records stay readable.
namespace clkit::doctor {

std::string record_of(const Facts& facts);

// Throws a UsageError if the file is no such record.
Facts read_record(const std::string& path);

// On one line, from the probe to the doctor.
std::string message_of(const Trial& trial);
std::optional<Trial> trial_in(std::string_view message);

}  // namespace clkit::doctor
