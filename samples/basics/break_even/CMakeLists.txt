include(../../from_root.cmake)
clkit_add_sample(break_even
    SUMMARY "Why is my GPU slower? Build, transfer and kernel time over sizes, against a loop on the host"
    SIZES "the largest number of elements")
