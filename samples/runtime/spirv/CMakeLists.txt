include(../../from_root.cmake)
clkit_add_sample(spirv
    SUMMARY "Transpose a matrix with a kernel that was compiled ahead of time to SPIR-V"
    SIZES "the width" "the height (default: the width)"
    REQUIRES spirv
    REPLACES SimpleSPIR)
clkit_embed(spirv spirv transpose32.spv transpose64.spv)
