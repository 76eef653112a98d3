# find_package(clkit) defines clkit_add_sample and the targets clkit::harness, clkit::opencl and clkit::pictures.
# They are built from source with the caller's compiler, so the two always agree on the C++ runtime.
include(${CMAKE_CURRENT_LIST_DIR}/../../clkit/common/cmake/Clkit.cmake)
