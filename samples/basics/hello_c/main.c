// A whole OpenCL program, which needs nothing else:  cc main.c -lOpenCL && ./a.out

// The 1.2 calls work on every driver.
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// An OpenCL call that fails says so only in its status. Ignore one, and the program goes on to "compute" nothing.
static void check(cl_int status, const char* call) {
    if (status == CL_SUCCESS) return;
    fprintf(stderr, "%s failed with error %d. CL/cl.h names the number, and `clkit doctor` tests the driver.\n", call,
            status);
    exit(EXIT_FAILURE);
}

// Kernels are compiled while the program runs, for the device at hand. Each work-item shifts one letter.
static const char* source =
    "kernel void next_letter(global const char* in, global char* out) {\n"
    "    const size_t i = get_global_id(0);\n"
    "    out[i] = in[i] + 1;\n"
    "}\n";

// Has the device decode a greeting, and tells whether it came out right.
int decode_greeting(cl_device_id device) {
    char coded[] = "Gdkkn+\x1fNodmBK ";
    char decoded[] = "??????????????";  // stays so if the kernel never runs
    const size_t length = strlen(coded);
    cl_int status = CL_SUCCESS;

    // 1. A context owns the memory and the programs. A queue carries commands to one device.
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "clCreateCommandQueue");

    // 2. Build the kernel. Only the log says what the compiler disliked.
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    check(status, "clCreateProgramWithSource");
    status = clBuildProgram(program, 1, &device, "", NULL, NULL);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
        static char log[1 << 16];
        check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL),
              "clGetProgramBuildInfo");
        fprintf(stderr, "%s\n", log);
    }
    check(status, "clBuildProgram");
    cl_kernel kernel = clCreateKernel(program, "next_letter", &status);
    check(status, "clCreateKernel");

    // 3. Make buffers that the device can reach, and pass them to the kernel.
    cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, length, coded, &status);
    check(status, "clCreateBuffer");
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR, length, decoded, &status);
    check(status, "clCreateBuffer");
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in), "clSetKernelArg");
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out), "clSetKernelArg");

    // 4. Launch one work-item for each letter. The queue is in order, so the blocking read waits for the kernel.
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &length, NULL, 0, NULL, NULL), "clEnqueueNDRangeKernel");
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, length, decoded, 0, NULL, NULL), "clEnqueueReadBuffer");

    // 5. Release all that was created.
    check(clReleaseMemObject(out), "clReleaseMemObject");
    check(clReleaseMemObject(in), "clReleaseMemObject");
    check(clReleaseKernel(kernel), "clReleaseKernel");
    check(clReleaseProgram(program), "clReleaseProgram");
    check(clReleaseCommandQueue(queue), "clReleaseCommandQueue");
    check(clReleaseContext(context), "clReleaseContext");

    printf("  the device says: %s\n", decoded);
    return strcmp(decoded, "Hello, OpenCL!") == 0;
}

#ifndef HELLO_WITHOUT_MAIN
// Each installed driver is a platform, and the first is often not the GPU's: look at them all.
static cl_device_id find_device(cl_device_type type) {
    enum { most_platforms = 16 };
    cl_platform_id platforms[most_platforms];
    cl_uint count = 0;
    if (clGetPlatformIDs(most_platforms, platforms, &count) != CL_SUCCESS) return NULL;
    for (cl_uint i = 0; i < count && i < most_platforms; ++i) {
        cl_device_id device = NULL;
        if (clGetDeviceIDs(platforms[i], type, 1, &device, NULL) == CL_SUCCESS) return device;
    }
    return NULL;
}

int main(void) {
    cl_device_id device = find_device(CL_DEVICE_TYPE_GPU);
    if (device == NULL) device = find_device(CL_DEVICE_TYPE_ALL);
    if (device == NULL) {
        fprintf(stderr, "No OpenCL device was found. Run `clkit doctor` to learn why.\n");
        return 3;
    }
    char name[1024];
    check(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL), "clGetDeviceInfo");
    printf("hello_c on %s\n", name);

    const int is_right = decode_greeting(device);
    puts(is_right ? "Passed!" : "Failed: it should say Hello, OpenCL!");
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
#endif
