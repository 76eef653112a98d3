include(../../from_root.cmake)
clkit_add_sample(string_search
    SUMMARY "Find every occurrence of a string, with a work queue in local memory that keeps work-items busy"
    SIZES "the length of the text that is made without --input"
    OPTIONS "pattern: what to look for, letter for letter"
    INPUT "a text to search"
    OUTPUT "write each match as LINE:COLUMN, with columns counted in bytes"
    VARIANTS naive queued
    REPLACES StringSearch)
