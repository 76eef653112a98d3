include(../../from_root.cmake)
clkit_add_sample(asian_option
    SUMMARY "Price Asian options by Monte Carlo: random paths, a reduction, and work divided among devices"
    SIZES "the number of options" "the paths for each, from 256 to 4M (default: 1024)"
    OUTPUT "write as text each option's price, on the arithmetic mean and then on the geometric"
    VARIANTS one_device all_devices
    DEFAULT_VARIANT one_device
    DOUBLE
    SHARED_KERNELS random
    REPLACES MonteCarloAsian "MonteCarloAsianDP --type double" "MonteCarloAsianMultiGPU --variant all_devices")
