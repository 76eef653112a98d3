// A program that starts with or without OpenCL. By hand: c++ -std=c++23 alone.cpp squares.cpp -ldl

#include <cstdio>

#include "squares.hpp"

int main(int argc, char** argv) {
    const auto [values, why_not_opencl] = compute_squares(10, argc > 1 ? argv[1] : usual_loader, 0, 0);
    if (why_not_opencl.empty()) {
        std::puts("Computed with OpenCL:");
    } else {
        std::printf("Computed on the host, as %s:\n", why_not_opencl.c_str());
    }
    for (const unsigned value : values) std::printf(" %u", value);
    std::puts("");
}
