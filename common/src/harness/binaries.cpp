#include "binaries.hpp"

#include <clkit/errors.hpp>
#include <clkit/files.hpp>

#include <cstdlib>
#include <functional>

namespace clkit {
namespace {

constexpr std::hash<std::string_view> hash;

std::string label_of(const std::string& identity) { return fmt::format("clkit-binary {:016x} ", hash(identity)); }

std::string record_of(const std::string& identity, std::string_view binary) {
    return fmt::format("{}{} {:016x}\n{}\n", label_of(identity), binary.size(), hash(binary), binary);
}

}  // namespace

void dump_binary(const std::string& path, const std::string& identity, const std::vector<unsigned char>& binary) {
    static std::string records;
    records += record_of(identity, std::string(binary.begin(), binary.end()));
    write_file(path, records);
}

std::vector<unsigned char> load_binary(const std::string& path, const std::string& identity) {
    const std::string records = read_file(path, 1 << 28);
    const std::string label = label_of(identity);
    const auto start = records.find(label);
    if (start == std::string::npos) {
        throw UsageError(
            "{} holds no binary of this program for this device. Make it with --dump and the same other flags", path);
    }
    const auto size = std::strtoull(records.c_str() + start + label.size(), nullptr, 10);
    const std::string binary = records.substr(records.find('\n', start) + 1, size);
    if (!std::string_view(records).substr(start).starts_with(record_of(identity, binary))) {
        throw UsageError("{} is damaged or cut short. Make it again with --dump", path);
    }
    return {binary.begin(), binary.end()};
}

}  // namespace clkit
