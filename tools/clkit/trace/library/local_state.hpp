#pragma once

#include <pthread.h>

#include <cstddef>
#include <cstdint>

// What one process remembers about its OpenCL objects.
namespace clkit::trace {

// Guards all such state. It is never held while a driver is called, since drivers call back.
class Lock {
public:
    Lock() { acquire(); }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() { release(); }

    static void acquire() { pthread_mutex_lock(&mutex); }
    static void release() { pthread_mutex_unlock(&mutex); }

private:
    static inline pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
};

// A value for each of the handles that were used last. It cannot grow, so releases need no tracking: a handle that
// is reused is stored anew when it is created.
template <typename Value, std::size_t Sets>
class HandleCache {
public:
    void store(const void* handle, const Value& value) {
        const Lock lock;
        place_for(handle) = {handle, ++clock_, value};
    }

    // Calls `use` with the handle's value, and says whether there was one.
    bool visit(const void* handle, const auto& use) {
        const Lock lock;
        Entry& entry = place_for(handle);
        if (handle == nullptr || entry.handle != handle) return false;
        entry.last_use = ++clock_;
        use(entry.value);
        return true;
    }

    bool load(const void* handle, Value& copy) {
        return visit(handle, [&](const Value& value) { copy = value; });
    }

private:
    struct Entry {
        const void* handle;
        std::uint64_t last_use;
        Value value;
    };

    // The handle's entry, or the stalest of its set.
    Entry& place_for(const void* handle) {
        const std::uint64_t scattered = reinterpret_cast<std::uintptr_t>(handle) * 0x9E3779B97F4A7C15ULL >> 32;
        auto& set = sets_[scattered % Sets];
        Entry* stalest = set;
        for (Entry& entry : set) {
            if (entry.handle == handle) return entry;
            if (entry.last_use < stalest->last_use) stalest = &entry;
        }
        return *stalest;
    }

    Entry sets_[Sets][8]{};
    std::uint64_t clock_ = 0;
};

}  // namespace clkit::trace
