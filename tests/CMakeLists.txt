clkit_need(catch2)

# Catch2 2.13 and 3 alike, behind "catch.hpp".
add_library(clkit_catch INTERFACE)
target_include_directories(clkit_catch INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(clkit_catch INTERFACE Catch2::Catch2WithMain)

# The installation check. `ctest -- --device gpu` passes the flag on to each of these.
add_test(NAME doctor COMMAND clkit doctor)
set_tests_properties(doctor PROPERTIES LABELS doctor TIMEOUT 120 COST 1000)  # first, under -j too
get_property(samples GLOBAL PROPERTY CLKIT_SAMPLES)
foreach(sample ${samples})
    get_target_property(declaration ${sample} CLKIT_DECLARATION)
    string(JSON topic GET "${declaration}" topic)
    string(JSON required GET "${declaration}" requires)
    string(REGEX MATCHALL "[a-z0-9_]+" required "${required}")
    add_test(NAME sample/${sample} COMMAND clkit run ${sample})
    set_tests_properties(sample/${sample} PROPERTIES LABELS "sample;${topic};${required}" SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()

add_subdirectory(smoke)
add_subdirectory(unit)

if(CLKIT_DEVELOPER_TESTS)
    # clkit_add_script_test(NAME SCRIPT [ARG...]) runs a bash script that sources tests/testing.sh.
    # One that looks for other drivers in CLKIT_RUNTIMES gets the label `runtimes`: ci/jobs/runtimes.sh provides them.
    function(clkit_add_script_test name script)
        cmake_path(ABSOLUTE_PATH script)
        add_test(NAME ${name} COMMAND bash ${script} ${ARGN})
        set_tests_properties(${name} PROPERTIES LABELS developer SKIP_RETURN_CODE 77 TIMEOUT 900
            ENVIRONMENT "CLKIT_BIN=${PROJECT_BINARY_DIR}/bin;CLKIT_MOCKS=${PROJECT_BINARY_DIR}/mocks")
        file(STRINGS ${script} uses_runtimes REGEX CLKIT_RUNTIMES)
        if(uses_runtimes)
            set_property(TEST ${name} APPEND PROPERTY LABELS runtimes)
        endif()
    endfunction()

    # Layers and mock drivers.
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/mocks)

    file(GLOB suites CONFIGURE_DEPENDS faults/*/CMakeLists.txt commands/*/CMakeLists.txt)
    foreach(suite ${suites})
        cmake_path(GET suite PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
    add_subdirectory(package)
endif()
