#!/usr/bin/env bash
# Under each loader, however the program finds it, each call is counted once, or the report says that it cannot be.
# shellcheck source=tests/commands/trace/tracing.sh
source "$(dirname "$0")/tracing.sh"

# check_loader METHOD
check_loader() {
    local whole=".call_count == 13 and .kernels[0].timed == 1 and [.loaders[].method] == [\"$1\"]"
    traced 0 "$whole" careless
    traced 0 "$whole" opens_by_hand "$CLKIT_MOCKS/libcareless_plugin.so"
    expect 0 clkit trace -- careless unset
    says "argument 2 was never set"
    if [[ $1 == layer ]]; then
        traced 0 '.calls == {clGetPlatformIDs: 1}' opens_by_hand
    else
        traced 0 '.status == "not_traced" and (found("no_calls") | not)' opens_by_hand
    fi
    does_not_say "platforms 0"
}

check_loader layer

# ldconfig is linked statically.
traced 0 '.status == "not_traced"' /sbin/ldconfig --version

[[ -d ${CLKIT_LOADERS:-} ]] || exit 77
LD_LIBRARY_PATH=$CLKIT_LOADERS/khronos check_loader layer
LD_LIBRARY_PATH=$CLKIT_LOADERS/cuda check_loader preload
