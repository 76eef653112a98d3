target_sources(clkit_tool PRIVATE command.cpp project.cpp)

# How a build tree finds its sources. An installed tree has copies, and no program holds a path of this machine.
file(WRITE ${PROJECT_BINARY_DIR}/clkit-sources.txt "${PROJECT_SOURCE_DIR}")
