#include <clkit/files.hpp>
#include <clkit/sample.hpp>
#include <clkit/text.hpp>

#include "host_aes.hpp"
#include "kernels.hpp"

namespace {

std::vector<cl_uchar> from_hex(std::string_view text) {
    const std::string digits = clkit::lower(clkit::join(clkit::split(text), ""));
    if (digits.size() != 32 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
        throw clkit::UsageError("--key must be 32 hexadecimal digits");
    }
    std::vector<cl_uchar> bytes(16);
    for (std::size_t i = 0; i < 16; ++i) bytes[i] = std::stoi(digits.substr(2 * i, 2), nullptr, 16);
    return bytes;
}

std::vector<cl_uchar> plaintext(clkit::Sample& sample) {
    const auto path = sample.input_path();
    if (path && sample.text_option("size"))
        throw clkit::UsageError("-x cannot go with --input, which has its own size");
    const std::string file = path ? clkit::read_file(*path, 1 << 30) : "";
    const std::size_t size = path ? file.size() : sample.size(1 << 18, 1 << 30), padding = 16 - size % 16;
    sample.require_room<cl_uchar>({size + padding, size + padding, size + padding});
    auto bytes = path ? std::vector<cl_uchar>(file.begin(), file.end()) : sample.random<cl_uchar>(size);
    bytes.insert(bytes.end(), padding, padding);  // PKCS #7: each added byte says how many were added
    return bytes;
}

}  // namespace

void run(clkit::Sample& sample) {
    // The example of FIPS 197, appendix C.1, vouches for the host's tables and for the reference.
    constexpr const char* example_key = "000102030405060708090a0b0c0d0e0f";
    auto example = from_hex("00112233445566778899aabbccddeeff");
    HostAes(from_hex(example_key)).encrypt(example.data());
    sample.verify(example, from_hex("69c4e0d86a7b0430d8cdb78070b4c55a"));

    const HostAes host(from_hex(sample.text_option("key").value_or(example_key)));
    const auto plain = plaintext(sample);
    const std::size_t blocks = plain.size() / 16;
    auto cipher = plain;
    clkit::parallel_for(blocks, [&](std::size_t first, std::size_t last) {
        for (std::size_t block = first; block < last; ++block) host.encrypt(&cipher[16 * block]);
    });

    const cl::Program program = sample.build(kernels::aes);
    const cl::Buffer keys = sample.upload(host.round_keys), out = sample.output<cl_uchar>(plain.size());
    const auto convert = [&](const char* name, const auto& box, const auto& from, const auto& to) {
        cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl::Buffer, cl::Buffer> kernel(program, name);
        const auto group = sample.group_size(kernel.getKernel(), 256);
        const cl::EnqueueArgs range(sample.queue, cl::NDRange(clkit::round_up(blocks, group)), cl::NDRange(group));
        const cl::Buffer in = sample.upload(from), table = sample.upload(box);
        sample.time(name, clkit::bytes(plain.size()), [&] { kernel(range, in, out, blocks, keys, table); });
        sample.verify<cl_uchar>(out, to);
    };
    convert("encrypt", host.box, plain, cipher);
    convert("decrypt", host.inverse_box, cipher, plain);
    if (sample.wants_output()) sample.save({cipher.begin(), cipher.end()});
}
