#include "clblast.hpp"
#include "matmul.hpp"
#include "matmul_problem.hpp"
#include "matvec.hpp"
#include "matvec_problem.hpp"
#include "peers.hpp"
#include "saxpy.hpp"
#include "saxpy_problem.hpp"
#include "transpose.hpp"
#include "transpose_problem.hpp"

namespace clkit::peers {
namespace {

using clblast::Layout::kRowMajor;
using clblast::Transpose::kNo, clblast::Transpose::kYes;

template <typename T>
void matmul(Contest& contest, const Sizes& sizes) {
    Target& target = contest.target;
    const std::size_t m = sizes[0], k = sizes[1], n = sizes[2];
    ladders::Matmul<T> tuned(target), portable(target, "pipelined");
    const ladders::MatmulProblem<T> problem(target, contest.generator, m, n, k);
    const cl::Buffer c = contest.output<T>(m * n);
    contest.work = problem.work;
    contest.verify_result = [&] { problem.verify(contest, c); };

    contest.ours("tuned", [&] { tuned.enqueue(target.queue, problem.a, problem.b, c, m, n, k); });
    if (tuned.rung_for(m, n, k) == "mma")
        contest.ours("without inline PTX", [&] { portable.enqueue(target.queue, problem.a, problem.b, c, m, n, k); });

    std::size_t scratch_size = 0;
    check(
        clblast::GemmTempBufferSize<T>(kRowMajor, kNo, kNo, m, n, k, 0, k, 0, n, 0, n, &target.queue(), scratch_size));
    const cl::Buffer scratch(target.context, CL_MEM_READ_WRITE, std::max<std::size_t>(scratch_size, 1));
    contest.peer(clblast_name, [&] {
        check(clblast::Gemm<T>(kRowMajor, kNo, kNo, m, n, k, 1, problem.a(), 0, k, problem.b(), 0, n, 0, c(), 0, n,
                               &target.queue(), nullptr, scratch()));
    });
}

void transpose(Contest& contest, const Sizes& sizes) {
    Target& target = contest.target;
    const std::size_t width = sizes[0], height = sizes[1];
    const ladders::TransposeProblem problem(target, contest.generator, width, height);
    const cl::Buffer out = contest.output<float>(width * height);
    contest.work = problem.work;
    contest.verify_result = [&] { problem.verify(contest, out); };

    ladders::Transpose tuned(target);
    contest.ours("tuned", [&] { tuned.enqueue(target.queue, problem.in, out, width, height); });
    contest.peer(clblast_name, [&] {
        check(clblast::Omatcopy<float>(kRowMajor, kYes, height, width, 1, problem.in(), 0, width, out(), 0, height,
                                       &target.queue()));
    });
}

void matvec(Contest& contest, const Sizes& sizes) {
    Target& target = contest.target;
    const std::size_t rows = sizes[0], columns = sizes[1];
    const ladders::MatvecProblem problem(target, contest.generator, rows, columns);
    // CLBlast multiplies the old y by zero, so it must not be poison. No result is near this value.
    const cl::Buffer y = contest.in_place(std::vector<float>(rows, 1e30F));
    contest.work = problem.work;
    contest.verify_result = [&] { problem.verify(contest, y); };

    ladders::Matvec tuned(target);
    contest.ours("tuned", [&] { tuned.enqueue(target.queue, problem.a, problem.x, y, rows, columns); });
    contest.peer(clblast_name, [&] {
        check(clblast::Gemv<float>(kRowMajor, kNo, rows, columns, 1, problem.a(), 0, columns, problem.x(), 0, 1, 0, y(),
                                   0, 1, &target.queue()));
    });
}

void saxpy(Contest& contest, const Sizes& sizes) {
    Target& target = contest.target;
    const std::size_t n = sizes[0];
    const ladders::SaxpyProblem problem(target, contest.generator, n);
    const cl::Buffer y = contest.in_place(problem.initial_y);
    contest.work = problem.work;
    contest.verify_result = [&] { problem.verify(contest, y); };

    ladders::Saxpy tuned(target);
    contest.ours("tuned", [&] { tuned.enqueue(target.queue, problem.a, problem.x, y, n); });
    contest.peer(clblast_name,
                 [&] { check(clblast::Axpy<float>(n, problem.a, problem.x(), 0, 1, y(), 0, 1, &target.queue())); });
}

constexpr auto awkward_products =
    "7x7x7 64x64x64 257x257x257 1009x1009x1009 4099x1009x3 3x1009x4099 1009x3x1009 33x20011x33";
constexpr auto awkward_matrices = "7x7 256x256 1009x1009 4099x4099 1000003x3 3x1000003 100003x61";

const Registration registrations[] = {
    Registration(
        {"matmul", "MxKxN", "4096x4096x4096 1000x1000x1000", "1024x1024x1024", awkward_products, matmul<float>}),
    Registration({"matmul_double", "MxKxN", "4096x4096x4096 1000x1000x1000", "1024x1024x1024", awkward_products,
                  matmul<double>}),
    Registration({"transpose", "WIDTHxHEIGHT", "16384x16384", "4096x4096", awkward_matrices, transpose}),
    Registration({"matvec", "ROWSxCOLUMNS", "16384x16384", "4096x4096", awkward_matrices, matvec}),
    Registration({"saxpy", "LENGTH", "2^28", "2^24", "7 1009 65536 1000003 16777259", saxpy}),
};

}  // namespace
}  // namespace clkit::peers
