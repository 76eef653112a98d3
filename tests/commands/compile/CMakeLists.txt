add_library(moody_compiler MODULE moody_compiler.cpp)
target_include_directories(moody_compiler PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(moody_compiler PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(moody_compiler PRIVATE OpenCL::Headers)

clkit_add_script_test(commands/compile/files files.sh)
clkit_add_script_test(commands/compile/faults faults.sh)
clkit_add_script_test(commands/compile/runtimes runtimes.sh)
