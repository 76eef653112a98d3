#!/usr/bin/env bash
# Builds everything in build/ and runs the tests:  ci/test.sh [flags for cmake]
# shellcheck source=ci/setup.sh
source "$(dirname "$0")/setup.sh"

require_tools
want_sample_libraries
want_tool_libraries
have jq || wanted+=(jq)
have pgrep || wanted+=(procps)
install_wanted

cmake -S . -B build -DCLKIT_DEVELOPER_TESTS=ON "$@"
cmake --build build
ensure_driver build/bin/vector_add
ctest --test-dir build --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" --output-on-failure
