add_subdirectory(clkit)
