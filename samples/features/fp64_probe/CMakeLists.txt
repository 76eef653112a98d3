include(../../from_root.cmake)
clkit_add_sample(fp64_probe
    SUMMARY "Is double advertised, does it compile, and does it really carry 53 bits?"
    SIZES "how many pairs of numbers to try"
    REQUIRES fp64)
