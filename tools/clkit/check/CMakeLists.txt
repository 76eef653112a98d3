target_sources(clkit_tool PRIVATE catalogue.cpp command.cpp documents.cpp patterns.cpp plan.cpp report.cpp
               scheduler.cpp summary_command.cpp text_report.cpp)

# The parts with embedded files. Those can be generated only for a target of this folder.
add_library(clkit_check_files OBJECT html.cpp known.cpp repro.cpp)
clkit_prefer_build_time(clkit_check_files)
clkit_embed(clkit_check_files check ${PROJECT_SOURCE_DIR}/checks/known.txt report_style.css repro_frame.c)
target_include_directories(clkit_check_files PRIVATE ..)
target_link_libraries(clkit_check_files PRIVATE clkit::base)
target_sources(clkit_tool PRIVATE $<TARGET_OBJECTS:clkit_check_files>)

clkit_add_worker(check transcript.cpp worker.cpp)
clkit_prefer_build_time(clkit-check-worker)
target_link_libraries(clkit-check-worker PRIVATE clkit::checks)

# --repro needs a linker that can send the worker's OpenCL calls through recorded_calls.cpp.
include(CheckLinkerFlag)
check_linker_flag(CXX "LINKER:--wrap=clFinish" CLKIT_LINKER_WRAPS)
if(CLKIT_LINKER_WRAPS AND NOT MSVC)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS recorded_calls.cpp)
    file(STRINGS recorded_calls.cpp calls REGEX "^RECORD\\(")
    list(JOIN calls " " calls)
    string(REGEX MATCHALL "RECORD\\(cl[A-Za-z0-9]+" calls "${calls}")
    list(TRANSFORM calls REPLACE "RECORD\\(" "LINKER:--wrap=")
    target_link_options(clkit-check-worker PRIVATE ${calls})
    target_sources(clkit-check-worker PRIVATE recorded_calls.cpp)
    target_compile_definitions(clkit-check-worker PRIVATE CLKIT_RECORDS_CALLS)
endif()
