#include "matmul_problem.hpp"

#include <clkit/parallel.hpp>

#include <optional>

namespace clkit::ladders {
namespace {

template <typename T>
constexpr std::int64_t exact_limit = std::int64_t{1} << std::numeric_limits<T>::digits;

// The sum of row[i] * weights[i] modulo 2^64, or nothing if an element is not a whole number.
template <typename T>
std::optional<std::uint64_t> weighted_sum(const T* row, const std::vector<std::uint64_t>& weights) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (!(std::abs(row[i]) <= static_cast<T>(exact_limit<T>))) return std::nullopt;
        const auto whole = static_cast<std::int64_t>(row[i]);
        if (static_cast<T>(whole) != row[i]) return std::nullopt;
        sum += static_cast<std::uint64_t>(whole) * weights[i];
    }
    return sum;
}

template <typename T>
std::vector<std::uint64_t> times(const std::vector<T>& matrix, const std::vector<std::uint64_t>& weights) {
    return tabulate(matrix.size() / weights.size(),
                    [&](std::size_t row) { return weighted_sum(&matrix[row * weights.size()], weights).value_or(0); });
}

// Never zero, which would hide whatever it is multiplied by.
template <typename T>
T whole_number(Random& generator, std::int64_t most) {
    const auto value = static_cast<std::int64_t>(generator.next<double>(0, 2.0 * static_cast<double>(most))) - most;
    return static_cast<T>(value < 0 ? value : value + 1);
}

}  // namespace

template <std::floating_point T>
MatmulProblem<T>::MatmulProblem(Target& target, Random& generator, std::size_t rows, std::size_t columns,
                                std::size_t depth)
    : m(rows), n(columns), k(depth), work(flops(2.0 * m * n * k)) {
    target.require_room<T>({std::uint64_t{m} * k, std::uint64_t{k} * n, std::uint64_t{m} * n});
    host_a_.resize(m * k);
    host_b_.resize(k * n);

    // Half of T's exact range goes to these. Past 2^23 floats in a row they are 1 and -1, whose sums stay near zero.
    const auto most = static_cast<std::int64_t>(std::max(1.0, std::sqrt(exact_limit<T> / 2.0 / k)));
    for (T& value : host_a_) value = whole_number<T>(generator, most);
    for (T& value : host_b_) value = whole_number<T>(generator, most);

    // The other half goes to two terms of each sum with long mantissas, which any shortened arithmetic would round.
    for (std::size_t row = 0; row < m; ++row) {
        host_a_[row * k + k - 1] = whole_number<T>(generator, 2);
        host_a_[row * k] = whole_number<T>(generator, exact_limit<T> / 8);
    }
    for (std::size_t column = 0; column < n; ++column) {
        host_b_[(k - 1) * n + column] = whole_number<T>(generator, exact_limit<T> / 8);
        host_b_[column] = whole_number<T>(generator, 2);
    }
    a = target.upload(host_a_);
    b = target.upload(host_b_);

    // An odd weight cannot turn one wrong element's error into a multiple of 2^64.
    weights_.resize(n);
    for (std::uint64_t& weight : weights_) weight = generator.bits() | 1;
    row_sums_ = times(host_a_, times(host_b_, weights_));
}

template <std::floating_point T>
std::string MatmulProblem<T>::find_fault(const std::vector<T>& product) const {
    if (product.size() != m * n) return fmt::format("expected {} elements, got {}", m * n, product.size());
    const auto is_wrong = tabulate(
        m, [&](std::size_t row) -> char { return weighted_sum(&product[row * n], weights_) != row_sums_[row]; });
    const std::size_t row = std::ranges::find(is_wrong, 1) - is_wrong.begin();
    if (row == m) return "";

    std::vector<double> expected(n);
    for (std::size_t i = 0; i < k; ++i) {
        for (std::size_t column = 0; column < n; ++column)
            expected[column] += 1.0 * host_a_[row * k + i] * host_b_[i * n + column];
    }
    std::string details;
    try {
        compare(std::span(product).subspan(row * n, n), expected);
    } catch (const WrongResult& wrong) {
        details = fmt::format(", where {}", wrong.what());
    }
    return fmt::format("{} of {} rows are wrong. The first is row {}{}", std::ranges::count(is_wrong, 1), m, row,
                       details);
}

template class MatmulProblem<float>;
template class MatmulProblem<double>;

}  // namespace clkit::ladders
