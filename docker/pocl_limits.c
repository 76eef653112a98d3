// PoCL sizes itself by the host's cores and memory, so in a limited container it is throttled or killed. The images
// register this library in its place. It links PoCL, through which the loader finds every entry point, and only sets
// PoCL's variables first. Unlike an entry point script, that reaches every program in the container.

#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// The number at `position` in a file of the cgroup, or 0 if there is none: "max" and -1 both mean no limit.
static long long cgroup_number(const char* name, int position) {
    char text[256];
    snprintf(text, sizeof text, "/sys/fs/cgroup/%s", name);
    FILE* file = fopen(text, "r");
    if (file == nullptr) return 0;
    char* rest = fgets(text, sizeof text, file);
    fclose(file);
    long long number = 0;
    for (int i = 0; rest != nullptr && i <= position; ++i) number = strtoll(rest, &rest, 10);
    return number > 0 ? number : 0;
}

// A variable that the user has set is left alone.
static void set_default(const char* name, const char* prefix, long long value) {
    char text[64];
    snprintf(text, sizeof text, "%s%lld", prefix, value);
    setenv(name, text, 0);
}

[[gnu::constructor]] static void apply_limits(void) {
    // Only one of cgroup v2 and v1 is mounted, so one term of each sum is 0.
    const long long quota = cgroup_number("cpu.max", 0) + cgroup_number("cpu/cpu.cfs_quota_us", 0);
    const long long period = cgroup_number("cpu.max", 1) + cgroup_number("cpu/cpu.cfs_period_us", 0);
    const long long memory = cgroup_number("memory.max", 0) + cgroup_number("memory/memory.limit_in_bytes", 0);

    if (quota > 0 && period > 0 && quota < period * sysconf(_SC_NPROCESSORS_ONLN)) {
        const long long cores = (quota + period - 1) / period;
        set_default("POCL_MAX_PTHREAD_COUNT", "", cores);
        set_default("POCL_CPU_MAX_CU_COUNT", "", cores);  // its name from PoCL 4 on
    }
    if (memory > 0 && memory / sysconf(_SC_PAGESIZE) < sysconf(_SC_PHYS_PAGES)) {
        // In whole GiB. A quarter is left for the compiler and the program itself.
        const long long gibibytes = (memory / 4 * 3) >> 30;
        set_default("POCL_MEMORY_LIMIT", "", gibibytes > 1 ? gibibytes : 1);
    }

    // A uid that the image does not know has no home, and PoCL cannot build without a cache.
    const char* home = getenv("HOME");
    if (getenv("XDG_CACHE_HOME") == nullptr && (home == nullptr || access(home, W_OK) != 0)) {
        set_default("POCL_CACHE_DIR", "/tmp/pocl-", getuid());
    }
}
