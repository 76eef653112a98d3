#include <clkit/images.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"
#include "matmul_problem.hpp"

void run(clkit::Sample& sample) {
    const std::size_t m = sample.size(128), k = sample.size_y(m), n = sample.size_z(m);
    clkit::require_image_room(sample, clkit::divide_up(k, 4), m, sizeof(cl_float4));
    clkit::require_image_room(sample, clkit::divide_up(n, 4), k, sizeof(cl_float4));
    sample.require_room<float>({m * k, m * k, k * n, k * n, m * n});
    const clkit::ladders::MatmulProblem<float> problem(sample, sample.generator, m, n, k);

    const cl::Program program = sample.build(kernels::multiply);
    cl::KernelFunctor<cl::Buffer, cl::Image2D, cl_int> pack(program, "pack");
    cl::KernelFunctor<cl::Image2D, cl::Image2D, cl::Buffer, cl_int, cl_int> multiply(program, "multiply");

    const auto as_image = [&](const cl::Buffer& matrix, std::size_t rows, std::size_t columns) {
        const std::size_t width = clkit::divide_up(columns, 4);
        cl::Image2D image = clkit::output_image(sample, width, rows, {CL_RGBA, CL_FLOAT}, CL_MEM_READ_WRITE);
        pack(cl::EnqueueArgs(sample.queue, cl::NDRange(width, rows)), matrix, image, columns);
        return image;
    };
    const cl::Image2D a = as_image(problem.a, m, k), b = as_image(problem.b, k, n);
    const cl::Buffer c = sample.output<float>(m * n);

    const cl::EnqueueArgs blocks(sample.queue, cl::NDRange(clkit::divide_up(n, 4), clkit::divide_up(m, 4)));
    sample.time("multiply", problem.work, [&] { multiply(blocks, a, b, c, m, n); });
    problem.verify(sample, c);
}
