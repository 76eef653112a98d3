clkit_need(opencl fmt cxxopts json)
find_package(Threads REQUIRED)

function(clkit_add_library name)
    file(GLOB sources CONFIGURE_DEPENDS src/${name}/*.cpp)
    add_library(clkit_${name} STATIC ${sources})
    add_library(clkit::${name} ALIAS clkit_${name})
    set_target_properties(clkit_${name} PROPERTIES UNITY_BUILD ${CLKIT_UNITY_BUILD})
    target_link_libraries(clkit_${name} PRIVATE nlohmann_json::nlohmann_json)
endfunction()

# Everything that needs no driver. The clkit command links only this, so that it starts without a loader.
clkit_add_library(base)
clkit_prefer_build_time(clkit_base)
target_include_directories(clkit_base PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(clkit_base PUBLIC cxx_std_23)
target_compile_definitions(clkit_base PRIVATE CLKIT_VERSION="${CLKIT_VERSION}"
                           PUBLIC CL_TARGET_OPENCL_VERSION=${CLKIT_OPENCL_API})
target_link_libraries(clkit_base PUBLIC fmt::fmt OpenCL::Headers Threads::Threads PRIVATE cxxopts::cxxopts)
if(LINUX AND CMAKE_SIZEOF_VOID_P EQUAL 4)
    target_link_libraries(clkit_base PUBLIC atomic)  # for 64-bit atomics in shared memory
endif()

# Devices, programs and guarded buffers: for ladders and workers.
clkit_add_library(opencl)
clkit_prefer_build_time(clkit_opencl)
# A minimum of 110 makes the bindings choose their calls by the platform's version, at run time.
target_compile_definitions(clkit_opencl PUBLIC CL_HPP_ENABLE_EXCEPTIONS
                           CL_HPP_TARGET_OPENCL_VERSION=${CLKIT_OPENCL_API} CL_HPP_MINIMUM_OPENCL_VERSION=110)
target_link_libraries(clkit_opencl PUBLIC clkit::base OpenCL::HeadersCpp OpenCL::OpenCL)

# A sample's main function.
clkit_add_library(harness)
clkit_prefer_build_time(clkit_harness)
target_link_libraries(clkit_harness PUBLIC clkit::opencl)

# Pictures, for the samples that link them. Painting and files need no driver, so the unit tests link that part.
# `clkit new` leaves them out of a project that has no use for them.
if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/src/pictures)
    clkit_need(stb)
    add_library(clkit_picture_files STATIC src/pictures/colours.cpp src/pictures/landscape.cpp src/pictures/plot.cpp
                src/pictures/reading.cpp src/pictures/writing.cpp)
    target_link_libraries(clkit_picture_files PUBLIC clkit::base PRIVATE stb::stb)
    add_library(clkit_pictures STATIC src/pictures/filters.cpp src/pictures/images.cpp src/pictures/sample_pictures.cpp)
    add_library(clkit::pictures ALIAS clkit_pictures)
    clkit_prefer_build_time(clkit_pictures)
    # Users would wait for this reference if its loops were not vectorized.
    set_source_files_properties(src/pictures/filters.cpp PROPERTIES
                                COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O3>)
    target_link_libraries(clkit_pictures PUBLIC clkit_picture_files clkit::harness)
endif()

# Takes the place of a sample's own code where CLKIT_OPENCL_API rules that out.
if(CLKIT_OPENCL_API LESS 200)
    add_library(clkit_beyond_api OBJECT src/beyond_api.cpp)
    add_library(clkit::beyond_api ALIAS clkit_beyond_api)
    target_link_libraries(clkit_beyond_api PRIVATE clkit::harness)
endif()
