#pragma once

#include <clkit/sample.hpp>

using Point = std::array<cl_int, 2>;

inline int squared_distance(const Point& a, const Point& b) {
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]);
}

// The host does not cluster again. It checks what makes a clustering finished: every point belongs to its nearest
// centre, and every centre is the mean of its points.
void verify_clusters(clkit::Sample& sample, const std::vector<Point>& points, const std::vector<Point>& centres,
                     const std::vector<cl_uint>& labels);

// The silhouettes of the first `count` points, among themselves.
std::vector<double> silhouettes(const std::vector<Point>& points, const std::vector<cl_uint>& labels, std::size_t k,
                                std::size_t count);
