// Preloaded into Godot ahead of AddressSanitizer, which aborts if a library is opened with RTLD_DEEPBIND.

#include <dlfcn.h>

extern "C" void* dlopen(const char* file, int mode) noexcept {
    static const auto next = reinterpret_cast<void* (*)(const char*, int)>(dlsym(RTLD_NEXT, "dlopen"));
    return next(file, mode & ~RTLD_DEEPBIND);
}
