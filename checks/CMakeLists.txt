# An object library, because nothing refers to the areas: each registers itself.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(clkit_checks OBJECT ${sources})
add_library(clkit::checks ALIAS clkit_checks)
clkit_prefer_build_time(clkit_checks)
target_include_directories(clkit_checks PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(clkit_checks PUBLIC clkit::opencl)
target_precompile_headers(clkit_checks PRIVATE check.hpp)

# Only kernel_files.cpp sees the kernels, so editing one recompiles little. Their names must differ across folders.
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS *.cl)
clkit_embed(clkit_checks checks ${kernel_files})
list(TRANSFORM kernel_files REPLACE ".*/([^/]+)\\.cl$" "kernels::\\1")
list(JOIN kernel_files "," kernel_files)
set_source_files_properties(kernel_files.cpp PROPERTIES COMPILE_DEFINITIONS "CLKIT_KERNEL_FILES=${kernel_files}")
