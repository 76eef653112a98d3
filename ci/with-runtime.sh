#!/usr/bin/env bash
# Runs a command with one OpenCL runtime and no other:  with-runtime NAME COMMAND [ARG...]
# CLKIT_RUNTIMES is a folder that has, for each runtime, a folder with its .icd file.
set -euo pipefail

runtimes=${CLKIT_RUNTIMES:-/etc/OpenCL/runtimes}
name=${1:-}
name=${name,,}
if [[ $# -lt 2 || ! -d $runtimes/$name ]]; then
    echo "Usage: with-runtime NAME COMMAND [ARG...], where NAME is one of: $(cd "$runtimes" && echo *)" >&2
    exit 2
fi
shift

# Mesa's platforms have no device until they are told to offer the CPU.
[[ $name != rusticl ]] || export RUSTICL_ENABLE=llvmpipe
[[ $name != clover ]] || export LP_CL=1
unset OCL_ICD_FILENAMES
# CUDA's loader needs the last slash.
OCL_ICD_VENDORS=$runtimes/$name/ exec "$@"
