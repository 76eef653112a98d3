# Every samples/<topic>/<name> is a sample, so adding one touches only its own folder.
file(GLOB declarations CONFIGURE_DEPENDS */*/CMakeLists.txt)
foreach(declaration ${declarations})
    cmake_path(GET declaration PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
