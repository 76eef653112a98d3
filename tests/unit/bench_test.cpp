#include "bench/report.hpp"
#include "catch.hpp"
#include "compare/comparison.hpp"

using namespace clkit;
using namespace clkit::bench;

namespace {

Result timed(std::string name, Work work, double seconds) { return {std::move(name), "1", std::move(work), {seconds}}; }

// 100 B/s at best, and 1000 FLOP/s.
DeviceReport small_device() {
    return {.results = {timed("memory_read", bytes(100), 1), timed("memory_copy", bytes(80), 1),
                        timed("fp32", flops(1000), 1)}};
}

Result workload(double bytes_moved, double operations, std::string arithmetic = "fp32") {
    return {"matmul", "1", flops(operations), {4}, bytes_moved, operations, std::move(arithmetic)};
}

Json saved(const std::vector<double>& times) {
    const Report report{.devices = {{.results = {{"scan", "1", bytes(1e9), times}}}}};
    return Json::parse(json_of(report))["devices"][0];
}

std::string change(const Json& before, const Json& after) {
    return compare_benches(before, after).json["results"].at(0)["change"];
}

}  // namespace

TEST_CASE("a workload is rated against the ceiling that leaves it the least room") {
    const DeviceReport device = small_device();
    CHECK(limit_text(device, workload(200, 1000)) == "50% of memory_read");
    CHECK(limit_text(device, workload(200, 3000)) == "75% of fp32");
    CHECK(limit_text(device, workload(100, 0, "")) == "25% of memory_read");
}

TEST_CASE("a workload is not rated if one of its ceilings is missing") {
    CHECK(limit_text(small_device(), workload(200, 1000, "fp64")).empty());
    CHECK(limit_text({}, workload(200, 0, "")).empty());
}

TEST_CASE("the spread of times ignores a stray one") {
    CHECK(spread({2}) == 0);
    CHECK(spread({2, 2, 50, 2, 2}) == 0);
    CHECK(spread({1, 3, 4, 5, 9}) == 0.5);
}

TEST_CASE("compare calls a difference a change only if it is larger than the noise") {
    const Json steady = saved({1, 1, 1});
    CHECK(change(steady, saved({1.03, 1.03, 1.03})) == "within noise");
    CHECK(change(steady, saved({1.2, 1.2, 1.2})) == "slower");
    CHECK(change(saved({1.2, 1.2, 1.2}), steady) == "faster");
    CHECK(change(steady, saved({1, 1.2, 1.4})) == "within noise");
    CHECK(change(steady, saved({2})) == "too few repeats");
    CHECK(compare_benches(steady, saved({2, 2, 2})).regressed);
    CHECK_FALSE(compare_benches(saved({2, 2, 2}), steady).regressed);
}

TEST_CASE("compare tells a workload that broke from one that was left out") {
    const Json broken = Json::parse(json_of({.devices = {{.not_measured = {{"scan", true, "wrong"}}}}}))["devices"][0];
    const Json without{{"results", Json::array()}};
    CHECK(change(saved({1, 1, 1}), broken) == "broke");
    CHECK(change(broken, saved({1, 1, 1})) == "fixed");
    CHECK(change(saved({1, 1, 1}), without) == "removed");
    CHECK(compare_benches(saved({1, 1, 1}), broken).regressed);
    CHECK_FALSE(compare_benches(saved({1, 1, 1}), without).regressed);
}

TEST_CASE("a driver's text stays text on the bench page") {
    DeviceReport device = small_device();
    device.device.name = device.device.driver = "<script>";
    device.not_measured.push_back({"scan", true, "<script>"});
    device.results.push_back(workload(200, 3000));
    const std::string page = html_of({.notes = {"<script>"}, .devices = {device}});
    CHECK_FALSE(page.contains("<script>"));
    CHECK(page.contains("<circle"));
    CHECK_FALSE(page.contains("nan"));
}
