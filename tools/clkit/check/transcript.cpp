#include "check/transcript.hpp"

#include <clkit/text.hpp>
#include <clkit/timing.hpp>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <map>
#include <thread>

namespace clkit::checks::transcript {
namespace {

using Arguments = std::span<const std::uint64_t>;

template <typename T = char>
const T* at(std::uint64_t address) {
    return reinterpret_cast<const T*>(static_cast<std::uintptr_t>(address));  // NOLINT(performance-no-int-to-ptr)
}

std::string literal(std::string_view bytes, bool is_text = false) {
    std::string text = "\"";
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const auto byte = static_cast<unsigned char>(bytes[i]);
        if (!is_text) {
            text += fmt::format("{}\\x{:02x}", i > 0 && i % 28 == 0 ? "\"\n    \"" : "", byte);
        } else if (byte == '\n') {
            text += i + 1 < bytes.size() ? "\\n\"\n    \"" : "\\n";
        } else if (byte < ' ' || byte > '~') {
            text += fmt::format("\\{:03o}", byte);
        } else {
            // Two question marks may start a trigraph.
            if (byte == '"' || byte == '\\' || (byte == '?' && text.back() == '?')) text += '\\';
            text += bytes[i];
        }
    }
    return text + "\"";
}

// An expression for new memory with these contents. Poison and long inputs repeat, and are written once.
std::string memory_holding(std::string_view bytes) {
    std::size_t period = bytes.find(bytes.substr(0, 32), 1);
    if (period == std::string_view::npos || bytes.substr(period) != bytes.substr(0, bytes.size() - period))
        period = bytes.size();
    return fmt::format("data({}, {}, {})", bytes.size(), period, literal(bytes.substr(0, period)));
}

std::string list_of(std::string_view type, std::size_t count, const std::function<std::string(std::size_t)>& item) {
    std::vector<std::string> items(count);
    for (std::size_t i = 0; i < count; ++i) items[i] = item(i);
    return fmt::format("({}[]){{{}}}", type, join(items));
}

// Host memory that the program has a variable for.
struct Block {
    std::string name;
    std::uint64_t address;
    std::size_t size;
    bool is_fine_grained = false;
    std::string contents;  // of fine-grained memory, when the device last had it

    [[nodiscard]] bool holds(std::uint64_t place) const { return place - address < std::max<std::size_t>(size, 1); }
    [[nodiscard]] std::string_view bytes() const { return {at(address), size}; }
};

// What the last query or blocking read gave.
struct Answer {
    std::string block, bytes;
    std::string stamped_event;
};

class Transcript {
public:
    Transcript(const DeviceInfo& device, std::function<void(const std::string&, bool)> emit) : emit_(std::move(emit)) {
        const cl::Device& handle = inventory().handles.at(device.index);
        cl_platform_id platform = nullptr;
        handle.getInfo(CL_DEVICE_PLATFORM, &platform);
        names_[reinterpret_cast<std::uintptr_t>(handle())] = "device";
        names_[reinterpret_cast<std::uintptr_t>(platform)] = "platform";
        emit_(fmt::format("choose_device(argc, argv, {}, {});\n", literal(device.platform, true),
                          literal(device.name, true)),
              false);
    }

    const std::thread::id thread = std::this_thread::get_id();

    std::uint64_t record(const Call& call, Arguments arguments, const std::function<std::uint64_t()>& make) {
        if (cancels_out(call.name, arguments[0])) return make();
        const bool is_query = call.letters.contains('q');
        if (!is_query) emit_(std::exchange(status_check_, ""), false);
        if (const double pause = now() - last_return_; pause > 0.008) {
            emit_(fmt::format("pause_for({:.3f});\n", std::min(pause, 0.2)), false);
        }
        if (is_query) write_retains(arguments[0]);
        if (call.name == "clEnqueueNDRangeKernel") write_host_stores();

        // Written before it is made, since it may never return. But only an image knows the size of its pixels.
        const bool makes_image = call.name.starts_with("clCreateImage");
        std::vector<std::uint64_t> known(arguments.begin(), arguments.end());
        if (makes_image) known.push_back(make());
        std::string code = statement(call, known);
        emit_(status_check_ + code + "\n", is_query);
        const std::uint64_t result = makes_image ? known.back() : make();

        const cl_int status = status_of(call, arguments, result);
        if (status == CL_SUCCESS) learn(call, arguments, result);
        last_error_ = status;
        if (is_query) {
            query_ = code + "\n";
        } else {
            query_.clear();
            has_just_built_ = call.name == "clBuildProgram";
            status_check_ =
                status == CL_SUCCESS ? "CHECK();\n" : fmt::format("/* That gave {}. */\n", error_name(status));
        }
        last_return_ = now();
        return result;
    }

    void conclude(const Outcome& outcome) {
        const std::string verdict = judgement(outcome);
        // A call that should have been refused will be, once the driver is mended. The queries that follow a build are
        // the bindings' own.
        const bool judges_last_call = outcome.got == "CL_SUCCESS" && (query_.empty() || has_just_built_);
        if (!judges_last_call) emit_(status_check_ + query_, false);
        emit_(verdict.empty() || !is_faithful_ ? "return cannot_judge();\n" : "return verdict(" + verdict + ");\n",
              false);
    }

    void lose_track() { is_faithful_ = false; }

private:
    // The bindings retain and release at every copy of a handle.
    bool cancels_out(std::string_view name, std::uint64_t handle) {
        if (name.starts_with("clRetain")) {
            retains_[handle].emplace_back(name);
            return true;
        }
        if (!name.starts_with("clRelease")) return false;
        if (retains_[handle].empty()) return !names_.contains(handle);
        retains_[handle].pop_back();
        return true;
    }

    void write_retains(std::uint64_t handle) {
        for (const auto& name : std::exchange(retains_[handle], {}))
            emit_(fmt::format("{}({});\n", name, name_of(handle)), false);
    }

    void write_host_stores() {
        for (Block& block : blocks_) {
            if (!block.is_fine_grained || block.contents == block.bytes()) continue;
            block.contents = block.bytes();
            emit_(store(block.address, block.size), false);
        }
    }

    std::string store(std::uint64_t address, std::size_t size) {
        return fmt::format("memcpy({}, {}, {});\n", place_of(address), memory_holding({at(address), size}), size);
    }

    std::string name_of(std::uint64_t handle) {
        if (names_.contains(handle)) return names_[handle];
        if (handle != 0) lose_track();
        return "NULL";
    }

    const Block* block_at(std::uint64_t address) const {
        const auto found =
            std::find_if(blocks_.rbegin(), blocks_.rend(), [&](auto& block) { return block.holds(address); });
        return found == blocks_.rend() ? nullptr : &*found;
    }

    std::string place_of(std::uint64_t address) {
        const Block* block = block_at(address);
        if (block == nullptr) return name_of(address);
        return address == block->address ? block->name : fmt::format("{} + {}", block->name, address - block->address);
    }

    // Declares a variable before the statement.
    std::string declare(std::string_view type, std::string_view stem, const std::string& value) {
        const std::string name = fmt::format("{}{}", stem, ++variables_);
        declarations_ += fmt::format("{} {} = {};\n", type, name, value);
        return name;
    }

    std::string host_block(std::uint64_t address, std::size_t size, bool is_query) {
        const std::string name = declare(
            "char*", "host", is_query ? fmt::format("data({}, 1, \"\")", size) : memory_holding({at(address), size}));
        if (!is_query) blocks_.push_back({name, address, size});
        pending_ = {name, address, size};
        return name;
    }

    std::string sources(Arguments arguments) {
        const auto* texts = at<const char*>(arguments[2]);
        const auto* lengths = at<std::size_t>(arguments[3]);
        return list_of("const char*", arguments[1], [&](std::size_t i) {
            return "\n    " +
                   literal(lengths != nullptr && lengths[i] != 0 ? std::string_view(texts[i], lengths[i]) : texts[i],
                           true);
        });
    }

    std::string kernel_argument(std::uint64_t address, std::size_t size) {
        std::uintptr_t handle = 0;
        if (size == sizeof handle) std::memcpy(&handle, at(address), size);
        return names_.contains(handle) ? "&" + names_[handle] : literal({at(address), size});
    }

    std::string properties(const Call& call, std::uint64_t address) {
        const auto list = [&]<typename T>(const char* type, const T* values) {
            std::size_t count = 0;
            while (values[count] != 0) count += 2;
            return list_of(type, count + 1, [&](std::size_t i) {
                const auto value = static_cast<std::uint64_t>(values[i]);
                return names_.contains(value) ? fmt::format("({}){}", type, names_[value])
                                              : fmt::format("{:#x}", value);
            });
        };
        return call.result == "cl_context" ? list("cl_context_properties", at<cl_context_properties>(address))
                                           : list("cl_bitfield", at<cl_bitfield>(address));
    }

    std::string argument(const Call& call, Arguments arguments, std::size_t index) {
        const std::uint64_t value = arguments[index];
        const char letter = call.letters[index];
        const auto sizes = [&](std::size_t count) {
            return list_of("size_t", count, [&](std::size_t i) { return std::to_string(at<std::size_t>(value)[i]); });
        };
        if (letter == 'n')
            return call.letters.contains('q') && call.letters[index + 1] == 'n'
                       ? fmt::format("{:#x}", value)
                       : fmt::format("{}{}", value, value > INT32_MAX ? "u" : "");
        if (letter == 's') return "&status";
        if (value == 0 || letter == '-') return "NULL";
        switch (letter) {
            case 'h': return name_of(value);
            case 'L':
                return "(void*)" + list_of("void*", arguments[index - 1],
                                           [&](std::size_t i) { return name_of(at<std::uintptr_t>(value)[i]); });
            case 't': return literal(at(value), true);
            case 'e': return "&" + (new_event_ = declare("cl_event", "event", "NULL"));
            case 'z': return "&(size_t){0}";
            case '3': return sizes(3);
            case 'N': return sizes(arguments[2]);
            case 'P': return properties(call, value);
            case 'S': return sources(arguments);
            case 'i':
                return call.result.empty() ? memory_holding({at(value), call.extent(arguments)})
                                           : host_block(value, call.extent(arguments), false);
            case 'o': return host_block(value, call.extent(arguments), false);
            case 'q': return host_block(value, arguments[index - 1], true);
            case 'a': return kernel_argument(value, call.extent(arguments));
            case 'r': return sizes(2);
            case 'p': return place_of(value);
            case 'f':
                return fmt::format("&(cl_image_format){{{:#x}, {:#x}}}", at<cl_uint>(value)[0], at<cl_uint>(value)[1]);
            case 'd': {
                const auto& image = *at<cl_image_desc>(value);
                return fmt::format("&(cl_image_desc){{{:#x}, {}, {}, {}, {}, {}, {}, .buffer = {}}}", image.image_type,
                                   image.image_width, image.image_height, image.image_depth, image.image_array_size,
                                   image.image_row_pitch, image.image_slice_pitch,
                                   name_of(reinterpret_cast<std::uintptr_t>(image.buffer)));
            }
            default: lose_track(); return "NULL";
        }
    }

    std::string statement(const Call& call, Arguments arguments) {
        pending_.reset();
        std::vector<std::string> texts(call.letters.size());
        for (std::size_t i = 0; i < texts.size(); ++i) texts[i] = argument(call, arguments, i);
        const std::string expression = fmt::format("{}({});", call.name, join(texts));
        std::string code = std::exchange(declarations_, "");
        if (call.letters.contains('p') && call.name.contains("Unmap")) {
            const std::uint64_t address = arguments[call.letters.find('p')];
            if (const auto size = written_maps_.extract(address)) code += store(address, size.mapped());
        }
        if (call.result.empty()) return code + "status = " + expression;
        new_object_ =
            fmt::format("{}{}", call.result.starts_with("cl_") ? call.result.substr(3) : "shared", ++variables_);
        return code + fmt::format("{} {} = {}", call.result, new_object_, expression);
    }

    static cl_int status_of(const Call& call, Arguments arguments, std::uint64_t result) {
        if (call.result.empty()) return static_cast<cl_int>(result);
        const bool has_status = call.letters.ends_with('s') && arguments.back() != 0;
        return has_status ? *at<cl_int>(arguments.back()) : CL_SUCCESS;
    }

    // Notes what a successful call has made or answered.
    void learn(const Call& call, Arguments arguments, std::uint64_t result) {
        if (call.name.starts_with("clRelease")) return;
        if (const auto event = call.letters.find('e'); event != std::string_view::npos && arguments[event] != 0) {
            names_[*at<std::uintptr_t>(arguments[event])] = new_event_;
        }
        if (call.result.starts_with("cl_")) names_[result] = new_object_;
        if (call.result == "char*") {
            constexpr std::uint64_t fine_grained = 1 << 10;
            blocks_.push_back({new_object_, result, call.extent(arguments),
                               call.name == "clSVMAlloc" && (arguments[1] & fine_grained) != 0});
            if (call.name != "clSVMAlloc" && arguments[3] != CL_MAP_READ) written_maps_[result] = blocks_.back().size;
        }
        if (call.name == "clEnqueueSVMMap" && arguments[2] != CL_MAP_READ) written_maps_[arguments[3]] = arguments[4];
        if (call.name == "clFinish" || call.name == "clWaitForEvents") {
            for (Block& block : blocks_) block.contents = block.is_fine_grained ? block.bytes() : "";
        }

        const bool is_answered = call.letters.contains('q') || (call.letters.contains('o') && arguments[2] == CL_TRUE);
        answer_.reset();
        if (!is_answered || !pending_ || pending_->size > 1 << 20) return;
        answer_ = {pending_->name, std::string(pending_->bytes()),
                   call.name == "clGetEventProfilingInfo" ? name_of(arguments[0]) : ""};
    }

    // A C expression that is true while the fault is there, or nothing if the calls alone cannot tell.
    std::string judgement(const Outcome& outcome) {
        if (outcome.threw) return last_error_ != CL_SUCCESS ? "status != CL_SUCCESS" : "";
        if (outcome.got == "CL_SUCCESS") return "status == CL_SUCCESS";
        if (answer_ && !answer_->stamped_event.empty())
            return fmt::format("stamps_are_wrong({})", answer_->stamped_event);

        const auto& [address, actual, expected] = outcome.witness;
        std::string place;
        if (const auto number = reinterpret_cast<std::uintptr_t>(address);
            query_.empty() && block_at(number) != nullptr) {
            place = place_of(number);
        } else if (answer_ && !actual.empty() && answer_->bytes == actual) {
            place = answer_->block;
        }
        if (!place.empty())
            return fmt::format("{}same({}, {}, {})", expected.empty() ? "" : "!", place, actual.size(),
                               literal(expected.empty() ? actual : expected));

        // With no one value to blame, the last answer as a whole is what the check objected to.
        if (!answer_ || address != nullptr) return "";
        return fmt::format("same({}, {}, {})", answer_->block, answer_->bytes.size(), memory_holding(answer_->bytes));
    }

    std::function<void(const std::string&, bool)> emit_;
    std::map<std::uint64_t, std::string> names_;
    std::map<std::uint64_t, std::vector<std::string>> retains_;
    std::map<std::uint64_t, std::size_t> written_maps_;
    std::vector<Block> blocks_;
    std::optional<Block> pending_;
    std::optional<Answer> answer_;
    std::string declarations_, new_event_, new_object_, query_, status_check_;
    bool has_just_built_ = false;
    int variables_ = 0;
    cl_int last_error_ = CL_SUCCESS;
    double last_return_ = now();
    std::atomic<bool> is_faithful_ = true;
};

Transcript* current = nullptr;

}  // namespace

void start(const DeviceInfo& device, std::function<void(const std::string& code, bool tentative)> emit) {
    current = new Transcript(device, std::move(emit));
}

std::uint64_t record(const Call& call, Arguments arguments, const std::function<std::uint64_t()>& make) {
    // What a failing check releases on its way out is no part of the failure.
    static thread_local bool is_recording = false;
    if (current == nullptr || is_recording || std::uncaught_exceptions() > 0) return make();
    if (std::this_thread::get_id() != current->thread) {
        current->lose_track();
        return make();
    }
    is_recording = true;
    const std::uint64_t result = current->record(call, arguments, make);
    is_recording = false;
    return result;
}

void conclude(const Outcome& outcome) {
    if (current != nullptr && outcome.verdict == Verdict::fail) current->conclude(outcome);
}

}  // namespace clkit::checks::transcript
