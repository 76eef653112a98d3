clkit_add_script_test(commands/new projects.sh ${CMAKE_COMMAND} ${CMAKE_CTEST_COMMAND})
