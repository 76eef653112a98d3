#!/usr/bin/env bash
# The checks notice errors far smaller than those of the faulty drivers.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

ladders=$1

# fails_with SED_SCRIPT SAMPLE FLAG...: the naive rung passes, and fails once its kernel is edited.
fails_with() {
    local edit=$1 sample=$2
    shift 2
    cp -r "$ladders/$sample/." "$scratch"
    expect 0 "$sample" --variant naive -i 1 --kernel-dir "$scratch" "$@"
    sed "$edit" "$ladders/$sample/naive.cl" >"$scratch/naive.cl"
    expect 1 "$sample" --variant naive -i 1 --kernel-dir "$scratch" "$@"
    says "are wrong"
}

for type in float double; do
    one_ulp='s/= sum;/= row == 17 \&\& column == 5 ? nextafter(sum, (REAL)INFINITY) : sum;/'
    fails_with "$one_ulp" matmul -x 32 -y 4096 -z 32 --type $type
    says "1 of 32 rows are wrong. The first is row 17"
    says "[5] expected"
done

# Operands cut to the 11 bits of TF32, and doubles cut to floats.
fails_with 's/a\[row \* k + i\]/as_float(as_uint(&) \& 0xFFFFE000)/' matmul -x 32 -y 4096
fails_with 's/b\[i \* n + column\]/(float)&/' matmul -x 32 -y 4096 --type double

fails_with 's/i < columns;/i < columns - 1;/' matvec -x 8 -y 16384
fails_with 's/uint j = 0;/uint j = 1;/' nbody -x 2048
fails_with 's/k, sum)/k, sum * 1.000002f)/' fft -y 4
