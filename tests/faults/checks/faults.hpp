#pragma once

// Driver faults for `clkit check` to catch. NAME.cpp plants them, and NAME.faults says which check must catch each.

#include <CL/cl_icd.h>

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

// The calls of the real driver.
extern const cl_icd_dispatch& real;

struct Fault {
    std::string_view name;                        // the value of CLKIT_FAULT
    std::function<void(cl_icd_dispatch&)> plant;  // replaces calls
};

// One of these in each file.
struct Faults {
    Faults(std::initializer_list<Fault> faults);
};

// Faults of the compiler: every program's source gets `text` before it, or has each `from` replaced.
std::function<void(cl_icd_dispatch&)> prepend_source(const std::string& text);
std::function<void(cl_icd_dispatch&)> replace_in_source(const std::string& from, const std::string& to);
