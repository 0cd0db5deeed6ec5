#pragma once

/// Pointers to Godot's objects. Their methods are in the generated `engine.hpp` of each folder.

#include <cstdint>
#include <utility>

#include "binding/values.hpp"

namespace graze::gd {

/// Owns nothing, and dangles once the object is freed: keep `id()` of anything that a script could free.
class Object {
public:
    static constexpr VariantType tag = GDEXTENSION_VARIANT_TYPE_OBJECT;

    Object() = default;
    explicit Object(void* pointer) : pointer_(pointer) {}

    /// Null if it has been freed.
    [[nodiscard]] static Object from_id(std::uint64_t id) { return Object(api.object_get_instance_from_id(id)); }
    [[nodiscard]] static Object singleton(const StringName& name) { return Object(api.global_get_singleton(&name)); }
    /// A new object of any class. Put a RefCounted in a Ref; give a node a parent.
    [[nodiscard]] static Object create(const StringName& class_name);

    [[nodiscard]] void* pointer() const { return pointer_; }
    /// Zero for null.
    [[nodiscard]] std::uint64_t id() const { return pointer_ != nullptr ? api.object_get_instance_id(pointer_) : 0; }
    /// Whether it is of that class or a subclass. False for null.
    [[nodiscard]] bool is(const String& class_name) const;
    /// False for an object with no script.
    [[nodiscard]] bool script_has(const StringName& method) const {
        return api.object_has_script_method(pointer_, &method) != 0;
    }
    /// Ends construction, once an extension's instance is attached.
    void finish_construction() const;
    void destroy() const { api.object_destroy(pointer_); }

    explicit operator bool() const { return pointer_ != nullptr; }
    friend bool operator==(Object, Object) = default;

private:
    void* pointer_ = nullptr;
};

/// Keeps a RefCounted alive.
class Ref : public Object {
public:
    Ref() = default;
    explicit Ref(Object counted);
    Ref(const Ref& other) : Ref(Object(other.pointer())) {}
    Ref(Ref&& other) noexcept { std::swap<Object>(*this, other); }
    Ref& operator=(Ref other) noexcept {
        std::swap<Object>(*this, other);
        return *this;
    }
    ~Ref();
};

/// An Object or a Ref in the signature of a bound method, where Godot shows its class and calls are checked against it.
template <class Pointer, Literal ClassName>
struct Typed : Pointer {
    static constexpr const char* class_name = ClassName.text.data();

    Typed() = default;
    Typed(Object object) : Pointer(object) {}
};

template <Literal ClassName>
using ObjectOf = Typed<Object, ClassName>;
template <Literal ClassName>
using RefOf = Typed<Ref, ClassName>;

}  // namespace graze::gd
