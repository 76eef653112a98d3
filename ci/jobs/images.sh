#!/usr/bin/env bash
# Builds the three images with buildah, from a base made here, and runs each as a stranger. Needs root.
# shellcheck source=ci/jobs/job.sh
source "$(dirname "$0")/job.sh"

install_packages buildah
buildah() { command buildah --root "$work/containers" --storage-driver vfs "$@"; }
export BUILDAH_ISOLATION=chroot

# image_of NAME FOLDER
image_of() {
    local container
    container=$(buildah from scratch)
    buildah add --quiet "$container" "$2" / >/dev/null
    buildah commit --quiet --rm "$container" "$1" >/dev/null
}
bare_root "$work/bookworm" bookworm
# A network may have certificate authorities of its own.
mkdir -p "$work/bookworm/usr/local/share/ca-certificates" "$work/micromamba/bin"
cp -r /usr/local/share/ca-certificates/. "$work/bookworm/usr/local/share/ca-certificates"
cp "$(command -v micromamba)" "$work/micromamba/bin/"
image_of base "$work/bookworm"
image_of micromamba "$work/micromamba"

# Each target is built on the one before, so that clkit is compiled once.
from=()
for target in build check ci matrix; do
    buildah bud --pull-never --build-arg BASE=localhost/base --build-arg MICROMAMBA=localhost/micromamba "${from[@]}" \
        --target "$target" --tag "clkit-$target" --file docker/Dockerfile .
    from=(--build-arg BUILD=localhost/clkit-build)
done

buildah rm --all >/dev/null
run_in() { buildah run --user 12345:12345 "$1" -- "${@:2}"; }
container=$(buildah from localhost/clkit-check)
run_in "$container" clkit doctor --json | jq -e 'all(.findings[]; .severity == "note")'
try_installation run_in "$container" clkit

container=$(buildah from localhost/clkit-ci)
run_in "$container" sh -ec 'cd /tmp && clkit new project && cd project && cmake -B build && cmake --build build -j 2 && ctest --test-dir build --no-tests=error'

container=$(buildah from localhost/clkit-matrix)
for runtime in pocl rusticl oclgrind; do run_in "$container" with-runtime $runtime clkit run vector_add -x 1000; done
buildah rm --all >/dev/null
