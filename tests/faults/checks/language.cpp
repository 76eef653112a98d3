// Faults in built-in functions, atomics, images, shared memory and the optional features.

#include "faults.hpp"

namespace {

// The compiler turns `call` into `wrong`.
Fault miscompile(std::string_view name, const std::string& call, const std::string& wrong) {
    return {name, replace_in_source(call, wrong)};
}

const Faults of_builtins{
    miscompile("sin_is_six_ulps_off", "= sin(x)", "= sin(x) * (1 + 6 * FLT_EPSILON)"),
    miscompile("cos_of_float8_is_sin", "= cos(x)", "= sizeof(x) == 32 ? sin(x) : cos(x)"),
    miscompile("log_of_zero_is_finite", "= log(x)", "= x == 0 ? -FLT_MAX : log(x)"),
    miscompile("double_sqrt_is_an_ulp_off", "= sqrt(x)", "= nextafter(sqrt(x), x * 0)"),
    miscompile("ceil_loses_minus_zero", "= ceil(x)", "= ceil(x) + 0"),
    miscompile("round_ties_to_even", "= round(x)", "= rint(x)"),
    miscompile("fma_is_not_fused", "= fma(x, y, z)", "= x * y; *result += z"),
    miscompile("fmax_passes_nan_on", "= fmax(x, y)", "= x > y ? x : y"),
    miscompile("hypot_overflows", "= hypot(x, y)", "= sqrt(x * x + y * y)"),
    miscompile("sinpi_multiplies", "= sinpi(x)", "= sin(x * M_PI_F)"),
    miscompile("remquo_keeps_three_bits", "remquo(x, y, &kept);", "remquo(x, y, &kept); kept %= 8;"),
    miscompile("native_exp_is_exp2", "native_exp(", "native_exp2("),
    miscompile("pi_is_short", "= M_PI_F", "= 3.14159f"),
    miscompile("step_excludes_edge", "= step(x, y)", "= 1 - step(y, x)"),
    miscompile("cross_is_reversed", "cross(x, y)", "cross(y, x)"),
    miscompile("length_overflows", "= length(x)", "= sqrt(dot(x, x))"),
    miscompile("hadd_rounds_up", "= hadd(", "= rhadd("),
    miscompile("add_sat_wraps", "add_sat(x, y)", "x + y"),
    miscompile("clz_of_zero_is_short", "clz(x)", "clz(x | 1)"),
    miscompile("mul_hi_drops_a_bit", "mul_hi(x, y)", "mul_hi(x, y & ~1UL)"),
    miscompile("isless_includes_equal", "isless(x, y)", "islessequal(x, y)"),
    miscompile("select_tests_every_bit", "= select(x, y, z)", "= z != 0 ? y : x"),
    miscompile("conversion_ignores_rte", "convert_int4_rte(", "convert_int4("),
    miscompile("conversion_ignores_sat", "convert_uchar16_sat(", "convert_uchar16("),
    miscompile("conversion_ignores_rtp", "convert_float_rtp(", "convert_float("),
    miscompile("shuffle2_ignores_y", "shuffle2(x, y, z)", "shuffle2(x, x, z)"),
    miscompile("vload3_steps_by_four", "vload3(y & 1, x", "vload3(0, 4 * (y & 1) + x"),
    miscompile("vstore3_writes_four", "vstore3(x, y & 1, result", "vstore4(x.xyzz, 0, 3 * (y & 1) + result"),
    miscompile("vstore_half_truncates", "vstore_half(", "vstore_half_rtz("),
    miscompile("remainder_is_never_negative", "= x % y", "= (x % y + y) % y")};

const Faults of_atomics{miscompile("atomic_add_returns_the_sum", "atomic_add(p, v)", "atomic_add(p, v) + v"),
                        miscompile("atomic_max_is_min", "atomic_max(", "atomic_min("),
                        miscompile("atom_add_is_32_bits", "atom_add(p, v)", "atom_add(p, (uint)v)"),
                        miscompile("cmpxchg_always_stores", "atomic_cmpxchg(p, c, v)", "atomic_xchg(p, v)"),
                        miscompile("fetch_xor_is_or", "atomic_fetch_xor_explicit(", "atomic_fetch_or_explicit(")};

const Faults of_features{
    miscompile("exclusive_scan_includes", "work_group_scan_exclusive_add(", "work_group_scan_inclusive_add("),
    miscompile("sub_group_min_is_max", "sub_group_reduce_min(", "sub_group_reduce_max("),
    miscompile("globals_lose_initializers", "primes[4] = {2, 3, 5, 7}", "primes[4]"),
    miscompile("pipe_ignores_the_index", "write_pipe(to, place, i,", "write_pipe(to, place, 3 - i,"),
    miscompile("child_is_too_small", "ndrange_1D(count)", "ndrange_1D(count - 1)")};

const Faults of_images{
    miscompile("image_height_is_width", "get_image_height(", "get_image_width("),
    miscompile("read_imageui_swaps_channels", "read_imageui(uints, sampler, whole.xy)",
               "read_imageui(uints, sampler, whole.xy).zyxw"),
    {"sampler_never_filters",
     [](cl_icd_dispatch& calls) {
         calls.clCreateSampler = [](cl_context context, cl_bool normalized, cl_addressing_mode mode, cl_filter_mode,
                                    cl_int* status) {
             return real.clCreateSampler(context, normalized, mode, CL_FILTER_NEAREST, status);
         };
     }},
    {"sampler_never_mirrors",
     [](cl_icd_dispatch& calls) {
         calls.clCreateSampler = [](cl_context context, cl_bool normalized, cl_addressing_mode mode, auto... rest) {
             return real.clCreateSampler(context, normalized,
                                         mode == CL_ADDRESS_MIRRORED_REPEAT ? CL_ADDRESS_REPEAT : mode, rest...);
         };
     }},
    {"bgra_is_rgba",
     [](cl_icd_dispatch& calls) {
         calls.clCreateImage = [](cl_context context, cl_mem_flags flags, const cl_image_format* format, auto... rest) {
             cl_image_format changed = *format;
             if (changed.image_channel_order == CL_BGRA) changed.image_channel_order = CL_RGBA;
             return real.clCreateImage(context, flags, &changed, rest...);
         };
     }},
    {"read_image_ignores_pitches",
     [](cl_icd_dispatch& calls) {
         calls.clEnqueueReadImage = [](cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t* origin,
                                       const size_t* region, size_t, size_t, auto... rest) {
             return real.clEnqueueReadImage(queue, image, blocks, origin, region, 0, 0, rest...);
         };
     }},
    {"copy_image_ignores_the_slice", [](cl_icd_dispatch& calls) {
         calls.clEnqueueCopyImage = [](cl_command_queue queue, cl_mem from, cl_mem to, const size_t* origin,
                                       auto... rest) {
             const size_t in_first_slice[] = {origin[0], origin[1], 0};
             return real.clEnqueueCopyImage(queue, from, to, in_first_slice, rest...);
         };
     }}};

const Faults of_shared_memory{
    {"svm_fill_is_short",
     [](cl_icd_dispatch& calls) {
         calls.clEnqueueSVMMemFill = [](cl_command_queue queue, void* memory, const void* pattern, size_t pattern_size,
                                        size_t size, auto... events) {
             return real.clEnqueueSVMMemFill(queue, memory, pattern, pattern_size, size - pattern_size, events...);
         };
     }},
    {"svm_memcpy_drops_the_odd_byte",
     [](cl_icd_dispatch& calls) {
         calls.clEnqueueSVMMemcpy = [](cl_command_queue queue, cl_bool blocks, void* to, const void* from, size_t size,
                                       auto... events) {
             return real.clEnqueueSVMMemcpy(queue, blocks, to, from, size > 4096 ? size / 2 * 2 : size, events...);
         };
     }},
    {"svm_map_fails",
     [](cl_icd_dispatch& calls) { calls.clEnqueueSVMMap = [](auto...) -> cl_int { return CL_INVALID_VALUE; }; }},
    {"svm_free_forgets_the_callback", [](cl_icd_dispatch& calls) {
         calls.clEnqueueSVMFree = [](cl_command_queue queue, cl_uint, void**, auto, void*, auto... events) {
             return real.clEnqueueMarkerWithWaitList(queue, events...);
         };
     }}};

}  // namespace
