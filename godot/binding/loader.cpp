#include "binding/loader.hpp"

#include <cstddef>
#include <string>
#include <utility>

#include "binding/containers.hpp"
#include "binding/log.hpp"
#include "generated/binding/engine.hpp"
#include "generated/build.hpp"

namespace graze::gd {
namespace {

// Godot reads and writes these through pointers, so they must be laid out as its own types are.
static_assert(sizeof(bool) == build::size_of_bool);
static_assert(sizeof(Wire<int>) == build::size_of_int);
static_assert(sizeof(Wire<float>) == build::size_of_float);
static_assert(sizeof(Vec2) == build::size_of_Vector2);
static_assert(sizeof(Transform) == build::size_of_Transform2D);
static_assert(sizeof(Rid) == build::size_of_RID);
static_assert(sizeof(Rect2) == build::size_of_Rect2);
static_assert(sizeof(Color) == build::size_of_Color);
static_assert(sizeof(Object) == build::size_of_Object);
static_assert(sizeof(String) == build::size_of_String);
static_assert(sizeof(StringName) == build::size_of_StringName);
static_assert(sizeof(NodePath) == build::size_of_NodePath);
static_assert(sizeof(Callable) == build::size_of_Callable);
static_assert(sizeof(Array) == build::size_of_Array);
static_assert(sizeof(Dictionary) == build::size_of_Dictionary);
static_assert(sizeof(Variant) == build::size_of_Variant);
static_assert(sizeof(PackedByteArray) == build::size_of_PackedByteArray);
static_assert(sizeof(PackedColorArray) == build::size_of_PackedColorArray);
static_assert(sizeof(PackedInt32Array) == build::size_of_PackedInt32Array);
static_assert(sizeof(PackedInt64Array) == build::size_of_PackedInt64Array);
static_assert(sizeof(PackedFloat32Array) == build::size_of_PackedFloat32Array);
static_assert(sizeof(PackedStringArray) == build::size_of_PackedStringArray);
static_assert(sizeof(PackedVector2Array) == build::size_of_PackedVector2Array);
static_assert(sizeof(Ref) == build::size_of_Object);
static_assert(sizeof(VariantView) == build::size_of_Variant);

static_assert(offsetof(Vec2, y) == build::offset_of_Vector2_y);
static_assert(offsetof(Rect2, size) == build::offset_of_Rect2_size);
static_assert(offsetof(Transform, y) == build::offset_of_Transform2D_y);
static_assert(offsetof(Transform, origin) == build::offset_of_Transform2D_origin);
static_assert(offsetof(Color, g) == build::offset_of_Color_g);
static_assert(offsetof(Color, b) == build::offset_of_Color_b);
static_assert(offsetof(Color, a) == build::offset_of_Color_a);

template <class Function>
bool load(GDExtensionInterfaceGetProcAddress find, const char* name, Function& function) {
    function = reinterpret_cast<Function>(find(name));
    return function != nullptr;
}

/// All zeros before Godot 4.5.
GDExtensionGodotVersion2 read_version() {
    GDExtensionGodotVersion2 version{};
    if (GDExtensionInterfaceGetGodotVersion2 get = nullptr; load(api.find, "get_godot_version2", get)) {
        get(&version);
    }
    return version;
}

bool is_new_enough() {
    const GDExtensionGodotVersion2 version = read_version();
    return std::pair(version.major, version.minor) >= std::pair(build::oldest_major, build::oldest_minor);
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

std::string godot_version() {
    const GDExtensionGodotVersion2 version = read_version();
    return std::to_string(version.major) + "." + std::to_string(version.minor) + "." + std::to_string(version.patch);
}

String manifest_path() {
    const PackedStringArray paths = engine::GDExtensionManager::get_loaded_extensions();
    for (const String& path : paths.items()) {
        if (engine::GDExtensionManager::get_extension(path).pointer() == api.library) {
            return path;
        }
    }
    return {};
}

bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    api.library = library;
    api.find = find;
    load(find, "print_error", api.print_error);
    if (!is_new_enough() || !load_functions(find)) {
        return refuse("this build needs Godot " + std::to_string(build::oldest_major) + "." +
                      std::to_string(build::oldest_minor) + " or a later Godot 4.");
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
