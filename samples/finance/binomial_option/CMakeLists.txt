include(../../from_root.cmake)
clkit_add_sample(binomial_option
    SUMMARY "Price options on a binomial tree: local memory, barriers, and work divided among devices"
    SIZES "the number of options" "the steps of the tree, up to 1000 (default: 200)"
    VARIANTS one_device all_devices
    DEFAULT_VARIANT one_device
    REPLACES BinomialOption "BinomialOptionMultiGPU --variant all_devices")
