#include "trace/library/recorder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstring>

#include "trace/library/launches.hpp"
#include "trace/library/local_state.hpp"

namespace clkit::trace {
namespace {

// Past this many for one call, further causes are folded into one, so that a loop cannot crowd out other failures.
constexpr std::uint64_t most_causes = 24;

Record* record = nullptr;
std::atomic<bool> is_counted = false, was_called = false;
HandleCache<Key, 64> device_keys;

void after_fork_in_child() {
    Lock::release();
    is_counted = false;
    forget_launches();
}

void map_record() {
    const int programs_errno = errno;
    const char* path = std::getenv(record_variable);
    const int file = path != nullptr ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file >= 0 && lseek(file, 0, SEEK_END) == sizeof(Record)) {
        // The lock lasts as long as the mapping, which tells clkit whether anyone is still running.
        flock(file, LOCK_SH | LOCK_NB);
        void* memory = mmap(nullptr, sizeof(Record), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        if (memory != MAP_FAILED) {
            record = static_cast<Record*>(memory);
            ++record->loads;
            pthread_atfork(Lock::acquire, Lock::release, after_fork_in_child);
        }
    }
    if (file >= 0) close(file);
    errno = programs_errno;
}

[[gnu::format(printf, 3, 0)]] void append_list(char* text, std::size_t room, const char* format, std::va_list values) {
    const std::size_t used = strnlen(text, room - 1);
    std::vsnprintf(text + used, room - used, format, values);
}

void note_name(auto& table, const char* name) {
    table.find_or_add(key_of(name), [&](Name& entry) { append(entry.text, name); });
}

// Tells a machine's identical cards apart, in the same way in every process.
std::uint64_t position_in(cl_platform_id platform, cl_device_id device) {
    constexpr cl_uint most = 64;
    cl_device_id devices[most]{};
    driver().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, most, devices, nullptr);
    cl_uint position = 0;
    while (position < most && devices[position] != device) ++position;
    return position;
}

Key describe_device(cl_device_id device) {
    const auto text = [&](cl_device_info query) { return TextAnswer(driver().clGetDeviceInfo, device, query); };
    auto* platform = ask<cl_platform_id>(driver().clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
    const TextAnswer name = text(CL_DEVICE_NAME), version = text(CL_DRIVER_VERSION);
    const Key key = key_of(name.text(), key_of(position_in(platform, device), key_of(version.text())));
    record->devices.find_or_add(key, [&](Device& entry) {
        append(entry.name, name.text());
        append(entry.platform, TextAnswer(driver().clGetPlatformInfo, platform, CL_PLATFORM_NAME).text());
        append(entry.driver, version.text());
        append(entry.version, text(CL_DEVICE_VERSION).text());
        entry.type = ask<cl_device_type>(driver().clGetDeviceInfo, device, CL_DEVICE_TYPE);
    });
    device_keys.store(device, key);
    return key;
}

}  // namespace

Record* open_record() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, map_record);
    return record;
}

Key key_of(std::uint64_t number, Key earlier) {
    const Key mixed = (earlier + number + 1) * 0x9E3779B97F4A7C15ULL;
    const Key key = mixed ^ (mixed >> 29);
    return key != 0 ? key : 1;
}

Key key_of(const char* text, Key earlier) {
    for (; *text != '\0'; ++text) earlier = key_of(static_cast<unsigned char>(*text), earlier);
    return key_of(std::uint64_t{0}, earlier);
}

void append(char* text, std::size_t room, const char* format, ...) {
    std::va_list values;
    va_start(values, format);
    append_list(text, room, format, values);
    va_end(values);
}

void Cause::add(const char* format, ...) {
    std::va_list values;
    va_start(values, format);
    append_list(text, sizeof text, format, values);
    va_end(values);
}

void note_entry(Call call) {
    if (!is_counted && !is_counted.exchange(true)) {
        ++record->processes;
        was_called = true;
    }
    ++record->entered[static_cast<unsigned>(call)];
    record->last_call.store(static_cast<unsigned>(call), std::memory_order_relaxed);
}

void note_return(Call call) { ++record->returned[static_cast<unsigned>(call)]; }

void note_failure(Call call, cl_int code, const Cause& cause) {
    const auto index = static_cast<unsigned>(call);
    const Key of_error = key_of(index, key_of(static_cast<cl_uint>(code), 0));
    const auto add = [&](const char* text, Key log, bool may_add) {
        const Key key = key_of(text, key_of(log, of_error));
        return record->failures.find_or_add(key, may_add, [&](FailedCall& entry) {
            entry.call = index;
            entry.code = code;
            entry.log = log;
            entry.is_explained = cause.is_found && *cause.text != '\0' ? 1 : 0;
            append(entry.cause, text);
            if (log == 0) ++record->causes[index];
        });
    };
    ++record->failed[index];
    FailedCall* entry = add(cause.text, cause.log, cause.log != 0 || record->causes[index] < most_causes);
    if (entry == nullptr) entry = add("with other arguments than those above", 0, true);
    if (entry != nullptr) ++entry->count;
}

void note_transfer(Route route, std::uint64_t bytes) {
    ++record->transfers[static_cast<unsigned>(route)];
    record->bytes[static_cast<unsigned>(route)] += bytes;
}

void note_extension_function(const char* name) {
    if (std::strncmp(name, "clEnqueue", std::strlen("clEnqueue")) == 0) note_name(record->extension_functions, name);
}

void note_context(cl_context context) {
    // Asked anew, since a released sub-device's handle may come back as another's.
    for (cl_device_id device : devices_of(context)) describe_device(device);
}

Key note_device(cl_device_id device) {
    Key key = 0;
    return device == nullptr || device_keys.load(device, key) ? key : describe_device(device);
}

void note_loader(const char* path, bool is_layered) {
    if (open_record() == nullptr) return;
    char resolved[PATH_MAX];
    if (realpath(path, resolved) != nullptr) path = resolved;
    Loader* entry = record->loaders.find_or_add(key_of(path), [&](Loader& added) { append(added.path, path); });
    if (entry != nullptr && is_layered) entry->is_layered = 1;
}

void note_untraced_library(const char* path) {
    if (open_record() != nullptr) note_name(record->untraced_libraries, path);
}

bool has_seen_a_call() { return was_called; }

}  // namespace clkit::trace
