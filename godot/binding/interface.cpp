#include "binding/interface.hpp"

#include <string>
#include <utility>

#include "binding/containers.hpp"
#include "binding/log.hpp"
#include "generated/build.hpp"

namespace graze::gd {
namespace {

template <class Function>
bool load(GDExtensionInterfaceGetProcAddress find, const char* name, Function& function) {
    function = reinterpret_cast<Function>(find(name));
    return function != nullptr;
}

bool is_new_enough(GDExtensionInterfaceGetProcAddress find) {
    GDExtensionInterfaceGetGodotVersion2 get_version = nullptr;
    if (!load(find, "get_godot_version2", get_version)) {
        return false;
    }
    GDExtensionGodotVersion2 version{};
    get_version(&version);
    return std::pair(version.major, version.minor) >= std::pair(build::godot_major, build::godot_minor);
}

bool load_functions(GDExtensionInterfaceGetProcAddress find) {
    bool complete = true;
#define GRAZE_LOAD(Type, name) complete &= load(find, #name, api.name);
    GRAZE_INTERFACE_FUNCTIONS(GRAZE_LOAD)
#undef GRAZE_LOAD
    return complete;
}

void load_types() {
    for (int index = GDEXTENSION_VARIANT_TYPE_BOOL; index < GDEXTENSION_VARIANT_TYPE_VARIANT_MAX; ++index) {
        const auto type = static_cast<VariantType>(index);
        TypeFunctions& functions = api.types[index];
        functions.box = api.get_variant_from_type_constructor(type);
        functions.unbox = api.get_variant_to_type_constructor(type);
        if (type != GDEXTENSION_VARIANT_TYPE_OBJECT) {
            functions.construct = api.variant_get_ptr_constructor(type, 0);
            functions.copy = api.variant_get_ptr_constructor(type, 1);
            functions.destroy = api.variant_get_ptr_destructor(type);
        }
        if (type >= GDEXTENSION_VARIANT_TYPE_ARRAY) {
            functions.size = api.variant_get_ptr_builtin_method(type, &"size"_name, build::size_hash);
            functions.resize = api.variant_get_ptr_builtin_method(type, &"resize"_name, build::resize_hash);
        }
    }
}

/// A Vector2 of doubles overwrites all four floats.
bool has_single_precision() {
    alignas(double) std::array<float, 4> probe{1, 1, 1, 1};
    api.types[GDEXTENSION_VARIANT_TYPE_VECTOR2].construct(probe.data(), nullptr);
    return probe.back() == 1;
}

template <class T>
bool reads_back(T value) {
    Variant boxed;
    api.types[variant_type<T>].box(&boxed, &value);
    return boxed.type() == variant_type<T> && boxed.as<T>() == value;
}

/// Variant reads small values in place, which the C interface does not promise to allow.
bool has_known_variant_layout() {
    return reads_back(true) && reads_back(std::int64_t{-3}) && reads_back(0.25) && reads_back(Vec2{1, 2}) &&
           reads_back(Rid{5}) && reads_back(Rect2{{1, 2}, {3, 4}}) && reads_back(Color{1, 2, 3, 4});
}

bool refuse(const std::string& reason) {
    if (api.print_error != nullptr) {
        log_error("Graze", reason + " The add-on stays off.");
    }
    return false;
}

}  // namespace

bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    api.library = library;
    api.find = find;
    load(find, "print_error", api.print_error);
    if (!is_new_enough(find) || !load_functions(find)) {
        return refuse("this build needs Godot " + std::to_string(build::godot_major) + "." +
                      std::to_string(build::godot_minor) + " or a later Godot 4.");
    }
    load_types();
    if (!has_single_precision()) {
        return refuse("this Godot was built with precision=double, and Graze needs the usual single precision.");
    }
    if (!has_known_variant_layout()) {
        return refuse("this Godot stores values in a way that this version of Graze does not know.");
    }
    return true;
}

}  // namespace graze::gd
