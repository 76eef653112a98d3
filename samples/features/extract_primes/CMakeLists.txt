include(../../from_root.cmake)
clkit_add_sample(extract_primes
    SUMMARY "List the primes in order: a work-group scan packs them, and the device launches the last step itself"
    SIZES "the largest number to test"
    REQUIRES device_enqueue work_group_collectives
    REPLACES ExtractPrimes)
