clkit_add_script_test(commands/bench bench.sh)
clkit_add_script_test(commands/load load.sh)

add_library(failing_later MODULE failing_later.cpp)
target_include_directories(failing_later PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(failing_later PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(failing_later PRIVATE OpenCL::Headers)
