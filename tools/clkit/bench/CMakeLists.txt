target_sources(clkit_tool PRIVATE command.cpp report.cpp roofline.cpp)

# Embedded files can be generated only for a target of this folder.
add_library(clkit_bench_files OBJECT html.cpp)
clkit_prefer_build_time(clkit_bench_files)
clkit_embed(clkit_bench_files bench ../check/report_style.css bench_style.css)
target_include_directories(clkit_bench_files PRIVATE ..)
target_link_libraries(clkit_bench_files PRIVATE clkit::base)
target_sources(clkit_tool PRIVATE $<TARGET_OBJECTS:clkit_bench_files>)

# What the workers of bench and of load run.
add_library(clkit_tasks STATIC tasks/arithmetic.cpp tasks/memory.cpp tasks/task.cpp tasks/workloads.cpp)
target_include_directories(clkit_tasks PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(clkit_tasks PUBLIC clkit::opencl PRIVATE
    blur_ladder compact_ladder fft_ladder histogram_ladder matmul_ladder matvec_ladder nbody_ladder radix_sort_ladder
    reduction_ladder saxpy_ladder scan_ladder transpose_ladder)
clkit_embed(clkit_tasks bench tasks/chains.cl tasks/matrix_units.cl tasks/streams.cl ${CLKIT_SHARED_KERNELS}/lanes.cl)

clkit_add_worker(bench worker.cpp)
clkit_prefer_build_time(clkit-bench-worker)
target_link_libraries(clkit-bench-worker PRIVATE clkit_tasks)
