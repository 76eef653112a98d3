# Each sample includes this, so that `cmake` in the sample's own folder says what to type.
if(NOT COMMAND clkit_add_sample)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
    message(FATAL_ERROR "Samples are built from the top of clkit:\n"
                        "  cd \"${root}\"\n"
                        "  cmake -S . -B build && cmake --build build --target ${name} && build/bin/${name}\n"
                        "For a project of your own that starts from this sample:\n"
                        "  clkit new my_project --from ${name}\n")
endif()
