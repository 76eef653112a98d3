add_subdirectory(clkit)
if(CLKIT_PEERS)
    add_subdirectory(peers)
endif()
