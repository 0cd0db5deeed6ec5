#pragma once

/// The functions of Godot's C interface that the add-on uses.

#include <gdextension_interface.h>

#include <array>
#include <cstdint>

// clang-format off
#define GRAZE_INTERFACE_FUNCTIONS(X) \
    X(ArrayOperatorIndex, array_operator_index) \
    X(ArrayOperatorIndexConst, array_operator_index_const) \
    X(ArraySetTyped, array_set_typed) \
    X(CallableCustomCreate2, callable_custom_create2) \
    X(ClassdbConstructObject2, classdb_construct_object2) \
    X(ClassdbGetMethodBind, classdb_get_method_bind) \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5) \
    X(ClassdbRegisterExtensionClassIntegerConstant, classdb_register_extension_class_integer_constant) \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method) \
    X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property) \
    X(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal) \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class) \
    X(DictionaryOperatorIndex, dictionary_operator_index) \
    X(EditorAddPlugin, editor_add_plugin) \
    X(EditorRemovePlugin, editor_remove_plugin) \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor) \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor) \
    X(GlobalGetSingleton, global_get_singleton) \
    X(ObjectDestroy, object_destroy) \
    X(ObjectFreeInstanceBinding, object_free_instance_binding) \
    X(ObjectGetInstanceBinding, object_get_instance_binding) \
    X(ObjectGetInstanceFromId, object_get_instance_from_id) \
    X(ObjectGetInstanceId, object_get_instance_id) \
    X(ObjectHasScriptMethod, object_has_script_method) \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall) \
    X(ObjectSetInstance, object_set_instance) \
    X(ObjectSetInstanceBinding, object_set_instance_binding) \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const) \
    X(PackedColorArrayOperatorIndexConst, packed_color_array_operator_index_const) \
    X(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const) \
    X(PackedInt32ArrayOperatorIndexConst, packed_int32_array_operator_index_const) \
    X(PackedInt64ArrayOperatorIndexConst, packed_int64_array_operator_index_const) \
    X(PackedStringArrayOperatorIndexConst, packed_string_array_operator_index_const) \
    X(PackedVector2ArrayOperatorIndexConst, packed_vector2_array_operator_index_const) \
    X(PrintError, print_error) \
    X(PrintWarning, print_warning) \
    X(RefSetObject, ref_set_object) \
    X(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars) \
    X(StringNameNewWithUtf8CharsAndLen, string_name_new_with_utf8_chars_and_len) \
    X(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2) \
    X(StringToUtf8Chars, string_to_utf8_chars) \
    X(VariantCall, variant_call) \
    X(VariantCanConvertStrict, variant_can_convert_strict) \
    X(VariantConstruct, variant_construct) \
    X(VariantDestroy, variant_destroy) \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id) \
    X(VariantGetPtrBuiltinMethod, variant_get_ptr_builtin_method) \
    X(VariantGetPtrConstructor, variant_get_ptr_constructor) \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor) \
    X(VariantGetPtrUtilityFunction, variant_get_ptr_utility_function) \
    X(VariantGetTypeName, variant_get_type_name) \
    X(VariantGetKeyed, variant_get_keyed) \
    X(VariantHash, variant_hash) \
    X(VariantHashCompare, variant_hash_compare) \
    X(VariantIterGet, variant_iter_get) \
    X(VariantIterInit, variant_iter_init) \
    X(VariantIterNext, variant_iter_next) \
    X(VariantNewCopy, variant_new_copy) \
    X(VariantStringify, variant_stringify) \
    X(WorkerThreadPoolAddNativeGroupTask, worker_thread_pool_add_native_group_task)
// clang-format on

namespace graze::gd {

using VariantType = GDExtensionVariantType;

/// What Godot offers for one type of Variant. Null where the type has no such operation.
struct TypeFunctions {
    GDExtensionPtrConstructor construct = nullptr;
    GDExtensionPtrConstructor copy = nullptr;
    GDExtensionPtrDestructor destroy = nullptr;
    GDExtensionVariantFromTypeConstructorFunc box = nullptr;
    GDExtensionTypeFromVariantConstructorFunc unbox = nullptr;
    GDExtensionPtrBuiltInMethod size = nullptr;
    GDExtensionPtrBuiltInMethod resize = nullptr;
};

struct Interface {
#define GRAZE_DECLARE(Type, name) GDExtensionInterface##Type name = nullptr;
    GRAZE_INTERFACE_FUNCTIONS(GRAZE_DECLARE)
#undef GRAZE_DECLARE
    /// For the functions that only the editor has.
    GDExtensionInterfaceGetProcAddress find = nullptr;
    GDExtensionClassLibraryPtr library = nullptr;
    std::array<TypeFunctions, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX> types{};
};

/// Written once, by `load_interface`.
inline constinit Interface api;

}  // namespace graze::gd
