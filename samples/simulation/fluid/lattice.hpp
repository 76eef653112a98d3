#pragma once

#include <clkit/parallel.hpp>

#include <array>
#include <cstdint>
#include <vector>

// The method on the host, as textbooks give it: one pass pushes the populations, and another lets them collide.
struct Lattice {
    static constexpr double relaxation = 1.85;  // nearer to 2 is less viscous
    static constexpr std::array<double, 9> weights{1. / 36, 1. / 9,  1. / 36, 1. / 9, 4. / 9,
                                                   1. / 9,  1. / 36, 1. / 9,  1. / 36};

    std::size_t width, height, cells = width * height;
    std::vector<std::uint8_t> solid = std::vector<std::uint8_t>(cells);

    static int across(int q) { return q % 3 - 1; }
    static int down(int q) { return q / 3 - 1; }

    static double balance(int q, double density, double ux, double uy) {
        const double along = across(q) * ux + down(q) * uy;
        return weights[q] * density * (1 + 3 * along + 4.5 * along * along - 1.5 * (ux * ux + uy * uy));
    }

    // The density, and the velocity across and down.
    [[nodiscard]] std::array<double, 3> moments(const auto& f, std::size_t cell) const {
        double density = 0, x = 0, y = 0;
        for (int q = 0; q < 9; ++q) {
            density += f[q * cells + cell];
            x += across(q) * f[q * cells + cell];
            y += down(q) * f[q * cells + cell];
        }
        return {density, x / density, y / density};
    }

    [[nodiscard]] std::vector<double> advance(std::vector<double> f, int steps) const {
        std::vector<double> moved(f.size());
        for (int step = 0; step < steps; ++step) {
            clkit::parallel_for(9 * height, [&](std::size_t first, std::size_t last) {
                for (std::size_t line = first; line < last; ++line) stream(f, moved, line / height, line % height);
            });
            clkit::parallel_for(cells, [&](std::size_t first, std::size_t last) {
                for (std::size_t cell = first; cell < last; ++cell) {
                    const auto [density, ux, uy] = moments(moved, cell);
                    for (int q = 0; q < 9; ++q) {
                        const std::size_t i = q * cells + cell;
                        f[i] = (1 - relaxation) * moved[i] + relaxation * balance(q, density, ux, uy);
                    }
                }
            });
        }
        return f;
    }

private:
    void stream(const std::vector<double>& f, std::vector<double>& moved, int q, std::size_t y) const {
        const std::size_t next_row = (y + height + down(q)) % height * width;
        for (std::size_t x = 0, next_x = (width + across(q)) % width; x < width; ++x) {
            const std::size_t from = y * width + x, to = next_row + next_x;
            moved[solid[from] != 0 || solid[to] != 0 ? (8 - q) * cells + from : q * cells + to] = f[q * cells + from];
            if (++next_x == width) next_x = 0;
        }
    }
};
