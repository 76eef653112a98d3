#define _POSIX_C_SOURCE 199309L
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static cl_platform_id platform;
static cl_device_id device;
static cl_int status;

#define CHECK() \
    if (status != CL_SUCCESS) printf("The call before line %d failed with %d.\n", __LINE__, status), exit(2)

/* The argument is part of a device's or a platform's name. With none, this takes the device most like the report's. */
void choose_device(int argc, char** argv, const char* platform_name, const char* device_name) {
    cl_platform_id platforms[32];
    cl_uint platform_count = 0;
    char chosen[512] = "";
    int best = argc > 1 ? 0 : -1;
    clGetPlatformIDs(32, platforms, &platform_count);
    for (cl_uint p = 0; p < platform_count && p < 32; ++p) {
        cl_device_id devices[32];
        cl_uint device_count = 0;
        clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 32, devices, &device_count);
        for (cl_uint d = 0; d < device_count && d < 32; ++d) {
            char of_platform[512] = "", of_device[512] = "";
            clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, sizeof of_platform, of_platform, NULL);
            clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof of_device, of_device, NULL);
            const int fit = !!strstr(of_platform, argc > 1 ? argv[1] : platform_name) +
                            !!strstr(of_device, argc > 1 ? argv[1] : device_name);
            if (fit > best) best = fit, platform = platforms[p], device = devices[d], strcpy(chosen, of_device);
        }
    }
    if (device == NULL) puts("There is no such device."), exit(2);
    printf("Running on %s\n", chosen);
    fflush(stdout);
}

/* `size` bytes that repeat the first `period` of `bytes`. */
char* data(size_t size, size_t period, const char* bytes) {
    char* memory = aligned_alloc(4096, (size / 4096 + 1) * 4096);
    for (size_t i = 0; i < size; ++i) memory[i] = bytes[i % period];
    return memory;
}

int verdict(int is_wrong) {
    printf(is_wrong ? "Reproduced (status %d).\n" : "Not reproduced (status %d).\n", status);
    return is_wrong;
}

// section: same
int same(const char* actual, size_t size, const char* other) {
    printf("Came back:");
    for (size_t i = 0; i < size && i < 32; ++i) printf(" %02x", (unsigned char)actual[i]);
    puts("");
    return memcmp(actual, other, size) == 0;
}

// section: pause_for
void pause_for(double seconds) { nanosleep(&(struct timespec){0, (long)(seconds * 1e9)}, NULL); }

// section: cannot_judge
int cannot_judge(void) {
    puts("These were the check's calls, but its verdict rests on more. Run the clkit command at the top of this file.");
    return 2;
}

// section: stamps_are_wrong
/* Whether the event's stamps are out of order, or its queue's clock does not keep pace with the host's. */
int stamps_are_wrong(cl_event event) {
    int is_wrong = 0;
    cl_ulong stamps[4] = {0};
    for (int i = 0; i < 4; ++i) {
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED + i, sizeof stamps[i], &stamps[i], NULL);
        printf("Stamp %d: %llu\n", i, (unsigned long long)stamps[i]);
        is_wrong |= i > 0 && stamps[i] < stamps[i - 1];
    }
    cl_context context;
    clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof context, &context, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 8, NULL, &status);
    struct timespec times[2];
    for (int i = 0; i < 2; ++i) {
        nanosleep(&(struct timespec){0, 500000000}, NULL);
        clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 8, "01234567", 0, NULL, &event);
        clFinish(queue);
        clock_gettime(CLOCK_MONOTONIC, &times[i]);
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof stamps[i], &stamps[i], NULL);
    }
    const double on_host = (times[1].tv_sec - times[0].tv_sec) * 1e9 + (times[1].tv_nsec - times[0].tv_nsec);
    const double on_device = (double)(stamps[1] - stamps[0]);
    printf("Between two writes: %.0f ns by the host, %.0f ns by their stamps\n", on_host, on_device);
    return is_wrong || on_device < 0.8 * on_host || on_device > 1.2 * on_host;
}
