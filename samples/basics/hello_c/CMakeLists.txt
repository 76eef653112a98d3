include(../../from_root.cmake)
clkit_add_sample(hello_c
    SUMMARY "The whole host sequence in plain C, with every status checked"
    SOURCES main.c
    REPLACES HelloWorld)
set_source_files_properties(main.c PROPERTIES COMPILE_DEFINITIONS HELLO_WITHOUT_MAIN)
