target_sources(clkit_tool PRIVATE advice.cpp build.cpp command.cpp diagnostics.cpp recipe.cpp report.cpp)
clkit_add_worker(compile worker.cpp)
clkit_prefer_build_time(clkit-compile-worker)
