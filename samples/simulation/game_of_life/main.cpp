#include <clkit/picture.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

using Board = std::vector<cl_uchar>;
constexpr int generations = 32;

// Each living cell tells its neighbours, which is the other way round from the kernels.
Board next_generation(const Board& board, std::size_t width) {
    const std::size_t height = board.size() / width, pitch = width + 2;
    Board counts(pitch * (height + 2)), next(board.size());
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            if (board[y * width + x] == 0) continue;
            for (const std::size_t row : {y, y + 1, y + 2}) {
                for (cl_uchar& count : std::span(&counts[row * pitch + x], 3)) ++count;
            }
        }
    }
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            const int with_itself = counts[(y + 1) * pitch + x + 1];
            next[y * width + x] = with_itself == 3 ? 1 : with_itself == 4 ? board[y * width + x] : 0;
        }
    }
    return next;
}

// The board with `Cells` cells in each Word. Every row starts a new word.
template <typename Word, std::size_t Cells>
std::vector<Word> packed(const Board& board, std::size_t width) {
    const std::size_t words = clkit::divide_up(width, Cells);
    std::vector<Word> result(board.size() / width * words);
    for (std::size_t i = 0; i < board.size(); ++i)
        result[i / width * words + i % width / Cells] |= Word{board[i]} << i % width % Cells;
    return result;
}

}  // namespace

void run(clkit::Sample& sample) {
    const std::size_t frames = sample.option("frames", 100, 1, 10000);
    const auto [width, height] = clkit::picture_size(sample, 256);
    const Board start = sample.random<cl_uchar>(width * height, 0, 1);
    Board expected = start;
    for (int i = 0; i < generations; ++i) expected = next_generation(expected, width);

    const cl::Program program = sample.build(kernels::life);
    const auto play = [&]<typename Word, std::size_t Cells>(const std::string& variant) {
        const std::size_t words = clkit::divide_up(width, Cells);
        cl::Buffer board = sample.in_place(packed<Word, Cells>(start, width)),
                   other = sample.output<Word>(words * height);
        cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_int> step(program, "step_" + variant);
        const auto advance = [&](int count) {
            // A generation cannot overwrite the one that it reads, so two buffers take turns.
            for (int i = 0; i < count; ++i, std::swap(board, other)) {
                step(cl::EnqueueArgs(sample.queue, cl::NDRange(words, height)), board, other, width);
            }
        };
        sample.time(variant, clkit::items(1.0 * generations * width * height, "cell"), [&] { advance(generations); });
        sample.verify<Word>(board, packed<Word, Cells>(expected, width));

        // Living cells are bright, and the dead fade.
        std::vector<float> glow(width * height);
        clkit::save_animation(sample, frames, [&](std::size_t) {
            advance(1);
            const auto cells = sample.read<Word>(board);
            return clkit::paint(width, height, [&](std::size_t i) {
                const bool alive = (cells[i / width * words + i % width / Cells] >> i % width % Cells & 1) != 0;
                return clkit::colour_map(glow[i] = alive ? 1 : std::clamp(glow[i] - 0.0625F, 0.0F, 0.5F));
            });
        });
    };
    sample.for_each_variant([&](const std::string& variant) {
        variant == "bytes" ? play.operator()<cl_uchar, 1>(variant) : play.operator()<cl_uint, 32>(variant);
    });
}
