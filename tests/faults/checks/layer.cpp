// A loader layer that plants the fault that CLKIT_FAULT names.

#include "faults/layer.hpp"

#include <cstdio>
#include <vector>

#include "faults.hpp"

const cl_icd_dispatch& real = driver;

namespace {

std::vector<Fault>& all_faults() {
    static std::vector<Fault> faults;
    return faults;
}

std::function<void(cl_icd_dispatch&)> edit_source(const std::function<void(std::string&)>& edit) {
    return [edit](cl_icd_dispatch& calls) {
        static const auto chosen_edit = edit;
        calls.clCreateProgramWithSource = [](cl_context context, cl_uint count, const char** parts, const size_t* sizes,
                                             cl_int* status) {
            if (count == 0 || parts == nullptr) {
                return real.clCreateProgramWithSource(context, count, parts, sizes, status);
            }
            std::string source;
            for (cl_uint i = 0; i < count; ++i) {
                source.append(parts[i], sizes != nullptr && sizes[i] != 0 ? sizes[i] : std::strlen(parts[i]));
            }
            chosen_edit(source);
            const char* text = source.c_str();
            return real.clCreateProgramWithSource(context, 1, &text, nullptr, status);
        };
    };
}

}  // namespace

Faults::Faults(std::initializer_list<Fault> faults) { all_faults().insert(all_faults().end(), faults); }

std::function<void(cl_icd_dispatch&)> prepend_source(const std::string& text) {
    return edit_source([text](std::string& source) { source.insert(0, text + "\n"); });
}

std::function<void(cl_icd_dispatch&)> replace_in_source(const std::string& from, const std::string& to) {
    return edit_source([from, to](std::string& source) {
        for (auto at = source.find(from); at != std::string::npos; at = source.find(from, at + to.size())) {
            source.replace(at, from.size(), to);
        }
    });
}

void plant_faults(cl_icd_dispatch& calls, std::string_view fault) {
    if (fault.empty()) return;
    const auto found = std::ranges::find(all_faults(), fault, &Fault::name);
    if (found == all_faults().end()) {
        std::fputs("CLKIT_FAULT names no fault\n", stderr);
        std::abort();
    }
    found->plant(calls);
}
