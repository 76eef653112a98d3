#!/usr/bin/env bash
# Installs conda-forge's GCC as PREFIX/wrappers/{cc,c++,gcc,g++}, set up to use Debian's headers and libraries:
#   ci/install-gcc.sh PREFIX VERSION [more packages]
set -euo pipefail
prefix=$1 version=$2
shift 2

micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    "gxx_impl_linux-64=$version" "$@"
mkdir -p "$prefix/wrappers"
multiarch=x86_64-linux-gnu
for name in cc c++ gcc g++; do
    cat >"$prefix/wrappers/$name" <<END
#!/bin/sh
exec "$prefix/bin/x86_64-conda-linux-gnu-$name" --sysroot=/ -idirafter /usr/include/$multiarch \\
    -B/usr/lib/$multiarch "\$@" -L/usr/lib/$multiarch -Wl,-rpath-link,/usr/lib/$multiarch
END
    chmod +x "$prefix/wrappers/$name"
done
