#pragma once

#include <string_view>

#include "doctor/facts.hpp"

// What the doctor knows about particular drivers.
namespace clkit::doctor {

// On the PCI bus.
inline constexpr unsigned nvidia = 0x10de, amd = 0x1002, intel = 0x8086;

enum class Family { unknown, pocl, rusticl, clover, nvidia_gpu, amd_gpu, intel_gpu };

// By the name of its platform, or of its library.
Family family_of(const Registration& driver);

// Whether a driver of that family is meant for GPUs of that vendor.
bool is_meant_for(Family family, unsigned vendor_id);

bool steers_loader(std::string_view variable);
bool steers_drivers(std::string_view variable);

}  // namespace clkit::doctor
