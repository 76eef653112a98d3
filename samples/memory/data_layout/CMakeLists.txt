include(../../from_root.cmake)
clkit_add_sample(data_layout
    SUMMARY "An array of structs against a struct of arrays, for a kernel that needs only some of the fields"
    SIZES "the number of particles"
    VARIANTS aos soa
    REPLACES SoAversusAoS)
