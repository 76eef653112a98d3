# clkit_embed(TARGET OWNER FILE...) embeds files in TARGET. Its sources include "kernels.hpp", where `add.cl` is the
# clkit::Source `kernels::add`. OWNER tells one sample's naive.cl from another's.
function(clkit_embed target owner)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated/${target})
    set(definitions "")
    foreach(file ${ARGN})
        cmake_path(ABSOLUTE_PATH file NORMALIZE)
        cmake_path(GET file FILENAME file_name)
        cmake_path(GET file STEM stem)
        cmake_path(IS_PREFIX CLKIT_SHARED_KERNELS ${file} NORMALIZE is_shared)
        set(file_owner ${owner})
        if(is_shared)
            set(file_owner common)
        endif()
        add_custom_command(OUTPUT ${folder}/${file_name}.inc DEPENDS ${file} VERBATIM CODEGEN
                           COMMAND ${CMAKE_COMMAND} -E bin2c --trailing-comma ${file} ${folder}/${file_name}.inc
                           COMMENT "Embedding ${owner}/${file_name}")
        target_sources(${target} PRIVATE ${folder}/${file_name}.inc)
        string(APPEND definitions
               "constexpr unsigned char ${stem}_bytes[] = {\n#include \"${file_name}.inc\"\n0};\n"
               "constexpr clkit::Source ${stem}{\"${file_owner}\", \"${file_name}\", ${stem}_bytes, sizeof ${stem}_bytes - 1};\n")
    endforeach()
    file(CONFIGURE OUTPUT ${folder}/kernels.hpp @ONLY CONTENT
         "#pragma once\n#include <clkit/source.hpp>\nnamespace kernels {\n@definitions@}\n")
    target_include_directories(${target} PRIVATE ${folder})
endfunction()

cmake_path(SET CLKIT_SHARED_KERNELS NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../kernels)
