#pragma once

#include <clkit/devices.hpp>
#include <clkit/features.hpp>
#include <clkit/source.hpp>

#include <CL/opencl.hpp>

#include <concepts>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

namespace clkit {

// One device, ready for work.
class Target {
public:
    explicit Target(const DeviceInfo& chosen);
    Target(const Target&) = delete;
    Target& operator=(const Target&) = delete;
    virtual ~Target() = default;

    const DeviceInfo info;
    const cl::Device device;
    const cl::Context context;
    cl::CommandQueue queue;  // in order, without profiling

    [[nodiscard]] bool offers(Feature feature) const { return clkit::offers(info, feature); }

    // Throws Unsupported, naming the devices here that would do.
    void require(Feature feature) const;

    // Builds one program from the files, in order, with the device's -cl-std and with double enabled where offered.
    cl::Program build(std::initializer_list<Source> files, const std::string& options = "");
    cl::Program build(const Source& file, const std::string& options = "") { return build({file}, options); }

    // The text that build() compiles. #line directives make logs name the files.
    [[nodiscard]] std::string program_text(std::initializer_list<Source> files) const;

    // The largest power of two, up to `wanted`, that this kernel takes as its work-group size here.
    [[nodiscard]] std::size_t group_size(const cl::Kernel& kernel, std::size_t wanted) const;

    // Refuses buffers of these lengths, with a UsageError that names the limit, if the device cannot hold them at once.
    template <typename T>
    void require_room(std::initializer_list<std::uint64_t> lengths) const {
        require_room(lengths, sizeof(T));
    }

    template <typename T>
    std::vector<T> read(const cl::Buffer& buffer, std::size_t count) {
        std::vector<T> values(count);
        if (count > 0) read_bytes(buffer, count * sizeof(T), values.data());
        return values;
    }
    template <typename T>
    std::vector<T> read(const cl::Buffer& buffer) {
        return read<T>(buffer, buffer.getInfo<CL_MEM_SIZE>() / sizeof(T));
    }

    // A read-only buffer that holds `values`.
    template <typename Container>
    cl::Buffer upload(const Container& values) {
        return upload_bytes(std::data(values), std::size(values) * sizeof(*std::data(values)));
    }

    // Kernels index with 32-bit integers, which is faster on GPUs.
    static constexpr std::uint64_t most_elements = (std::uint64_t{1} << 31) - 1;

    double build_seconds = 0;
    double upload_seconds = 0;
    double download_seconds = 0;

protected:
    [[nodiscard]] virtual std::string source_text(const Source& file) const { return std::string(file.text()); }
    virtual cl::Program make_program(const std::string& text, const std::string& options);

private:
    void require_room(std::initializer_list<std::uint64_t> lengths, std::size_t element_size) const;
    void read_bytes(const cl::Buffer& buffer, std::size_t size, void* destination);
    cl::Buffer upload_bytes(const void* data, std::size_t size);
};

constexpr std::size_t divide_up(std::size_t count, std::size_t step) { return (count + step - 1) / step; }
constexpr std::size_t round_up(std::size_t count, std::size_t step) { return divide_up(count, step) * step; }

// The OpenCL C name of a real type, for "-DREAL=...".
template <std::floating_point T>
inline constexpr std::string_view real_name = std::same_as<T, double> ? "double" : "float";

}  // namespace clkit
