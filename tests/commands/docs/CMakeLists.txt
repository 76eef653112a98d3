clkit_add_script_test(docs/pages pages.sh ${PROJECT_SOURCE_DIR})
clkit_add_script_test(docs/app_sdk_names app_sdk_names.sh)
