#!/usr/bin/env bash
# Builds and runs one sample:  ci/quickstart.sh [SAMPLE] [its flags]
caller_folder=$PWD
# shellcheck source=ci/setup.sh
source "$(dirname "$0")/setup.sh"

sample=vector_add
if [[ $# -gt 0 && $1 != -* ]]; then
    sample=$(basename "$1" | tr '[:upper:]-' '[:lower:]_')
    shift
fi
folders=(samples/*/"$sample")
[[ -d ${folders[0]} ]] || die "there is no sample '$sample'. docs/samples.md lists them, and docs/app-sdk.md the APP SDK's names."

require_tools
want_sample_libraries
install_wanted

build=$PWD/build-quickstart
cmake -S . -B "$build" --log-level=WARNING -DCLKIT_TOOLS=OFF -DBUILD_TESTING=OFF -DCLKIT_UNITY_BUILD=ON \
    -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
cmake --build "$build" --target vector_add "$sample"
ensure_driver "$build/bin/vector_add"
echo
cd "$caller_folder"
exec "$build/bin/$sample" "$@"
