// The roofline plot: operations per second against operations per byte, both on logarithmic axes.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/report.hpp"

namespace clkit::bench {
namespace {

constexpr double left = 100, right = 760, top = 16, bottom = 400;

// From whole powers of ten to pixels.
struct Axis {
    int first, last;
    double from, to;

    double operator()(double value) const { return from + (to - from) * (std::log10(value) - first) / (last - first); }
};

Axis axis_around(const std::vector<double>& values, double from, double to) {
    const auto [least, most] = std::ranges::minmax(values);
    return {static_cast<int>(std::floor(std::log10(least / 1.3))), static_cast<int>(std::ceil(std::log10(most * 1.3))),
            from, to};
}

std::string line(std::string_view kind, double x1, double y1, double x2, double y2) {
    return fmt::format("<path class=\"{}\" d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\"/>\n", kind, x1, y1, x2, y2);
}

std::string label(double x, double y, std::string_view anchor, std::string_view text) {
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor, text);
}

std::string grid(const Axis& x, const Axis& y) {
    std::string svg;
    for (int power = x.first; power <= x.last; ++power) {
        const double value = std::pow(10.0, power);
        svg += line("grid", x(value), top, x(value), bottom) +
               label(x(value), bottom + 18, "middle", fmt::format("{:g}", value));
    }
    for (int power = y.first; power <= y.last; ++power) {
        const double value = std::pow(10.0, power);
        svg += line("grid", left, y(value), right, y(value)) +
               label(left - 8, y(value) + 4, "end", flops(value).format_rate(1));
    }
    return svg + label((left + right) / 2, bottom + 40, "middle", "floating-point operations for each byte moved");
}

// Keeps labels apart, by moving each new one down until it is free.
class Labels {
public:
    std::string place(double x, double y, bool ends_at_x, std::string_view text) {
        const double width = 7.0 * static_cast<double>(text.size()), start = ends_at_x ? x - width : x;
        const auto is_in_the_way = [&](const Box& box) {
            return start < box.end && box.start < start + width && std::abs(box.y - y) < 13;
        };
        while (std::ranges::any_of(taken_, is_in_the_way)) y += 2;
        taken_.push_back({start, start + width, y});
        return label(x, y, ends_at_x ? "end" : "start", text);
    }

private:
    struct Box {
        double start, end, y;
    };
    std::vector<Box> taken_;
};

}  // namespace

std::string roofline_of(const DeviceReport& device) {
    const Result* memory = device.memory_ceiling();
    std::vector<const Result*> roofs, points;
    for (const Result& result : device.results) {
        if (result.name.starts_with("fp")) roofs.push_back(&result);
        if (result.operations > 0) points.push_back(&result);
    }
    if (memory == nullptr || roofs.empty() || points.empty()) return "";
    const auto speed = [](const Result* point) { return point->operations / point->seconds(); };
    std::ranges::sort(roofs, std::greater(), &Result::per_second);
    std::ranges::sort(points, std::greater(), speed);

    const double bandwidth = memory->per_second(), peak = roofs.front()->per_second();
    std::vector<double> intensities, speeds{peak};
    for (const Result* roof : roofs) intensities.push_back(roof->per_second() / bandwidth);
    for (const Result* point : points) {
        intensities.push_back(point->operations / point->bytes);
        speeds.push_back(speed(point));
    }
    const Axis x = axis_around(intensities, left, right);
    const double least_intensity = std::pow(10.0, x.first);
    speeds.push_back(1.3 * bandwidth * least_intensity);
    const Axis y = axis_around(speeds, bottom, top);

    std::string svg = grid(x, y) + line("roof", left, y(bandwidth * least_intensity), x(peak / bandwidth), y(peak));
    // The legend sits in the corner that is always far below the roofs.
    double legend = bottom - 18.0 * static_cast<double>(roofs.size()) - 12;
    const auto add_legend = [&](const Result& roof, const std::string& kind) {
        svg += line(kind, right - 44, legend - 4, right - 10, legend - 4) +
               label(right - 52, legend, "end", roof.name + " " + speed_text(roof));
        legend += 18;
    };
    for (const Result* roof : roofs) {
        svg += line("roof " + roof->name, x(roof->per_second() / bandwidth), y(roof->per_second()), right,
                    y(roof->per_second()));
        add_legend(*roof, "roof " + roof->name);
    }
    add_legend(*memory, "roof");

    Labels labels;
    for (const Result* point : points) {
        const double at_x = x(point->operations / point->bytes), at_y = y(speed(point));
        svg += fmt::format(
            "<circle class=\"{}\" cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"4.5\"><title>{}: {}, {}</title></circle>\n",
            point->arithmetic, at_x, at_y, point->name, speed_text(*point), limit_text(device, *point));
        const bool is_near_the_edge = at_x > right - 110;
        svg += labels.place(at_x + (is_near_the_edge ? -6 : 6), at_y + 15, is_near_the_edge, point->name);
    }
    return "<svg class=\"roofline\" viewBox=\"0 0 790 450\" role=\"img\" aria-label=\"Roofline plot\">\n" + svg +
           "</svg>\n";
}

}  // namespace clkit::bench
