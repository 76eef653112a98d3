include(../../from_root.cmake)
clkit_add_sample(gl_interop
    SUMMARY "Draw with OpenGL what kernels write: a shared vertex buffer and a shared texture"
    REQUIRES gl_sharing images opencl_1_2
    SIZES "the number of vertices"
    OUTPUT "write the last frame as a PNG"
    OPTIONS "frames: show a window for this many frames (default: one frame, in a hidden window)"
    LINK clkit::pictures)

# GLFW is never fetched. Without it the sample is built all the same, and says what it lacks.
find_package(glfw3 3.3 CONFIG QUIET)
find_package(OpenGL QUIET)
if(glfw3_FOUND AND TARGET OpenGL::GL)
    target_sources(gl_interop PRIVATE window.cpp)
    target_link_libraries(gl_interop PRIVATE glfw OpenGL::GL)
else()
    target_sources(gl_interop PRIVATE no_window.cpp)
endif()
