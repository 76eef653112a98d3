#pragma once

#include <cstdint>
#include <string>
#include <vector>

#ifdef _WIN32
inline constexpr const char* usual_loader = "OpenCL.dll";
#elif defined(__APPLE__)
inline constexpr const char* usual_loader = "/System/Library/Frameworks/OpenCL.framework/OpenCL";
#else
inline constexpr const char* usual_loader = "libOpenCL.so.1";  // plain .so comes only with the development package
#endif

struct Squares {
    std::vector<std::uint32_t> values;
    std::string why_not_opencl;  // empty if a device did the work
};

// The first `count` squares: from that device of that platform if it can be had, else from the host.
Squares compute_squares(std::size_t count, const char* loader, unsigned platform, unsigned device);
