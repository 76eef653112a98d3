include(../../from_root.cmake)
clkit_add_sample(older_opencl
    SUMMARY "One program for OpenCL 1.1, 1.2, 2.0 and 3.0: choose host calls at run time, and built-ins at build time"
    SIZES "the number of elements"
    VARIANTS 1.1 1.2 2.0 3.0)
