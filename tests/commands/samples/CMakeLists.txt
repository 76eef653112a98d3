clkit_add_script_test(commands/sample_flags flags.sh ${PROJECT_SOURCE_DIR})
clkit_add_script_test(commands/sample_endings endings.sh)
