include(../../from_root.cmake)
clkit_add_sample(barriers
    SUMMARY "Two data races beside their cures, a barrier and an atomic, and how Oclgrind tells them apart"
    SIZES "the number of work-groups")
