# Half of a sample's build is spent on this header, so they all share one precompiled copy.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(clkit_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(clkit_precompiled PRIVATE clkit::harness)
target_precompile_headers(clkit_precompiled PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<clkit/sample.hpp$<ANGLE-R>>")

# Every samples/<topic>/<name> is a sample, so adding one touches only its own folder.
file(GLOB declarations CONFIGURE_DEPENDS */*/CMakeLists.txt)
foreach(declaration ${declarations})
    cmake_path(GET declaration PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
