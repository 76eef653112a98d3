#pragma once

// The atomic operations of OpenCL C 1.x and of C11, as data.

#include "checks/builtins/types.hpp"
#include "checks/check.hpp"

namespace clkit::checks {

// What an operation leaves in a cell that held `old`, given the value v and the comparand c.
using Effect = Bits (*)(const Type& type, Bits old, Bits v, Bits c);

struct AtomicForm {
    const Type* type;
    std::string cell_type;  // "int" or "atomic_int"
    std::string code;       // statements that work on the pointer p, and set `old` to what it held
};

struct AtomicOperation {
    std::string id;
    std::string summary;
    Needs needs;
    std::vector<AtomicForm> forms;
    Effect effect;
    bool in_local_memory = false;

    // Who may use a cell at the same time.
    enum class Scope { work_item, work_group, device } scope = Scope::device;

    // For cl_ext_float_atomics: the bit of the device's capabilities that offers it, and the compiler's macro.
    cl_bitfield capability = 0;
    std::string macro;

    // For a test under contention: an expression for the call, and one for what it leaves, in terms of old, v and c.
    std::string call, outcome;
};

std::vector<AtomicOperation> atomic_operations();

}  // namespace clkit::checks
