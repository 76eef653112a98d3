clkit_add_script_test(commands/math_ladders/shapes shapes.sh)
clkit_add_script_test(commands/math_ladders/small_errors small_errors.sh ${PROJECT_SOURCE_DIR}/samples/ladders)
clkit_add_script_test(commands/math_ladders/oclgrind oclgrind.sh)
