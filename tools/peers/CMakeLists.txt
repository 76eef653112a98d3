# The peers are measured as the system ships them, so none is downloaded.
# Debian: libclblast-dev libboost-dev libvkfft-dev libclfft-dev
find_library(CLBLAST_LIBRARY clblast REQUIRED)
find_library(CLFFT_LIBRARY clFFT REQUIRED)
find_path(BOOST_COMPUTE_INCLUDE_DIR boost/compute.hpp REQUIRED)
find_path(VKFFT_INCLUDE_DIR vkFFT.h PATH_SUFFIXES VkFFT REQUIRED)

# Each file registers its own workloads.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(peers ${sources})
target_include_directories(peers SYSTEM PRIVATE ${BOOST_COMPUTE_INCLUDE_DIR} ${VKFFT_INCLUDE_DIR})
target_link_libraries(peers PRIVATE clkit::opencl ${CLBLAST_LIBRARY} ${CLFFT_LIBRARY})

get_property(samples GLOBAL PROPERTY CLKIT_SAMPLES)
foreach(sample ${samples})
    target_link_libraries(peers PRIVATE $<TARGET_NAME_IF_EXISTS:${sample}_ladder>)
endforeach()

# VkFFT's header is a code generator, which runs before the clock starts.
set_source_files_properties(vkfft.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
