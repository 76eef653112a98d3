#include <clkit/plot.hpp>
#include <clkit/sample.hpp>

#include <numeric>

#include "kernels.hpp"
#include "reference.hpp"

namespace {

constexpr int extent = 1024, most_clusters = 16, most_rounds = 1000;

// Five round clouds, within the extent.
std::vector<Point> clouds(clkit::Random& random, std::size_t count) {
    constexpr Point middles[] = {{220, 260}, {250, 760}, {530, 500}, {800, 790}, {790, 220}};
    const auto scatter = [&] { return random.next(-70, 70) + random.next(-70, 70) + random.next(-60, 60); };
    std::vector<Point> points(count);
    for (std::size_t i = 0; i < count; ++i) points[i] = {middles[i % 5][0] + scatter(), middles[i % 5][1] + scatter()};
    return points;
}

// The first point, and then each time the candidate that is farthest from those already taken.
std::vector<Point> first_centres(std::span<const Point> candidates, std::size_t k) {
    std::vector<Point> centres{candidates[0]};
    const auto gap = [&](const Point& point) {
        int least = 2 * extent * extent;
        for (const Point& centre : centres) least = std::min(least, squared_distance(point, centre));
        return least;
    };
    while (centres.size() < k) centres.push_back(std::ranges::max(candidates, {}, gap));
    return centres;
}

}  // namespace

void run(clkit::Sample& sample) {
    const std::size_t n = sample.size(2048, (std::size_t{1} << 22) - 1);  // so that sums of coordinates fit in 32 bits
    const std::size_t largest_k = sample.option("clusters", 7, 2, most_clusters),
                      judged = std::min<std::size_t>(n, 200);
    const auto points = clouds(sample.generator, n);
    const cl::Buffer device_points = sample.upload(points), labels = sample.output<cl_uint>(n);
    const cl::Buffer totals = sample.in_place(std::vector<cl_uint>(3 * largest_k)),
                     scores = sample.output<float>(judged);

    const cl::Program program = sample.build(kernels::kmeans, fmt::format("-DMOST_CLUSTERS={}", most_clusters));
    cl::KernelFunctor<cl::Buffer, cl_uint, cl::Buffer, cl_uint, cl::Buffer, cl::Buffer> assign(program, "assign");
    cl::KernelFunctor<cl::Buffer, cl::Buffer> move_centres(program, "move_centres");
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl::Buffer> silhouette(program, "silhouette");
    const std::size_t group = sample.group_size(assign.getKernel(), 256);
    const cl::EnqueueArgs each_point(sample.queue, cl::NDRange(clkit::round_up(n, group)), cl::NDRange(group));

    double best_score = -HUGE_VAL;
    std::size_t best_k = 0;
    for (std::size_t k = 2; k <= largest_k; ++k) {
        const cl::Buffer device_centres = sample.in_place(first_centres({points.data(), judged}, k));
        std::vector<Point> centres(k), before;
        const auto cluster = [&] {
            for (int round = 0; round == 0 || (centres != before && round < most_rounds); ++round) {
                assign(each_point, device_points, n, device_centres, k, labels, totals);
                move_centres(cl::EnqueueArgs(sample.queue, cl::NDRange(k), cl::NDRange(1)), device_centres, totals);
                before = centres;
                sample.queue.enqueueReadBuffer(device_centres, CL_TRUE, 0, k * sizeof(Point), centres.data());
            }
            silhouette(cl::EnqueueArgs(sample.queue, cl::NDRange(judged)), device_points, labels, k, scores);
        };
        sample.time(fmt::format("k = {}", k), clkit::items(n, "point"), cluster, [&] { centres.assign(k, {-1, -1}); });

        const auto found = sample.read<cl_uint>(labels);
        const auto each_score = sample.read<float>(scores);
        verify_clusters(sample, points, centres, found);
        // A score is 1 less the ratio of two sums of at most `judged` square roots.
        sample.verify(each_score, silhouettes(points, found, k, judged),
                      clkit::Within{2 * (judged + 16) * clkit::roundoff<float>});

        const double score = std::accumulate(each_score.begin(), each_score.end(), 0.0) / judged;
        if (score <= best_score) continue;
        best_score = score;
        best_k = k;
        clkit::save_picture(sample, [&] {
            return clkit::plot(256, 256, n + k, [&](std::size_t i) {
                const auto [x, y] = i < n ? points[i] : centres[i - n];
                return clkit::Dot{1.0 * x / extent, 1.0 * y / extent,
                                  i < n ? clkit::label_colour(found[i]) : clkit::Colour{1, 1, 1}, i < n ? 1.0 : 3.5};
            });
        });
    }
    sample.note("k = {} has the best mean silhouette: {:.3f}", best_k, best_score);
}
