include(../../from_root.cmake)
clkit_add_sample(black_scholes
    SUMMARY "Price European options by the Black-Scholes formula: math built-ins, on scalars and on vectors"
    SIZES "the number of options"
    OUTPUT "write the prices as text: the calls, and then the puts"
    VARIANTS scalar vector
    DOUBLE
    REPLACES BlackScholes "BlackScholesDP --type double")
