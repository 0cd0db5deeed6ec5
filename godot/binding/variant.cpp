#include "binding/variant.hpp"

#include <algorithm>

#include "binding/log.hpp"

namespace graze::gd {
namespace {

/// Nil for a type that is not one of our packed arrays.
VariantType element_type(VariantType packed) {
    switch (packed) {
        case GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY:
        case GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY:
        case GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY:
            return variant_type<int>;
        case GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY:
            return variant_type<float>;
        case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY:
            return variant_type<Vec2>;
        case GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY:
            return String::tag;
        default:
            return Variant::tag;
    }
}

struct BoundFunction {
    Callable::Function function;
    void* context;

    friend bool operator==(const BoundFunction&, const BoundFunction&) = default;
};

BoundFunction& bound(void* pointer) {
    return *static_cast<BoundFunction*>(pointer);
}

}  // namespace

std::string type_name(VariantType type) {
    String name;
    api.variant_get_type_name(type, &name);
    return name.utf8();
}

std::string Variant::text() const {
    String result;
    api.variant_stringify(this, &result);
    return result.utf8();
}

std::string Variant::type_name() const {
    if (is_freed_object()) {
        return "a freed object";
    }
    if (object()) {
        return call("get_class"_name).text();
    }
    return is_nil() || type_ == Object::tag ? "null" : gd::type_name(type_);
}

bool Variant::is_freed_object() const {
    return type_ == Object::tag && api.variant_get_object_instance_id(this) != 0 && !object();
}

Object Variant::object() const {
    return type_ == Object::tag ? Object::from_id(api.variant_get_object_instance_id(this)) : Object();
}

bool Variant::converts_to(VariantType wanted) const {
    if (type_ == wanted || wanted == tag) {
        return true;
    }
    if (api.variant_can_convert_strict(type_, wanted) == 0) {
        return false;
    }
    if (type_ != Array::tag) {
        return true;
    }
    // Godot would turn an element of the wrong type into zero without a word.
    const VariantType element = element_type(wanted);
    const auto array = unbox<Array>();
    return std::ranges::all_of(array.items(), [element](const Variant& item) {
        return element == tag || item.type_ == element || api.variant_can_convert_strict(item.type_, element) != 0;
    });
}

Variant Variant::converted(VariantType wanted) const {
    if (!converts_to(wanted)) {
        return {};
    }
    if (type_ == Object::tag) {
        return wanted == Rid::tag && object() ? Variant(call("get_rid"_name).as<Rid>()) : Variant();
    }
    const void* const source = this;
    Variant result;
    GDExtensionCallError error{};
    api.variant_construct(wanted, &result, &source, 1, &error);
    return result.type_ == wanted ? std::move(result) : Variant();
}

Array Array::of(std::initializer_list<Variant> items) {
    Array array;
    std::ranges::copy(items, array.resize(items.size()).begin());
    return array;
}

std::span<const Variant> Array::items() const {
    const std::size_t count = size();
    return {count > 0 ? static_cast<const Variant*>(api.array_operator_index_const(this, 0)) : nullptr, count};
}

void Array::push_back(Variant item) {
    resize(size() + 1).back() = std::move(item);
}

std::span<Variant> Array::resize(std::size_t count) {
    set_size(count);
    return {count > 0 ? static_cast<Variant*>(api.array_operator_index(this, 0)) : nullptr, count};
}

void Array::set_element_type(VariantType type, const StringName& class_name) {
    const Variant no_script;
    api.array_set_typed(this, type, &class_name, &no_script);
}

Callable::Callable(Object target, const StringName& method) {
    constexpr int from_object_and_method = 2;
    const std::array<const void*, 2> arguments{&target, &method};
    api.variant_get_ptr_constructor(tag, from_object_and_method)(this, arguments.data());
}

Callable::Callable(Function function, void* context, Object owner) {
    GDExtensionCallableCustomInfo2 info{};
    info.callable_userdata = new BoundFunction{function, context};
    info.token = api.library;
    info.object_id = owner.id();
    info.call_func = [](void* self, const void* const* arguments, GDExtensionInt count, void* result,
                        GDExtensionCallError* error) {
        error->error = GDEXTENSION_CALL_OK;
        const std::span boxed(reinterpret_cast<const Variant* const*>(arguments), static_cast<std::size_t>(count));
        write_result(result, bound(self).function(bound(self).context, boxed));
    };
    info.free_func = [](void* self) { delete &bound(self); };
    info.hash_func = [](void* self) {
        return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(bound(self).context) >> 4U);
    };
    info.equal_func = [](void* a, void* b) { return static_cast<GDExtensionBool>(bound(a) == bound(b)); };
    api.callable_custom_create2(this, &info);
}

void CallbackView::report_failure(std::size_t argument_count) const {
    const Variant callable(boxed_);
    if (callable.call("is_valid"_name).as<bool>()) {
        log_error(callable.text(), "this callback does not accept the " + std::to_string(argument_count) +
                                       " arguments that the physics engine passes");
    }
}

}  // namespace graze::gd
