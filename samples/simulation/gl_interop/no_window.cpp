#include "window.hpp"

// Takes the place of window.cpp where GLFW is not installed. Nothing is called after open().
namespace window {

Objects open(std::size_t /*vertices*/, bool /*visible*/) {
    throw clkit::Unsupported(
        "this sample was built without GLFW. Install it (Debian: libglfw3-dev), and run cmake again");
}
void poison_objects() {}
void finish() {}
bool show() { return false; }
clkit::Picture snapshot() { return {}; }
std::vector<float> read_vertices() { return {}; }
std::vector<cl_uchar> read_texture() { return {}; }

}  // namespace window
