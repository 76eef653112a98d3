# clkit_add_sample(NAME SUMMARY text ...) declares the sample in the current folder, from its main.cpp and .cl files.
# --help, `clkit list`, the CTest labels and the catalogue all come from this one call.
#
#   REQUIRES feature...       names from <clkit/features.hpp>; without them the sample exits 77
#   REPLACES "Old [flags]"... APP SDK names, each with the flags that it implies
#   SIZES text...             what -x, -y and -z mean, in that order; a size that is not declared is refused
#   OPTIONS "n,name: text"... the sample's own flags, each of which takes a value
#   VARIANTS name...          the choices of --variant; all run unless there is a DEFAULT_VARIANT
#   INPUT text, OUTPUT text   what --input reads, and what --output writes if not the verified values
#   SOURCES file...           host code beside main.cpp
#   SHARED_KERNELS stem...    files of common/kernels to embed too
#   LINK target...            more libraries, such as scan_ladder
#   DOUBLE                    --type float|double is offered
#   LADDER                    NAME.cpp and the kernels form the library NAME_ladder, and VARIANTS are its rungs
#   NO_KERNEL                 the sample runs no kernel
#   UNLISTED                  neither listed nor tested: exercises and their solutions

# Features that cannot be reached through the OpenCL 1.2 API.
set(CLKIT_FEATURES_OF_API_2 opencl_2 svm svm_fine svm_system svm_atomics pipes device_enqueue spirv command_buffer)

function(clkit_json_array result)
    set(items "")
    foreach(item IN LISTS ARGN)
        string(JSON item STRING_ENCODE "${item}")
        list(APPEND items "${item}")
    endforeach()
    list(JOIN items "," items)
    set(${result} "[${items}]" PARENT_SCOPE)
endfunction()

# Turns the parsed arguments of clkit_add_sample into the JSON that clkit::Declaration reads.
function(clkit_declaration_json result)
    cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE arg_PATH)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH parent)
    cmake_path(GET parent FILENAME arg_TOPIC)
    set(json "{}")
    foreach(key name topic path summary default_variant input output)
        string(TOUPPER ${key} argument)
        string(JSON value STRING_ENCODE "${arg_${argument}}")
        string(JSON json SET "${json}" ${key} "${value}")
    endforeach()
    foreach(key requires replaces sizes options variants)
        string(TOUPPER ${key} argument)
        clkit_json_array(value ${arg_${argument}})
        string(JSON json SET "${json}" ${key} "${value}")
    endforeach()
    foreach(key double ladder no_kernel)
        string(TOUPPER ${key} argument)
        string(TOLOWER ${arg_${argument}} value)
        string(JSON json SET "${json}" ${key} ${value})
    endforeach()
    set(${result} "${json}" PARENT_SCOPE)
endfunction()

function(clkit_add_sample arg_NAME)
    cmake_parse_arguments(PARSE_ARGV 1 arg "DOUBLE;LADDER;NO_KERNEL;UNLISTED" "SUMMARY;DEFAULT_VARIANT;INPUT;OUTPUT"
                          "REQUIRES;REPLACES;SIZES;OPTIONS;VARIANTS;SOURCES;SHARED_KERNELS;LINK")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_SUMMARY)
        message(FATAL_ERROR "clkit_add_sample(${arg_NAME}) needs a SUMMARY, and does not know: ${arg_UNPARSED_ARGUMENTS}")
    endif()

    clkit_declaration_json(json)
    set(declaration ${CMAKE_CURRENT_BINARY_DIR}/generated/${arg_NAME}_declaration.cpp)
    file(CONFIGURE OUTPUT ${declaration} @ONLY CONTENT
         "namespace clkit { const char* declaration_json() { return R\"json(@json@)json\"; } }\n")
    add_executable(${arg_NAME} ${declaration})

    set(sources main.cpp ${arg_SOURCES})
    foreach(feature ${arg_REQUIRES})
        if(CLKIT_OPENCL_API LESS 200 AND feature IN_LIST CLKIT_FEATURES_OF_API_2)
            set(sources "")
            target_link_libraries(${arg_NAME} PRIVATE clkit::beyond_api)
        endif()
    endforeach()
    target_sources(${arg_NAME} PRIVATE ${sources})
    if(TARGET clkit_precompiled AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        target_precompile_headers(${arg_NAME} REUSE_FROM clkit_precompiled)
        set_source_files_properties(${declaration} ${arg_SOURCES} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()

    file(GLOB kernel_files CONFIGURE_DEPENDS *.cl)
    list(TRANSFORM arg_SHARED_KERNELS REPLACE "(.+)" "${CLKIT_SHARED_KERNELS}/\\1.cl")
    if(arg_LADDER)
        add_library(${arg_NAME}_ladder STATIC ${arg_NAME}.cpp)
        target_include_directories(${arg_NAME}_ladder PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
        target_link_libraries(${arg_NAME}_ladder PUBLIC clkit::opencl ${arg_LINK})
        clkit_embed(${arg_NAME}_ladder ${arg_NAME} ${kernel_files} ${arg_SHARED_KERNELS})
        target_link_libraries(${arg_NAME} PRIVATE ${arg_NAME}_ladder)
    elseif(kernel_files OR arg_SHARED_KERNELS)
        clkit_embed(${arg_NAME} ${arg_NAME} ${kernel_files} ${arg_SHARED_KERNELS})
    endif()
    target_link_libraries(${arg_NAME} PRIVATE clkit::harness ${arg_LINK})

    if(NOT arg_UNLISTED)
        set_property(GLOBAL APPEND PROPERTY CLKIT_SAMPLES ${arg_NAME})
        set_target_properties(${arg_NAME} PROPERTIES CLKIT_DECLARATION "${json}")
    endif()
endfunction()
