#pragma once

#include "trace/library/driver.hpp"
#include "trace/record.hpp"

// Writes to the record.
namespace clkit::trace {

// Maps the record at its first call. Null if clkit did not start this program, and then nothing else may be noted.
Record* open_record();

Key key_of(const char* text, Key earlier = 0);
Key key_of(std::uint64_t number, Key earlier);

// Appends to the text in an array, as much as fits.
[[gnu::format(printf, 3, 4)]] void append(char* text, std::size_t room, const char* format, ...);

template <std::size_t Room>
void append(char (&text)[Room], const char* more) {
    append(text, Room, "%s", more);
}

// Why a call failed.
struct Cause {
    char text[sizeof(FailedCall::cause)] = "";
    Key log = 0;
    bool is_found = true;  // false if the text only gives the circumstances

    [[gnu::format(printf, 2, 3)]] void add(const char* format, ...);
};

void note_entry(Call call);
void note_return(Call call);
void note_failure(Call call, cl_int code, const Cause& cause);
void note_transfer(Route route, std::uint64_t bytes);
void note_extension_function(const char* name);
void note_context(cl_context context);
Key note_device(cl_device_id device);

// These two may be called without a record.
void note_loader(const char* path, bool is_layered);
void note_untraced_library(const char* path);

bool has_seen_a_call();

}  // namespace clkit::trace
