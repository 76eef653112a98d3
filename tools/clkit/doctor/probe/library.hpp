#pragma once

// The probe keeps to the calls of OpenCL 1.0, which every loader and driver has.
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>
#include <uv.h>

#include <string>

#include "doctor/facts.hpp"

// CLKIT_CALL(library, clFinish)(queue) tells the doctor of the call, and then makes it.
#define CLKIT_CALL(library, name) (library).begin(#name, &cl_icd_dispatch::name)

namespace clkit::doctor {

// Ends one part of the probe's work.
struct Refusal {
    int code = 0;
    std::string text;
};

inline void require(cl_int code) {
    if (code != CL_SUCCESS) throw Refusal{.code = code};
}

// A loader, a driver or a layer that is loaded by hand, and the trial that tells how it fares. It is never unloaded.
class Library {
public:
    Trial trial;

    void load(const std::string& name, bool as_loader);
    [[nodiscard]] bool is_loader() const { return is_loader_; }

    template <typename Function>
    Function exported(const char* name) {
        return reinterpret_cast<Function>(address_of(name));
    }

    // Throws if the library lacks it.
    void* required(const char* name);

    // What clGetExtensionFunctionAddress gives for it, or null.
    void* extension(const char* name);

    // A driver's calls are found through its platform.
    void use(cl_platform_id platform);

    template <typename Function>
    Function begin(const char* name, Function cl_icd_dispatch::* entry) {
        announce(name);
        if (!is_loader_ && table_->*entry != nullptr) return table_->*entry;
        return reinterpret_cast<Function>(is_loader_ ? required(name) : managed_entry(name));
    }

    // Runs one part of the work, and keeps in `outcome` how far it came.
    void attempt(Outcome& outcome, const auto& work) {
        Outcome* const outer = current_;
        current_ = &outcome;
        outcome.state = Outcome::State::running;
        try {
            work();
            outcome = {.state = Outcome::State::passed};
        } catch (const Refusal& refusal) {
            outcome = {
                .state = Outcome::State::failed, .step = outcome.step, .code = refusal.code, .text = refusal.text};
        }
        current_ = outer;
    }

    // Sends the whole trial, so that the doctor has it if the step never returns.
    void announce(const char* step);

private:
    void* address_of(const char* name);
    void* managed_entry(const char* name);

    uv_lib_t handle_{};
    bool is_loader_ = false;
    cl_platform_id platform_ = nullptr;
    const cl_icd_dispatch* table_ = nullptr;
    Outcome* current_ = nullptr;
};

// The answer to a clGet*Info query of any size. `ask` takes the call's last three arguments.
std::string answer_of(const auto& ask) {
    constexpr std::size_t most_bytes = 16 << 20;
    std::size_t size = 0;
    require(ask(0, nullptr, &size));
    if (size > most_bytes)
        throw Refusal{.text = "A query's answer is said to have " + std::to_string(size) + " bytes."};
    std::string answer(size, '\0');
    if (size > 0) require(ask(size, answer.data(), nullptr));
    return answer;
}

// The handles behind a Platform of the trial.
struct Handles {
    cl_platform_id platform = nullptr;
    std::vector<cl_device_id> devices;
};

std::vector<Handles> list_platforms(Library& library);
void run_kernel(Library& library, cl_platform_id platform, cl_device_id device);

}  // namespace clkit::doctor
