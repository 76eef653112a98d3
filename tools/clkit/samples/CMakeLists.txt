# The samples' declarations, as the initializer of an array of strings.
get_property(samples GLOBAL PROPERTY CLKIT_SAMPLES)
set(declarations "")
foreach(sample ${samples})
    get_target_property(json ${sample} CLKIT_DECLARATION)
    string(APPEND declarations "R\"json(${json})json\",\n")
endforeach()
file(CONFIGURE OUTPUT generated/declarations.inc CONTENT "@declarations@" @ONLY)

target_sources(clkit_tool PRIVATE catalogue.cpp list_command.cpp run_command.cpp)
set_source_files_properties(catalogue.cpp TARGET_DIRECTORY clkit_tool
                            PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
