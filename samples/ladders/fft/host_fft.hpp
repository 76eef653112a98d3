#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

// Complex arithmetic and transforms on the host, in double: for the kernels' tables, and for checking them.
namespace clkit::ladders {

// std::complex would test every product for NaNs, and takes long to compile.
struct Complex {
    double re = 0, im = 0;

    friend Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
    friend Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
    friend Complex operator*(Complex a, Complex b) { return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }
    friend Complex conjugate(Complex z) { return {z.re, -z.im}; }
};
using Sequence = std::vector<Complex>;

// exp(-2 pi i k / n)
Complex unit_root(std::uint64_t k, std::uint64_t n);

// exp(-pi i j^2 / n) for each j below n. Since j k = (j^2 + k^2 - (k - j)^2) / 2, a transform of any length is a
// product with this, a convolution with its conjugate, and the product again: Bluestein's algorithm.
Sequence chirp(std::size_t n);

// The spectrum of that conjugate, wrapped around `padded` points, and divided by `padded` for the transform back.
Sequence chirp_spectrum(const Sequence& chirp, std::size_t padded);

// Forward transforms of one length, by Cooley and Tukey's recursion, and by Bluestein's algorithm if it is not smooth.
class HostFft {
public:
    explicit HostFft(std::size_t length);

    [[nodiscard]] Sequence operator()(Sequence points) const;

private:
    void recurse(const Complex* in, std::size_t stride, Complex* out, std::size_t level) const;
    [[nodiscard]] Sequence smooth_transform(const Sequence& points) const;

    std::vector<std::size_t> primes_;
    Sequence roots_, chirp_, spectrum_;
};

}  // namespace clkit::ladders
