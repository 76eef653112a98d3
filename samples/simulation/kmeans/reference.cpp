#include "reference.hpp"

void verify_clusters(clkit::Sample& sample, const std::vector<Point>& points, const std::vector<Point>& centres,
                     const std::vector<cl_uint>& labels) {
    sample.verify(labels, [&](std::size_t i) {
        const auto distance = [&](const Point& centre) { return squared_distance(points[i], centre); };
        return std::ranges::min_element(centres, {}, distance) - centres.begin();
    });

    std::vector<double> offsets(2 * centres.size()), sizes(centres.size());
    for (const cl_uint label : labels) ++sizes[label];
    for (std::size_t i = 0; i < 2 * points.size(); ++i) {
        const cl_uint label = labels[i / 2];
        offsets[2 * label + i % 2] += points[i / 2][i % 2] - centres[label][i % 2];
    }
    sample.verify(offsets, [&](std::size_t i) { return clkit::Near{0, sizes[i / 2] / 2}; });  // centres are rounded
}

std::vector<double> silhouettes(const std::vector<Point>& points, const std::vector<cl_uint>& labels, std::size_t k,
                                std::size_t count) {
    std::vector<std::vector<Point>> clusters(k);
    for (std::size_t i = 0; i < count; ++i) clusters[labels[i]].push_back(points[i]);

    return clkit::tabulate(count, [&](std::size_t i) {
        const auto total_distance = [&](const std::vector<Point>& cluster) {
            double total = 0;
            for (const Point& other : cluster) total += std::sqrt(squared_distance(points[i], other));
            return total;
        };
        const auto& own = clusters[labels[i]];
        if (own.size() == 1 || own.size() == count) return 0.0;
        double outside = HUGE_VAL;
        for (const auto& cluster : clusters) {
            if (&cluster != &own && !cluster.empty())
                outside = std::min(outside, total_distance(cluster) / cluster.size());
        }
        const double inside = total_distance(own) / (own.size() - 1);
        return (outside - inside) / std::max(outside, inside);
    });
}
