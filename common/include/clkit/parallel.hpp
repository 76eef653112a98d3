#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace clkit {

// Calls `body(first, last)` on pieces of [0, count), on all of the host's cores. Rethrows the first exception.
void parallel_for(std::size_t count, const std::function<void(std::size_t, std::size_t)>& body);

// {value_at(0), ..., value_at(count - 1)}, computed in parallel: for references that are costly, or used twice.
template <typename Function>
auto tabulate(std::size_t count, const Function& value_at) {
    std::vector<decltype(value_at(count))> values(count);
    parallel_for(count, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) values[i] = value_at(i);
    });
    return values;
}

}  // namespace clkit
