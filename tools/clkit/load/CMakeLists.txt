target_sources(clkit_tool PRIVATE command.cpp)

clkit_add_worker(load worker.cpp)
clkit_prefer_build_time(clkit-load-worker)
clkit_embed(clkit-load-worker load audit.cl)
target_link_libraries(clkit-load-worker PRIVATE clkit_tasks)
