#include <clkit/files.hpp>
#include <clkit/sample.hpp>

#include "host_sha256.hpp"
#include "kernels.hpp"

namespace {

// All messages end to end, and where each starts. The first is the example of FIPS 180-4.
struct Messages {
    std::string text = "abc";
    std::vector<cl_uint> starts{0, 3};
};

Messages gather_messages(clkit::Sample& sample) {
    Messages messages;
    auto& [text, starts] = messages;
    if (const auto path = sample.input_path()) {
        if (sample.text_option("size")) throw clkit::UsageError("-x cannot go with --input, which has its own size");
        std::string lines = clkit::read_text_file(*path, 1 << 28);
        if (lines.empty()) throw clkit::UsageError("{} is empty", *path);
        if (!lines.ends_with('\n')) lines += '\n';
        for (const char letter : lines) letter == '\n' ? starts.push_back(text.size()) : text.push_back(letter);
        return messages;
    }
    // Every length from 0 to 130, which takes in each way that the padding can fall.
    const auto count = sample.size(1 << 13, 1 << 24);
    sample.require_room<char>({65 * count, sizeof(Digest) * count});
    for (std::size_t i = 0; i < count; ++i) starts.push_back(starts.back() + i % 131);
    while (text.size() < starts.back()) text += sample.generator.next<char>();
    return messages;
}

std::string to_hex(std::span<const cl_uint> words) {
    std::string hex;
    for (std::size_t i = 0; i < words.size(); ++i) hex += fmt::format("{:08x}{}", words[i], i % 8 == 7 ? "\n" : "");
    return hex;
}

}  // namespace

void run(clkit::Sample& sample) {
    const auto [text, starts] = gather_messages(sample);
    const std::size_t count = starts.size() - 1;
    const cl::Buffer digests = sample.output<Digest>(count), device_text = sample.upload(text),
                     device_starts = sample.upload(starts);

    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer> sha256(sample.build(kernels::sha256), "sha256");
    sample.time("sha256", clkit::items(count, "hash"), [&] {
        sha256(cl::EnqueueArgs(sample.queue, cl::NDRange(count)), device_text, device_starts, digests);
    });

    const HostSha256 host;
    const auto expected =
        clkit::tabulate(count, [&](std::size_t i) { return host(text.substr(starts[i], starts[i + 1] - starts[i])); });
    const auto words = sample.read<cl_uint>(digests);
    sample.verify(words, [&](std::size_t i) { return expected[i / 8][i % 8]; });
    sample.expect(
        to_hex(std::span(words).first(8)) == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\n",
        "the digest of \"abc\" is the published one");

    sample.note("{} messages; the first one's digest is {}", count - 1,
                to_hex(std::span(words).subspan(8, 8)).substr(0, 64));
    if (sample.wants_output()) sample.save(to_hex(std::span(words).subspan(8)));
}
