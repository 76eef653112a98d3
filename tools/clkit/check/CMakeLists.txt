target_sources(clkit_tool PRIVATE catalogue.cpp command.cpp documents.cpp patterns.cpp report.cpp scheduler.cpp
               summary_command.cpp text_report.cpp)

# The parts with embedded files. Those can be generated only for a target of this folder.
add_library(clkit_check_files OBJECT html.cpp known.cpp)
clkit_prefer_build_time(clkit_check_files)
clkit_embed(clkit_check_files check ${PROJECT_SOURCE_DIR}/checks/known.txt report_style.css)
target_include_directories(clkit_check_files PRIVATE ..)
target_link_libraries(clkit_check_files PRIVATE clkit::base)
target_sources(clkit_tool PRIVATE $<TARGET_OBJECTS:clkit_check_files>)

clkit_add_worker(check worker.cpp)
clkit_prefer_build_time(clkit-check-worker)
target_link_libraries(clkit-check-worker PRIVATE clkit::checks)
