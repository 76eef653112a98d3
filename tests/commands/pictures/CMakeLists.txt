clkit_add_script_test(commands/pictures pictures.sh ${PROJECT_SOURCE_DIR}/tests/pictures)
clkit_add_script_test(commands/teams teams.sh)
