# Language standards, warnings and output folders.

# GCC 16 is the compiler that we write for. GPU machines tend to have GCC 13, so the code keeps to its library.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    message(FATAL_ERROR "clkit needs GCC 16 (13 is the oldest that works), and this is GCC ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The empty generator expression stops multi-config generators from adding a folder for each configuration.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin$<0:>)

# The devices do the heavy work. -O3 would lengthen the build and buy nothing.
foreach(language C CXX)
    string(REPLACE "-O3" "-O2" CMAKE_${language}_FLAGS_RELEASE "${CMAKE_${language}_FLAGS_RELEASE}")
endforeach()

if(MSVC)
    add_compile_options(/W4 /utf-8 /permissive- /bigobj)
else()
    # Designated initializers leave fields at their defaults on purpose. Host references must round as written.
    add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
endif()
if(CLKIT_STATIC_RUNTIME AND MINGW)
    add_link_options(-static)
elseif(CLKIT_STATIC_RUNTIME)
    # Exported, our copy would take the place of the one that a driver was built for.
    add_link_options(-static-libstdc++ -static-libgcc LINKER:--exclude-libs,libstdc++.a:libgcc_eh.a,--gc-sections)
    add_compile_options(-ffunction-sections -fdata-sections)
endif()
if(WIN32)
    # The Khronos loader, which is in C, needs all of <windows.h>.
    add_compile_definitions(NOMINMAX $<$<COMPILE_LANGUAGE:CXX>:WIN32_LEAN_AND_MEAN>
                            _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
endif()

# For code that only parses and reports: it compiles in about half the time, and is never what a user waits for.
function(clkit_prefer_build_time target)
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-Og>)
endfunction()
