// A driver that can run only the doctor's kernel. A copy of it takes its settings from COPY.conf, one KEY=VALUE a line:
//   name, version, device, device_version, type (gpu), vendor_id, bus, extensions, compiler (no), svm (yes): its claims
//   platforms=0, devices=0, result=wrong, log: what it gives
//   at: a call, load, exit or device_extensions, where it prints `words` and then acts out `fault`
//   fault: crash, abort, exit, hang, reenter, or an OpenCL error's number
//   needs=NAME=VALUE, hates=NAME: it has a device only with that value, or without that variable
//   rival: abort, or yield its device, if another mock with this setting is in the process

#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <string>

namespace {

// Every handle of a mock is its one Driver, so that the mock loader's copy of these calls serves the others' too.
struct Driver {
    const cl_icd_dispatch* table = nullptr;
    std::map<std::string, std::string> settings;
    bool has_device = true;
    cl_uint memory[64] = {};

    [[nodiscard]] std::string get(const std::string& key, const std::string& otherwise = "") const {
        return settings.contains(key) ? settings.at(key) : otherwise;
    }

    [[nodiscard]] cl_uint number(const std::string& key) const { return std::stoul(get(key, "0"), nullptr, 0); }

    [[nodiscard]] cl_int reach(const std::string& step) const {
        if (get("at") != step) return CL_SUCCESS;
        std::fprintf(stderr, "%s\n", get("words").c_str());
        const std::string fault = get("fault");
        if (fault == "crash") std::raise(SIGSEGV);
        if (fault == "abort") std::abort();
        if (fault == "exit") std::exit(0);
        if (fault == "hang") {
            std::signal(SIGTERM, SIG_IGN);
            for (;;) pause();
        }
        if (fault != "reenter") return std::stoi(fault);
        const auto list = reinterpret_cast<decltype(&clGetPlatformIDs)>(dlsym(RTLD_DEFAULT, "clGetPlatformIDs"));
        cl_uint count = 0;
        if (list != nullptr) list(0, nullptr, &count);
        return CL_SUCCESS;
    }
};

Driver own;

Driver& driver_of(void* handle) { return *static_cast<Driver*>(handle); }

template <typename Handle>
Handle create(void* parent, const char* call, cl_int* code) {
    const cl_int result = driver_of(parent).reach(call);
    if (code != nullptr) *code = result;
    return result == CL_SUCCESS ? static_cast<Handle>(parent) : nullptr;
}

struct Answer {
    std::size_t room;
    void* value;
    std::size_t* size;

    [[nodiscard]] cl_int bytes(const void* data, std::size_t count) const {
        if (value != nullptr && room < count) return CL_INVALID_VALUE;
        if (value != nullptr) std::memcpy(value, data, count);
        if (size != nullptr) *size = count;
        return CL_SUCCESS;
    }
    [[nodiscard]] cl_int text(const std::string& words) const { return bytes(words.c_str(), words.size() + 1); }
    [[nodiscard]] cl_int data(const auto& object) const { return bytes(&object, sizeof object); }
};

}  // namespace

extern "C" cl_int clIcdGetPlatformIDsKHR(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
    if (const cl_int code = own.reach("clGetPlatformIDs")) return code;
    if (own.get("platforms") == "0") return CL_PLATFORM_NOT_FOUND_KHR;
    if (room > 0) *platforms = reinterpret_cast<cl_platform_id>(&own);
    if (count != nullptr) *count = 1;
    return CL_SUCCESS;
}

void* clGetExtensionFunctionAddress(const char* name) {
    return std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? reinterpret_cast<void*>(clIcdGetPlatformIDsKHR) : nullptr;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info query, size_t room, void* value, size_t* size) {
    const Driver& driver = driver_of(platform);
    const Answer answer{room, value, size};
    switch (query) {
        case CL_PLATFORM_NAME: return answer.text(driver.get("name"));
        case CL_PLATFORM_VERSION: return answer.text(driver.get("version", "OpenCL 1.2"));
        case CL_PLATFORM_EXTENSIONS: return answer.text(driver.get("extensions", "cl_khr_icd"));
        default: return answer.text("MOCK");
    }
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type /*type*/, cl_uint room, cl_device_id* devices,
                      cl_uint* count) {
    const Driver& driver = driver_of(platform);
    if (const cl_int code = driver.reach(__func__)) return code;
    if (!driver.has_device) return CL_DEVICE_NOT_FOUND;
    if (room > 0) *devices = reinterpret_cast<cl_device_id>(platform);
    if (count != nullptr) *count = 1;
    return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info query, size_t room, void* value, size_t* size) {
    constexpr cl_device_info svm_capabilities = 0x1053, pci_bus_info = 0x410F;
    const Driver& driver = driver_of(device);
    if (const cl_int code = driver.reach(query == CL_DEVICE_EXTENSIONS ? "device_extensions" : __func__)) return code;
    const Answer answer{room, value, size};
    const cl_uint address[] = {0, driver.number("bus"), 0, 0};
    switch (query) {
        case CL_DEVICE_NAME: return answer.text(driver.get("device", driver.get("name") + " device"));
        case CL_DEVICE_VERSION: return answer.text(driver.get("device_version", "OpenCL 1.2"));
        case CL_DRIVER_VERSION: return answer.text("1.0");
        case CL_DEVICE_EXTENSIONS: return answer.text(driver.get("bus").empty() ? "" : "cl_khr_pci_bus_info");
        case CL_DEVICE_TYPE:
            return answer.data(cl_device_type(driver.get("type") == "gpu" ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU));
        case CL_DEVICE_VENDOR_ID: return answer.data(driver.number("vendor_id"));
        case CL_DEVICE_COMPILER_AVAILABLE: return answer.data(cl_bool(driver.get("compiler") != "no"));
        case svm_capabilities: return answer.data(cl_bitfield(driver.get("svm") == "yes"));
        case pci_bus_info: return answer.data(address);
        default: return CL_INVALID_VALUE;
    }
}

cl_context clCreateContext(const cl_context_properties* /*properties*/, cl_uint /*count*/, const cl_device_id* devices,
                           void (* /*notify*/)(const char*, const void*, size_t, void*), void* /*data*/, cl_int* code) {
    return create<cl_context>(*devices, __func__, code);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id /*device*/,
                                      cl_command_queue_properties /*properties*/, cl_int* code) {
    return create<cl_command_queue>(context, __func__, code);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags /*flags*/, size_t size, void* data, cl_int* code) {
    if (size != sizeof Driver::memory) std::abort();
    std::memcpy(driver_of(context).memory, data, size);
    return create<cl_mem>(context, __func__, code);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint /*count*/, const char** /*texts*/,
                                     const size_t* /*sizes*/, cl_int* code) {
    return create<cl_program>(context, __func__, code);
}

cl_int clBuildProgram(cl_program program, cl_uint /*count*/, const cl_device_id* /*devices*/, const char* /*options*/,
                      void (* /*notify*/)(cl_program, void*), void* /*data*/) {
    return driver_of(program).reach(__func__);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id /*device*/, cl_program_build_info /*query*/, size_t room,
                             void* value, size_t* size) {
    return Answer{room, value, size}.text(driver_of(program).get("log"));
}

cl_kernel clCreateKernel(cl_program program, const char* /*name*/, cl_int* code) {
    return create<cl_kernel>(program, __func__, code);
}

cl_int clSetKernelArg(cl_kernel /*kernel*/, cl_uint /*index*/, size_t /*size*/, const void* /*value*/) {
    return CL_SUCCESS;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel /*kernel*/, cl_uint /*dimensions*/,
                              const size_t* /*offset*/, const size_t* /*global*/, const size_t* /*local*/,
                              cl_uint /*count*/, const cl_event* /*waits*/, cl_event* /*event*/) {
    Driver& driver = driver_of(queue);
    for (cl_uint& value : driver.memory) value = 3 * value + 1;
    if (driver.get("result") == "wrong") driver.memory[63] = 0;
    return driver.reach(__func__);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem /*buffer*/, cl_bool /*blocks*/, size_t /*offset*/,
                           size_t size, void* data, cl_uint /*count*/, const cl_event* /*waits*/, cl_event* /*event*/) {
    std::memcpy(data, driver_of(queue).memory, size);
    return CL_SUCCESS;
}

cl_int clFinish(cl_command_queue queue) { return driver_of(queue).reach(__func__); }
cl_int clReleaseKernel(cl_kernel /*kernel*/) { return CL_SUCCESS; }
cl_int clReleaseProgram(cl_program /*program*/) { return CL_SUCCESS; }
cl_int clReleaseMemObject(cl_mem /*buffer*/) { return CL_SUCCESS; }
cl_int clReleaseCommandQueue(cl_command_queue /*queue*/) { return CL_SUCCESS; }
cl_int clReleaseContext(cl_context /*context*/) { return CL_SUCCESS; }

namespace {

const cl_icd_dispatch* table_of_calls() {
    static cl_icd_dispatch table;
#define OFFER(call) table.call = call
    OFFER(clGetPlatformInfo), OFFER(clGetDeviceIDs), OFFER(clGetDeviceInfo), OFFER(clCreateContext);
    OFFER(clCreateCommandQueue), OFFER(clCreateBuffer), OFFER(clCreateProgramWithSource), OFFER(clBuildProgram);
    OFFER(clGetProgramBuildInfo), OFFER(clCreateKernel), OFFER(clSetKernelArg), OFFER(clEnqueueNDRangeKernel);
    OFFER(clEnqueueReadBuffer), OFFER(clFinish), OFFER(clReleaseKernel), OFFER(clReleaseProgram);
    OFFER(clReleaseMemObject), OFFER(clReleaseCommandQueue), OFFER(clReleaseContext);
    return &table;
}

bool is_content_with_variables() {
    const std::string needs = own.get("needs");
    const char* value = std::getenv(needs.substr(0, needs.find('=')).c_str());
    return (needs.empty() || (value != nullptr && needs.substr(needs.find('=') + 1) == value)) &&
           std::getenv(own.get("hates").c_str()) == nullptr;
}

void meet_rivals() {
    if (own.get("rival").empty()) return;
    const char* first = std::getenv("MOCK_FIRST_RIVAL");
    if (first == nullptr) {
        setenv("MOCK_FIRST_RIVAL", own.get("name").c_str(), 1);
    } else if (own.get("rival") == "abort") {
        std::fputs("CommandLine Error: Option 'h' registered more than once!\n", stderr);
        std::abort();
    } else {
        own.has_device = false;
    }
}

const struct Lifetime {
    Lifetime() {
        Dl_info info{};
        dladdr(&own, &info);
        std::ifstream file(std::string(info.dli_fname) + ".conf");
        for (std::string key, value; std::getline(file, key, '=') && std::getline(file, value);)
            own.settings[key] = value;
        own.table = table_of_calls();
        own.has_device = own.get("devices") != "0" && is_content_with_variables();
        meet_rivals();
        static_cast<void>(own.reach("load"));
    }
    ~Lifetime() { static_cast<void>(own.reach("exit")); }  // NOLINT(bugprone-exception-escape)
} lifetime;

}  // namespace
