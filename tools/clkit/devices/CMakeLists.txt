target_sources(clkit_tool PRIVATE command.cpp discovery.cpp)
clkit_add_worker(devices worker.cpp)
clkit_prefer_build_time(clkit-devices-worker)
