file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(clkit-unit-tests ${sources})
target_link_libraries(clkit-unit-tests PRIVATE clkit_tool clkit_picture_files clkit_catch)
target_compile_definitions(clkit-unit-tests PRIVATE CLKIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(clkit-unit-tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

# `ctest -- --device gpu` appends its flags to every test, and Catch2 would refuse them. A script ignores them.
file(GENERATE OUTPUT run-$<CONFIG>.cmake CONTENT
     "execute_process(COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} \"$<TARGET_FILE:clkit-unit-tests>\" COMMAND_ERROR_IS_FATAL ANY)\n")
add_test(NAME unit COMMAND ${CMAKE_COMMAND} -P run-$<CONFIG>.cmake --)
set_tests_properties(unit PROPERTIES LABELS unit TIMEOUT 120)
