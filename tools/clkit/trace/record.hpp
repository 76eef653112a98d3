#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "trace/calls.hpp"

// What a traced program did. It is one file, which starts as zeros and which all of the program's processes map.
// So it has a fixed size and outlives a crash. There is no lock that a dying process could leave held.
namespace clkit::trace {

inline constexpr const char* record_variable = "CLKIT_TRACE_RECORD";

using Counter = std::atomic<std::uint64_t>;
using Key = std::uint64_t;  // a hash of what tells entries apart; never 0
static_assert(Counter::is_always_lock_free);

template <typename Entry, std::size_t Size>
struct Table {
    struct Slot {
        std::atomic<Key> key;
        Counter order;  // of arrival, from 1; 0 until the entry is described
        Entry entry;
    };
    Counter arrivals;
    Slot slots[Size];

    // The entry for `key`, or null if there is no room. Whoever adds it calls `describe`, and may call the driver.
    Entry* find_or_add(Key key, const auto& describe) { return find_or_add(key, true, describe); }

    Entry* find_or_add(Key key, bool may_add, const auto& describe) {
        constexpr std::size_t most_probes = Size < 128 ? Size : 128;
        for (std::size_t probe = 0; probe < most_probes; ++probe) {
            Slot& slot = slots[(key + probe) % Size];
            Key found = slot.key;
            if (found == 0 && !may_add) break;
            if (found == 0 && slot.key.compare_exchange_strong(found, key)) {
                describe(slot.entry);
                slot.order = ++arrivals;
                return &slot.entry;
            }
            if (found == key) return &slot.entry;
        }
        return nullptr;
    }
};

struct Loader {
    char path[512];
    Counter is_layered;  // else its calls were caught by preloading
};

struct Device {
    char name[256], platform[256], driver[128], version[128];
    std::uint64_t type;
};

struct Kernel {
    char name[192];
    Key device;
    Counter launches;
    Counter finished;  // launches that were seen to complete
    Counter timed;     // and of those, the ones that the driver gave a time for
    Counter nanoseconds;
};

// Calls that failed alike.
struct FailedCall {
    unsigned call;
    int code;
    char cause[512];
    int is_explained;  // else `cause` holds at most the circumstances
    Key log;
    Counter count;
};

struct BuildLog {
    char text[16384];
};

struct Name {
    char text[512];
};

enum class Route { to_device, from_device, on_device, mapped_for_writing, mapped_for_reading, host_memory, svm_copies };
inline constexpr std::size_t route_count = static_cast<std::size_t>(Route::svm_copies) + 1;

struct Record {
    Counter loads;      // of the tracing library
    Counter processes;  // that called OpenCL
    Counter entered[call_count], returned[call_count], failed[call_count];
    Counter last_call;
    Counter last_kernel;     // its key
    Counter empty_launches;  // of no work-items, which succeed from OpenCL 2.1 on
    Counter bytes[route_count], transfers[route_count];

    Table<Loader, 8> loaders;
    Table<Name, 8> untraced_libraries;
    Table<Name, 32> extension_functions;  // that enqueue work, past the loader and so past us
    Table<Device, 64> devices;
    Table<Kernel, 4096> kernels;
    Kernel other_kernels;
    Table<FailedCall, 512> failures;
    Counter causes[call_count];  // how many entries of `failures` each call has
    Table<BuildLog, 64> logs;
};

}  // namespace clkit::trace
