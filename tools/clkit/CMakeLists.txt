clkit_need(libuv)

# Everything but main(), so that the unit tests can link it. It must never link the OpenCL loader.
add_library(clkit_tool STATIC)
clkit_prefer_build_time(clkit_tool)
target_include_directories(clkit_tool PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(clkit_tool PUBLIC clkit::base nlohmann_json::nlohmann_json libuv::libuv)
target_precompile_headers(clkit_tool PRIVATE <clkit/errors.hpp> <clkit/json.hpp> <clkit/text.hpp>)

add_executable(clkit main.cpp)
clkit_prefer_build_time(clkit)
target_link_libraries(clkit PRIVATE clkit_tool)

# clkit_add_worker(NAME SOURCE...) builds clkit-NAME-worker: a program that calls drivers on the command's behalf.
function(clkit_add_worker name)
    set(target clkit-${name}-worker)
    add_executable(${target} ${ARGN})
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    target_link_libraries(${target} PRIVATE clkit::opencl nlohmann_json::nlohmann_json)
    add_dependencies(clkit ${target})
    set_property(GLOBAL APPEND PROPERTY CLKIT_WORKERS ${target})
endfunction()

# Each folder adds its own sources and workers.
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part ${parts})
    cmake_path(GET part PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
