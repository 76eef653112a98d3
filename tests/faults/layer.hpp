#pragma once

// Include this in one file of a loader layer, and define plant_faults().

#include <CL/cl_layer.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string_view>

// The calls of the real driver.
inline cl_icd_dispatch driver;

// Replaces entries of `calls`, which start as the driver's. `fault` is the value of CLKIT_FAULT.
void plant_faults(cl_icd_dispatch& calls, std::string_view fault);

extern "C" CL_API_ENTRY cl_int CL_API_CALL clGetLayerInfo(cl_layer_info query, size_t size, void* value,
                                                          size_t* size_used) {
    constexpr cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (query != CL_LAYER_API_VERSION || (value != nullptr && size < sizeof version)) return CL_INVALID_VALUE;
    if (value != nullptr) std::memcpy(value, &version, sizeof version);
    if (size_used != nullptr) *size_used = sizeof version;
    return CL_SUCCESS;
}

extern "C" CL_API_ENTRY cl_int CL_API_CALL clInitLayer(cl_uint count, const cl_icd_dispatch* next, cl_uint* count_used,
                                                       const cl_icd_dispatch** layer) {
    static cl_icd_dispatch calls;
    *count_used = std::min<cl_uint>(count, sizeof calls / sizeof(void*));
    std::memcpy(&driver, next, *count_used * sizeof(void*));
    calls = driver;
    const char* fault = std::getenv("CLKIT_FAULT");
    plant_faults(calls, fault != nullptr ? fault : "");
    *layer = &calls;
    return CL_SUCCESS;
}
