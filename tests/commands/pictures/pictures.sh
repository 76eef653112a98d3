#!/usr/bin/env bash
# Pictures into and out of samples.
# shellcheck source=tests/testing.sh
source "$(dirname "$0")/../../testing.sh"

pictures=$1
cd "$scratch"

# The same pixels give the same file, however they were saved, and what a sample writes can be read again.
expect 0 sobel --input "$pictures/rgb.png" --output edges.png
for name in palette.png interlaced_16_bits.png rgb.bmp top_down.bmp; do
    expect 0 sobel --input "$pictures/$name" --output same.png
    cmp edges.png same.png || fail "$name gives another picture than rgb.png"
done
for name in "$pictures"/{alpha.png,grey.png,progressive.jpg} edges.png; do expect 0 sobel --input "$name"; done

# A refusal names its cause, and leaves --output as it was.
refused() {
    local cause=$1
    shift
    expect 2 sobel --output same.png "$@"
    says "$cause"
    cmp edges.png same.png || fail "a refused run changed its --output"
}
head -c 100 "$pictures/rgb.bmp" >short.bmp
echo "not a picture" >text.png
refused "short.bmp is cut short" --input short.bmp
refused "text.png is not a PNG" --input text.png
refused "cannot read" --input .
refused "cannot go with --input" --input edges.png -x 5
refused "the limit is 67108864 pixels" -x 8193

expect 2 sobel --output edges.JPG
says "writes PNG"
[[ ! -e edges.JPG ]] || fail "a PNG was written under a JPEG's name"

expect 0 ripples -x 8 --frames 3 --output moving.png
[[ $(grep -ao fdAT moving.png | wc -l) == 3 ]] || fail "the animation has not three frames"
expect 0 ripples -x 8 --frames 3 --output "frame-%d.png"
[[ $(echo frame-*) == "frame-0001.png frame-0002.png frame-0003.png" ]] || fail "the frames are $(echo frame-*)"
! cmp -s frame-0001.png frame-0002.png || fail "nothing moves between frames"
