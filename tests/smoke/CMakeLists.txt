# One CTest test for each area, through `clkit check`, which survives a driver's crash.
discover_tests(COMMAND clkit check DISCOVERY_ARGS --areas DISCOVERY_MATCH "^([a-z0-9_]+)$"
               TEST_NAME "check/\\1" TEST_ARGS --filter "\\1"
               TEST_PROPERTIES LABELS check SKIP_REGULAR_EXPRESSION "Nothing was run" TIMEOUT 1800)

# The same checks in one process, for a debugger.
add_executable(clkit-smoke-tests smoke.cpp)
clkit_prefer_build_time(clkit-smoke-tests)
target_link_libraries(clkit-smoke-tests PRIVATE clkit::checks clkit_catch)
if(CLKIT_DEVELOPER_TESTS)
    add_test(NAME smoke COMMAND clkit-smoke-tests -c basics)
    set_tests_properties(smoke PROPERTIES LABELS developer)
endif()
