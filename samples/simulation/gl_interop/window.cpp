#include "window.hpp"

#include <clkit/guarded_buffer.hpp>

#define GL_SILENCE_DEPRECATION
#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <OpenGL/OpenGL.h>
#else
#include <GL/glx.h>
#endif
#include <GLFW/glfw3.h>

namespace window {
namespace {

GLFWwindow* handle = nullptr;
std::size_t vertex_count = 0;

// Windows exports only OpenGL 1.1. Buffers are from 1.5, so their functions are looked up.
constexpr GLenum array_buffer = 0x8892, dynamic_draw = 0x88E8;

template <typename... Arguments>
void call(const char* name, Arguments... arguments) {
#ifdef _WIN32
    using Function = void(__stdcall*)(Arguments...);
#else
    using Function = void (*)(Arguments...);
#endif
    const GLFWglproc function = glfwGetProcAddress(name);
    if (function == nullptr) throw clkit::Unsupported("this OpenGL has no {}", name);
    reinterpret_cast<Function>(function)(arguments...);
}

std::ptrdiff_t vertex_bytes() { return vertex_count * sizeof(cl_float2); }

std::vector<cl_context_properties> sharing_properties() {
    using Value = cl_context_properties;
#if defined(_WIN32)
    return {CL_GL_CONTEXT_KHR, reinterpret_cast<Value>(wglGetCurrentContext()), CL_WGL_HDC_KHR,
            reinterpret_cast<Value>(wglGetCurrentDC())};
#elif defined(__APPLE__)
    constexpr Value use_share_group = 0x10000000;  // of cl_APPLE_gl_sharing
    return {use_share_group, reinterpret_cast<Value>(CGLGetShareGroup(CGLGetCurrentContext()))};
#else
    if (glXGetCurrentContext() == nullptr)
        throw clkit::Unsupported("this sample shares through GLX, and GLFW did not use X11");
    return {CL_GL_CONTEXT_KHR, reinterpret_cast<Value>(glXGetCurrentContext()), CL_GLX_DISPLAY_KHR,
            reinterpret_cast<Value>(glXGetCurrentDisplay())};
#endif
}

void draw() {
    glEnable(GL_TEXTURE_2D);
    glBegin(GL_TRIANGLE_STRIP);
    for (const int corner : {0, 1, 2, 3}) {
        glTexCoord2i(corner % 2, corner / 2);
        glVertex2i(corner % 2 * 2 - 1, corner / 2 * 2 - 1);
    }
    glEnd();
    glDisable(GL_TEXTURE_2D);
    glLineWidth(2);
    glDrawArrays(GL_LINE_LOOP, 0, static_cast<GLsizei>(vertex_count));
}

}  // namespace

Objects open(std::size_t vertices, bool visible) {
#if defined(GLFW_PLATFORM_X11) && defined(__linux__)
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);  // under Wayland too, since all drivers that share know GLX
#endif
    if (handle == nullptr && glfwInit() == GLFW_TRUE) {
        glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
        glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
        handle = glfwCreateWindow(edge, edge, "gl_interop", nullptr, nullptr);
    }
    if (handle == nullptr) {
        const char* cause = nullptr;
        glfwGetError(&cause);
        throw clkit::Unsupported("there is no display for an OpenGL window: {}",
                                 cause != nullptr ? cause : "no cause was given");
    }
    glfwMakeContextCurrent(handle);
    glfwSwapInterval(1);
    vertex_count = vertices;

    Objects objects{.sharing = sharing_properties()};
    call("glGenBuffers", 1, &objects.vertex_buffer);
    call("glBindBuffer", array_buffer, objects.vertex_buffer);
    call("glBufferData", array_buffer, vertex_bytes(), static_cast<const void*>(nullptr), dynamic_draw);
    glVertexPointer(2, GL_FLOAT, 0, nullptr);
    glEnableClientState(GL_VERTEX_ARRAY);

    // OpenCL refuses an incomplete texture, and one with no mipmaps is complete only with such a filter.
    glGenTextures(1, &objects.texture);
    glBindTexture(GL_TEXTURE_2D, objects.texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, edge, edge, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    poison_objects();
    return objects;
}

void poison_objects() {
    std::vector<char> bytes(std::max<std::size_t>(vertex_bytes(), 4 * edge * edge));
    clkit::poison(bytes.data(), bytes.size());
    call("glBufferSubData", array_buffer, std::ptrdiff_t{0}, vertex_bytes(), bytes.data());
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, edge, edge, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
    finish();
}

void finish() { glFinish(); }

bool show() {
    draw();
    glfwSwapBuffers(handle);
    glfwPollEvents();
    return glfwWindowShouldClose(handle) == GLFW_FALSE;
}

clkit::Picture snapshot() {
    draw();
    // OpenGL counts rows from the bottom.
    clkit::Picture frame{edge, edge, std::vector<std::uint8_t>(4 * edge * edge)};
    for (std::size_t row = 0; row < edge; ++row) {
        glReadPixels(0, edge - 1 - row, edge, 1, GL_RGBA, GL_UNSIGNED_BYTE, &frame.rgba[4 * edge * row]);
    }
    return frame;
}

std::vector<float> read_vertices() {
    std::vector<float> coordinates(2 * vertex_count);
    call("glGetBufferSubData", array_buffer, std::ptrdiff_t{0}, vertex_bytes(), coordinates.data());
    return coordinates;
}

std::vector<cl_uchar> read_texture() {
    std::vector<cl_uchar> rgba(4 * edge * edge);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    return rgba;
}

}  // namespace window
