include(../../from_root.cmake)
clkit_add_sample(events
    SUMMARY "Order commands with events: dependencies, a user event, a callback, and a timeline for a trace viewer"
    SIZES "the number of elements"
    VARIANTS in_order out_of_order
    OUTPUT "write the timeline as JSON, for ui.perfetto.dev or chrome://tracing"
    SHARED_KERNELS busy_work)
