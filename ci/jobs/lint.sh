#!/usr/bin/env bash
# Formatting, clang-tidy, shellcheck and actionlint.
# shellcheck source=ci/jobs/job.sh
source "$(dirname "$0")/job.sh"

install_packages git clang-format-22 clang-tidy-22 shellcheck libclblast-dev libclfft-dev libvkfft-dev libboost-dev libglfw3-dev
conda_prefix actionlint actionlint

git ls-files -z '*.c' '*.h' '*.cpp' '*.hpp' '*.cl' | xargs -0 clang-format-22 --dry-run --Werror
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources
"$work/conda/actionlint/bin/actionlint" .github/workflows/*.yml docker/examples/github-actions.yml

# Every optional part is on, so that every file has a compile command. Only the generated headers are built.
cmake -S . -B "$build" -G Ninja -DCLKIT_DEVELOPER_TESTS=ON -DCLKIT_PEERS=ON -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON >/dev/null
cmake --build "$build" --target codegen >/dev/null
git ls-files -z '*.cpp' | xargs -0 -n 4 -P "$CMAKE_BUILD_PARALLEL_LEVEL" clang-tidy-22 -p "$build" --quiet
# Each C file stands alone. Those that users compile keep to NULL, which any C compiler knows.
git ls-files -z '*.c' | xargs -0 -I '{}' clang-tidy-22 --quiet --checks=-modernize-use-nullptr '{}' -- -std=c23
