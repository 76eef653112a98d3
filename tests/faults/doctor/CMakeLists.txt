add_library(mock_calls OBJECT mock_driver.cpp)
set_target_properties(mock_calls PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(mock_calls PUBLIC CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(mock_calls PUBLIC OpenCL::Headers ${CMAKE_DL_LIBS})

# A library that a driver needs, and an older release of it.
foreach(release old new)
    add_library(mock_helper_${release} SHARED mock_helper.cpp)
    file(CONFIGURE OUTPUT ${release}.map CONTENT "HELPER_${release} { global: *; };\n")
    set_target_properties(mock_helper_${release} PROPERTIES NO_SONAME ON)
    target_link_options(mock_helper_${release} PRIVATE LINKER:-soname,libmock_helper.so.1
                        LINKER:--version-script,${CMAKE_CURRENT_BINARY_DIR}/${release}.map)
endforeach()

add_library(mock_driver MODULE)
add_library(mock_loader MODULE mock_loader.cpp)
add_library(mock_dependant MODULE mock_dependant.cpp)
add_library(mock_unresolved MODULE mock_dependant.cpp)
foreach(mock mock_driver mock_loader mock_dependant mock_unresolved)
    target_link_libraries(${mock} PRIVATE mock_calls)
    target_link_options(${mock} PRIVATE LINKER:-Bsymbolic LINKER:-z,lazy)
endforeach()
target_link_libraries(mock_dependant PRIVATE mock_helper_new)
set_target_properties(mock_dependant PROPERTIES SKIP_BUILD_RPATH ON)

# Without -Bsymbolic, its table of calls leads back into the loader.
add_library(mock_interposed MODULE)
target_link_libraries(mock_interposed PRIVATE mock_calls)

foreach(loader system khronos cuda)
    foreach(suite registrations drivers loaders hangs)
        clkit_add_script_test(faults/doctor/${suite}/${loader} ${suite}.sh ${loader})
    endforeach()
endforeach()
foreach(suite machines command runtimes)
    clkit_add_script_test(faults/doctor/${suite} ${suite}.sh system)
endforeach()
