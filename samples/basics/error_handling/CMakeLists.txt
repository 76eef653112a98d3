include(../../from_root.cmake)
clkit_add_sample(error_handling
    SUMMARY "Provoke the errors that everyone meets (-5, -11, -30, -52, -54), safely, and see what each means")
