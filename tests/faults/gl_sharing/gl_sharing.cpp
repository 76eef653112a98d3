// A loader layer that imitates cl_khr_gl_sharing by copying, since no driver for CPUs shares with OpenGL.
// It serves objects that kernels only write, and that are bound when they are used.

#define GL_GLEXT_PROTOTYPES
#include <GL/glx.h>

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "faults/layer.hpp"

namespace {

std::map<cl_mem, bool> is_acquired;
cl_context sharing_context = nullptr;
bool spoils_vertices = false, spoils_texture = false, shares_nothing = false;

GLint bound(GLenum binding) {
    GLint name = 0;
    glGetIntegerv(binding, &name);
    return name;
}

std::array<size_t, 3> texture_region() {
    GLint width = 0, height = 0;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &height);
    return {static_cast<size_t>(width), static_cast<size_t>(height), 1};
}

size_t buffer_size() {
    GLint size = 0;
    glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size);
    return size;
}

cl_int advertise(cl_device_id device, cl_device_info query, size_t size, void* value, size_t* size_used) {
    if (query != CL_DEVICE_EXTENSIONS) return driver.clGetDeviceInfo(device, query, size, value, size_used);
    std::array<char, 1 << 14> own{};
    driver.clGetDeviceInfo(device, query, own.size(), own.data(), nullptr);
    const std::string all = std::string("cl_khr_gl_sharing ") + own.data();
    if (value != nullptr) std::memcpy(value, all.c_str(), std::min(size, all.size() + 1));
    if (size_used != nullptr) *size_used = all.size() + 1;
    return CL_SUCCESS;
}

bool names_current_context(const cl_context_properties* list) {
    std::map<cl_context_properties, cl_context_properties> properties;
    for (; list != nullptr && *list != 0; list += 2) properties[list[0]] = list[1];
    return glXGetCurrentContext() != nullptr &&
           properties[CL_GL_CONTEXT_KHR] == reinterpret_cast<cl_context_properties>(glXGetCurrentContext()) &&
           properties[CL_GLX_DISPLAY_KHR] == reinterpret_cast<cl_context_properties>(glXGetCurrentDisplay());
}

cl_mem share(cl_context context, cl_mem memory, bool is_bound, cl_int* status) {
    if (context != sharing_context) *status = CL_INVALID_CONTEXT;
    if (!is_bound) *status = CL_INVALID_GL_OBJECT;
    is_acquired[memory] = false;
    return memory;
}

void copy_to_opengl(cl_command_queue queue, cl_mem memory) {
    cl_mem_object_type type = 0;
    driver.clGetMemObjectInfo(memory, CL_MEM_TYPE, sizeof type, &type, nullptr);
    const std::array<size_t, 3> origin{}, region = texture_region();
    std::vector<char> bytes(type == CL_MEM_OBJECT_BUFFER ? buffer_size() : 4 * region[0] * region[1]);
    if (type == CL_MEM_OBJECT_BUFFER) {
        driver.clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr);
        if (spoils_vertices) bytes.back() ^= 0x40;
        glBufferSubData(GL_ARRAY_BUFFER, 0, bytes.size(), bytes.data());
    } else {
        driver.clEnqueueReadImage(queue, memory, CL_TRUE, origin.data(), region.data(), 0, 0, bytes.data(), 0, nullptr,
                                  nullptr);
        if (spoils_texture) bytes.front() ^= 0x40;
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, region[0], region[1], GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
    }
}

template <bool Acquires>
cl_int hand_over(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint, const cl_event*, cl_event*) {
    for (cl_mem memory : std::span(objects, count)) {
        if (is_acquired.at(memory) == Acquires) return CL_INVALID_OPERATION;
        is_acquired[memory] = Acquires;
        if (!Acquires && !shares_nothing) copy_to_opengl(queue, memory);
    }
    return CL_SUCCESS;
}

}  // namespace

void plant_faults(cl_icd_dispatch& calls, std::string_view fault) {
    spoils_vertices = fault == "vertices";
    spoils_texture = fault == "texture";
    shares_nothing = fault == "nothing";
    calls.clGetDeviceInfo = advertise;
    calls.clCreateContext = [](const cl_context_properties* properties, auto... rest) {
        cl_context context = driver.clCreateContext(nullptr, rest...);
        if (names_current_context(properties)) sharing_context = context;
        return context;
    };
    calls.clCreateFromGLBuffer = [](cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* status) {
        cl_mem buffer = driver.clCreateBuffer(context, flags, buffer_size(), nullptr, status);
        return share(context, buffer, static_cast<GLint>(name) == bound(GL_ARRAY_BUFFER_BINDING), status);
    };
    calls.clCreateFromGLTexture = [](cl_context context, cl_mem_flags flags, cl_GLenum, cl_GLint, cl_GLuint name,
                                     cl_int* status) {
        const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
        const cl_image_desc description{CL_MEM_OBJECT_IMAGE2D, texture_region()[0], texture_region()[1]};
        cl_mem image = driver.clCreateImage(context, flags, &format, &description, nullptr, status);
        return share(context, image, static_cast<GLint>(name) == bound(GL_TEXTURE_BINDING_2D), status);
    };
    calls.clEnqueueAcquireGLObjects = hand_over<true>;
    calls.clEnqueueReleaseGLObjects = hand_over<false>;
    calls.clEnqueueNDRangeKernel = [](auto... arguments) {
        const bool allowed = std::ranges::all_of(is_acquired, [](const auto& entry) { return entry.second; });
        return allowed ? driver.clEnqueueNDRangeKernel(arguments...) : CL_INVALID_OPERATION;
    };
}
