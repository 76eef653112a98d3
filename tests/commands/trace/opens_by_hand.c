// A program that is not linked with a loader. It opens one, or else the plug-in that its argument names.

#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char** argv) {
    void* library = dlopen(argc > 1 ? argv[1] : "libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) return 1;
    if (argc > 1) return ((int (*)(const char*))dlsym(library, "careless"))("");
    unsigned platforms = 0;
    ((int (*)(unsigned, void*, unsigned*))dlsym(library, "clGetPlatformIDs"))(0, nullptr, &platforms);
    printf("platforms %u\n", platforms);
    return 0;
}
