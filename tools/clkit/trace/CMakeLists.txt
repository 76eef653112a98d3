target_sources(clkit_tool PRIVATE command.cpp)
if(NOT LINUX)
    return()
endif()
target_sources(clkit_tool PRIVATE program.cpp report.cpp summary.cpp)

# It goes into other people's programs. So it needs only the C library, which linking it as C with no undefined symbol
# enforces, and it exports only OpenCL's own names.
set(CMAKE_CXX_IMPLICIT_LINK_LIBRARIES "")
add_library(clkit-trace MODULE library/causes.cpp library/driver.cpp library/entry_points.cpp library/launches.cpp
                               library/recorder.cpp)
set_target_properties(clkit-trace PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
                      LINKER_LANGUAGE C CXX_VISIBILITY_PRESET hidden
                      LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/library/exports.map)
target_include_directories(clkit-trace PRIVATE ..)
target_compile_options(clkit-trace PRIVATE -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-sanitize=all
                                           -U_GLIBCXX_ASSERTIONS -D_GLIBCXX_NO_ASSERTIONS)
target_link_options(clkit-trace PRIVATE -fno-sanitize=all LINKER:--no-undefined,--as-needed,-z,nodelete
                                        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/library/exports.map)
find_package(Threads REQUIRED)
target_link_libraries(clkit-trace PRIVATE OpenCL::Headers ${CMAKE_DL_LIBS} Threads::Threads)
add_dependencies(clkit clkit-trace)
set_property(GLOBAL APPEND PROPERTY CLKIT_WORKERS clkit-trace)
