file(GLOB sources CONFIGURE_DEPENDS *.cpp gather/*.cpp rules/*.cpp)
target_sources(clkit_tool PRIVATE ${sources})
if(WIN32)
    target_link_libraries(clkit_tool PRIVATE cfgmgr32)
endif()

# The probe is not made by clkit_add_worker, which would link the loader.
file(GLOB sources CONFIGURE_DEPENDS probe/*.cpp)
add_executable(clkit-doctor-worker ${sources})
clkit_prefer_build_time(clkit-doctor-worker)
target_link_libraries(clkit-doctor-worker PRIVATE clkit_tool ${CMAKE_DL_LIBS})
add_dependencies(clkit clkit-doctor-worker)
set_property(GLOBAL APPEND PROPERTY CLKIT_WORKERS clkit-doctor-worker)

# An old libstdc++ in the way is one of the things to explain, so it must not stop the doctor itself. Our copy stays
# hidden, or drivers would bind to parts of it.
include(CheckLinkerFlag)
set(own_runtime -static-libstdc++ LINKER:--exclude-libs,libstdc++.a)
check_linker_flag(CXX "${own_runtime}" CLKIT_HAS_STATIC_LIBSTDCXX)
if(LINUX AND CLKIT_HAS_STATIC_LIBSTDCXX)
    target_link_options(clkit PRIVATE ${own_runtime})
    target_link_options(clkit-doctor-worker PRIVATE ${own_runtime})
endif()
