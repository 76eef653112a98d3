// The lesson is main.c. This gives it the flags and the verdict that every sample has.

#include <clkit/sample.hpp>

extern "C" int decode_greeting(cl_device_id device);

void run(clkit::Sample& sample) {
    sample.expect(decode_greeting(sample.device()) != 0, "the device says \"Hello, OpenCL!\"");
}
