clkit_add_script_test(commands/exercises marking.sh ${PROJECT_SOURCE_DIR}/exercises)
