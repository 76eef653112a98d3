// A program that checks no error. Its argument names the mistake that it makes, or the thing that it does right.

#define _POSIX_C_SOURCE 200809L
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { count = 100, bytes = count * sizeof(cl_int) };

static const char* mode = "";
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_mem buffer;
static cl_int values[count];

static bool is(const char* name) { return strcmp(mode, name) == 0; }

static void set_up(void) {
    const char* source = is("bad_source") ? "kernel void fill(global int* out) {\n out[0] = missing; }"
                                          : "kernel void fill(global int* out, local int* spare, int value) {"
                                            "    out[get_global_id(0)] = value; }"
                                            "kernel __attribute__((reqd_work_group_size(4, 1, 1))) void fours(void) {}"
                                            "kernel void wild(ulong address) { *(global int*)address = 1; }";
    cl_platform_id platform = nullptr;
    clGetPlatformIDs(1, &platform, nullptr);
    clGetDeviceIDs(platform, is("no_device") ? CL_DEVICE_TYPE_ACCELERATOR : CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    queue = clCreateCommandQueue(context, device, 0, nullptr);
    program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    const char* options = is("bad_options") ? "-cl-nonsense" : "-cl-kernel-arg-info";
    if (!is("unbuilt")) clBuildProgram(program, 0, nullptr, options, nullptr, nullptr);
    const size_t size = is("empty_buffer") ? 0 : is("huge_buffer") ? (size_t)-1 / 2 : bytes;
    buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, size, is("host_pointer") ? values : nullptr, nullptr);
}

static cl_kernel make_fill(void) {
    const cl_long wide = 7;
    const cl_int value = 7;
    cl_kernel fill = clCreateKernel(program, is("bad_name") ? "Fill" : "fill", nullptr);
    clSetKernelArg(fill, 0, sizeof(cl_mem), (const void*)&buffer);
    clSetKernelArg(fill, 1, sizeof value, is("local_value") ? &value : nullptr);
    if (is("wrong_size")) clSetKernelArg(fill, 2, sizeof wide, &wide);
    if (!is("unset") && !is("wrong_size")) clSetKernelArg(fill, is("wrong_index") ? 3 : 2, sizeof value, &value);
    return fill;
}

static void launch(cl_kernel kernel, size_t global, size_t local, cl_event* event) {
    if (kernel == nullptr || buffer == nullptr) return;  // either would crash on PoCL
    clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global, local > 0 ? &local : nullptr, 0, nullptr, event);
}

static void* launch_250(void* unused) {
    cl_kernel fill = make_fill();
    for (int i = 0; i < 250; ++i) launch(fill, count, 0, nullptr);
    clFinish(queue);
    return unused;
}

static void use_threads(void) {
    pthread_t threads[4];
    for (int i = 0; i < 4; ++i) pthread_create(&threads[i], nullptr, launch_250, nullptr);
    for (int i = 0; i < 4; ++i) pthread_join(threads[i], nullptr);
}

// Prints how much the process grew after its first calls, in KiB.
static void call_millions(cl_kernel fill) {
    struct rusage before, after;
    for (cl_int i = 0; i < 1000000; ++i) {
        if (i == 100000) getrusage(RUSAGE_SELF, &before);
        clSetKernelArg(fill, 2, sizeof i, &i);
        launch(fill, 2 * (size_t)i + 1, 2, nullptr);
        clReleaseKernel(i % 100 == 0 ? make_fill() : nullptr);
        if (i % 50 == 0) launch(fill, count, 0, nullptr);
        if (i % 5000 == 0) clFinish(queue);
    }
    getrusage(RUSAGE_SELF, &after);
    printf("grew %ld\n", after.ru_maxrss - before.ru_maxrss);
}

// Each route gets sizes that no other sum gives.
static void move_data(void) {
    const size_t origin[] = {0, 0, 0}, box[] = {8, 3, 1}, pixels[] = {2, 5, 1};
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 8, .image_height = 8};
    cl_mem image = clCreateImage(context, CL_MEM_READ_WRITE, &format, &shape, nullptr, nullptr);
    cl_mem copied = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 300, values, nullptr);
    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 4, 1, values, 0, nullptr, nullptr);
    clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, origin, origin, box, 16, 0, 16, 0, values, 0, nullptr, nullptr);
    clEnqueueWriteImage(queue, image, CL_TRUE, origin, pixels, 0, 0, values, 0, nullptr, nullptr);
    clEnqueueReadBufferRect(queue, buffer, CL_TRUE, origin, origin, box, 16, 0, 16, 0, values, 0, nullptr, nullptr);
    clEnqueueReadImage(queue, image, CL_TRUE, origin, pixels, 0, 0, values, 0, nullptr, nullptr);
    clEnqueueCopyBuffer(queue, copied, buffer, 1, 2, 200, 0, nullptr, nullptr);
    clEnqueueCopyBufferRect(queue, copied, buffer, origin, origin, box, 16, 0, 16, 0, 0, nullptr, nullptr);
    clEnqueueCopyImageToBuffer(queue, image, buffer, origin, pixels, 0, 0, nullptr, nullptr);
    clEnqueueCopyBufferToImage(queue, buffer, image, 0, origin, pixels, 0, nullptr, nullptr);
    clEnqueueFillBuffer(queue, buffer, values, 1, 5, 3, 0, nullptr, nullptr);
    void* view = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 8, 17, 0, nullptr, nullptr, nullptr);
    clEnqueueUnmapMemObject(queue, buffer, view, 0, nullptr, nullptr);
}

static void time_without_profiling(cl_event event) {
    cl_ulong start = 0;
    cl_command_queue_properties properties = 1;
    clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, nullptr);
    const cl_int status = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, nullptr);
    printf("properties %d, status %d\n", (int)properties, status);
}

static void crash_in_kernel(void) {
    const cl_ulong address = 8;
    cl_kernel wild = clCreateKernel(program, "wild", nullptr);
    cl_event gate = clCreateUserEvent(context, nullptr);
    clSetKernelArg(wild, 0, sizeof address, &address);
    clEnqueueTask(queue, wild, 1, &gate, nullptr);
    clSetUserEventStatus(gate, CL_COMPLETE);
    clFinish(queue);
}

int careless(const char* name) {
    mode = name;
    if (is("nothing")) return 0;
    if (is("fork") && fork() > 0) wait(nullptr);
    set_up();
    cl_kernel fill = make_fill();
    cl_event event = nullptr;
    const size_t global = is("empty_range") ? 0 : is("huge_group") ? 1 << 20 : count;
    launch(fill, global, is("uneven") ? 64 : is("huge_group") ? global : 0, &event);
    if (is("required_group")) launch(clCreateKernel(program, "fours", nullptr), 8, 8, nullptr);
    if (is("threads")) use_threads();
    if (is("millions")) call_millions(fill);
    if (is("transfers")) move_data();
    if (is("wild")) crash_in_kernel();
    if (is("small_answer")) clGetDeviceInfo(device, CL_DEVICE_NAME, 2, values, nullptr);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, is("overrun") ? 4 : 0, bytes, values, 0, nullptr, nullptr);
    if (is("profiling")) time_without_profiling(event);
    if (is("crash") && signal(SIGSEGV, SIG_DFL) != SIG_ERR) raise(SIGSEGV);  // past the handler of PoCL's compiler
    if (is("hang")) {
        alarm(1);
        event = clCreateUserEvent(context, nullptr);
        clWaitForEvents(1, &event);
    }
    printf("result %d\n", values[count - 1]);
    return 0;
}

int main(int argc, char** argv) { return careless(argc > 1 ? argv[1] : ""); }
