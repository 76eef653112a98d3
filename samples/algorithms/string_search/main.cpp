#include <clkit/files.hpp>
#include <clkit/sample.hpp>

#include "kernels.hpp"

namespace {

constexpr std::size_t longest_text = 1 << 30, longest_pattern = 1024;

// Copies of the pattern, most of them cut short, between runs of other letters.
std::string make_text(clkit::Sample& sample, const std::string& pattern) {
    const auto n = sample.size(1 << 19, longest_text);
    sample.require_room<char>({n, n});
    std::string text;
    while (text.size() < n) {
        text.append(pattern, 0, sample.generator.next<std::size_t>(1, pattern.size()));
        text.append(sample.generator.next<std::size_t>(0, 40), sample.generator.next('a', 'z'));
    }
    return text.substr(0, n);
}

std::string list_matches(const std::string& text, const std::vector<cl_uchar>& hits) {
    std::string list;
    for (std::size_t at = 0, line = 1, column = 1; at < hits.size(); ++at, ++column) {
        if (hits[at] != 0) list += fmt::format("{}:{}\n", line, column);
        if (text[at] == '\n') ++line, column = 0;
    }
    return list;
}

}  // namespace

void run(clkit::Sample& sample) {
    constexpr std::size_t span = 2048;
    const auto path = sample.input_path();
    if (path && sample.text_option("size"))
        throw clkit::UsageError("-x cannot go with --input, which has its own size");
    if (path && !sample.text_option("pattern")) throw clkit::UsageError("say what to look for, with --pattern");
    const std::string pattern = sample.text_option("pattern").value_or("a needle in a haystack");
    if (pattern.empty() || pattern.size() > longest_pattern) {
        throw clkit::UsageError("--pattern must have from 1 to {} bytes", longest_pattern);
    }
    std::string text = path ? clkit::read_text_file(*path, longest_text) : make_text(sample, pattern);

    // Zeros, which no pattern holds, give a text that is too short one position at which to fail.
    if (text.size() < pattern.size()) text.resize(pattern.size());
    const std::size_t positions = text.size() - pattern.size() + 1;
    sample.require_room<char>({text.size(), positions});
    std::vector<cl_uchar> expected(positions);
    for (auto at = text.find(pattern); at != std::string::npos; at = text.find(pattern, at + 1)) expected[at] = 1;

    const cl::Buffer device_text = sample.upload(text), device_pattern = sample.upload(pattern);
    const cl::Buffer hits = sample.output<cl_uchar>(positions);
    const cl::Program program = sample.build(kernels::search, fmt::format("-DSPAN={}", span));

    sample.for_each_variant([&](const std::string& way) {
        cl::KernelFunctor<cl::Buffer, cl_uint, cl::Buffer, cl_uint, cl::Buffer> search(program, way);
        const auto group = sample.group_size(search.getKernel(), 128);
        const cl::NDRange items(group * clkit::divide_up(positions, way == "naive" ? group : span));
        sample.time(way, clkit::bytes(text.size()), [&] {
            search(cl::EnqueueArgs(sample.queue, items, cl::NDRange(group)), device_text, positions, device_pattern,
                   pattern.size(), hits);
        });
        sample.verify<cl_uchar>(hits, expected);
    });
    sample.note("matches of \"{}\": {}", pattern, std::ranges::count(expected, 1));
    if (sample.wants_output()) sample.save(list_matches(text, expected));
}
