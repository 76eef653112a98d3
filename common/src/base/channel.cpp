#include <clkit/channel.hpp>

#include <cerrno>
#include <cstdlib>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <thread>
#endif

namespace clkit::channel {
namespace {

bool connected = false;

#ifndef _WIN32
// clkit never writes to the channel, so a read returns only when clkit is gone, however it ended.
void die_with_parent() {
    char byte = 0;
    while (read(descriptor, &byte, 1) < 0 && errno == EINTR) {
    }
    // A worker that leads its own process group takes the driver's children with it.
    kill(getpgrp() == getpid() ? 0 : getpid(), SIGKILL);
}
#endif

}  // namespace

void open() {
    connected = std::getenv(variable) != nullptr;
#ifndef _WIN32  // there, libuv ends children through a job object
    if (!connected) return;
    unsetenv(variable);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    std::thread(die_with_parent).detach();
#endif
}

void send(std::string_view line) {
    if (!connected) return;
    write_all(descriptor, line);
    write_all(descriptor, "\n");
}

void write_all(int file, std::string_view text) {
    while (!text.empty()) {
        const auto written = write(file, text.data(), static_cast<unsigned>(text.size()));
        if (written < 0 && errno != EINTR) return;
        if (written > 0) text.remove_prefix(written);
    }
}

}  // namespace clkit::channel
