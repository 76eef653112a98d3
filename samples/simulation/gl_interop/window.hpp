#pragma once

#include <clkit/picture.hpp>
#include <clkit/target.hpp>

#include <vector>

// The OpenGL side: one window, which lasts as long as the process, and draws a closed line over a texture.
namespace window {

inline constexpr std::size_t edge = 256;  // of the window and of the texture
inline constexpr cl_GLenum texture_2d = 0x0DE1;

struct Objects {
    cl_GLuint vertex_buffer, texture;
    std::vector<cl_context_properties> sharing;  // they name the OpenGL context, as this operating system does
};

// Throws Unsupported if there is no display. Both objects start as poison.
Objects open(std::size_t vertices, bool visible);
void poison_objects();

// Waits until OpenGL is done with the objects.
void finish();

// Draws a frame, and shows it. False once the user has closed the window.
bool show();

// Draws a frame, and reads it back.
clkit::Picture snapshot();

// The objects' contents, as OpenGL sees them.
std::vector<float> read_vertices();
std::vector<cl_uchar> read_texture();

}  // namespace window
