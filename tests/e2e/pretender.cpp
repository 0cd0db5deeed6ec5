// An extension that loads Graze, and shows it a Godot that is older or has double precision. All else is the real one.

#include <dlfcn.h>

#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace {

using Find = void* (*)(const char* name);
using Constructor = void (*)(void* value, const void* arguments);

Find real_find = nullptr;

void get_old_version(std::uint32_t* version) {
    version[0] = 4;
    version[1] = 5;
}

void construct_vector_of_doubles(void* value, const void* /*arguments*/) {
    static_cast<double*>(value)[0] = 0;
    static_cast<double*>(value)[1] = 0;
}

Constructor get_constructor(int type, int index) {
    constexpr int vector2 = 5;
    const auto real = reinterpret_cast<Constructor (*)(int, int)>(real_find("variant_get_ptr_constructor"));
    return type == vector2 && index == 0 ? construct_vector_of_doubles : real(type, index);
}

void* find(const char* text) {
    const std::string_view name = text;
    const std::string_view role = std::getenv("PRETEND");
    if (name == "get_godot_version2" && (role == "4.5" || role == "4.4")) {
        return role == "4.5" ? reinterpret_cast<void*>(get_old_version) : nullptr;
    }
    if (name == "variant_get_ptr_constructor" && role == "double") {
        return reinterpret_cast<void*>(get_constructor);
    }
    return real_find(text);
}

}  // namespace

extern "C" std::uint8_t graze_initialize(Find godot_find, void* library, void* initialization) {
    real_find = godot_find;
    void* const graze = dlopen(std::getenv("REAL_LIBRARY"), RTLD_NOW);
    const auto enter = reinterpret_cast<decltype(&graze_initialize)>(dlsym(graze, "graze_initialize"));
    return enter(find, library, initialization);
}
