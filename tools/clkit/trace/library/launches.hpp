#pragma once

#include "trace/library/driver.hpp"

// Counts and times kernels. Times come from events, so every queue is given profiling, and a program that did not ask
// for it is not shown it.
namespace clkit::trace {

cl_command_queue create_queue(decltype(&clCreateCommandQueue) create, cl_context context, cl_device_id device,
                              cl_command_queue_properties properties, cl_int* status);
cl_command_queue create_queue(decltype(&clCreateCommandQueueWithProperties) create, cl_context context,
                              cl_device_id device, const cl_queue_properties* properties, cl_int* status);
cl_int get_queue_info(decltype(&clGetCommandQueueInfo) get, cl_command_queue queue, cl_command_queue_info query,
                      std::size_t room, void* value, std::size_t* size);
cl_int get_profiling_info(decltype(&clGetEventProfilingInfo) get, cl_event event, cl_profiling_info query,
                          std::size_t room, void* value, std::size_t* size);
bool hides_profiling(cl_command_queue queue);

// Takes over one reference to the event. A native kernel has no cl_kernel.
void note_launch(cl_command_queue queue, cl_kernel kernel, cl_event event);

// Reads the times of the launches that have finished, until it has met `patience` that have not. It never waits, and
// needs no callbacks, which some drivers deliver late and slowly.
void collect_launches(unsigned patience);

// For the child of a fork, whose parent will collect them.
void forget_launches();

}  // namespace clkit::trace
