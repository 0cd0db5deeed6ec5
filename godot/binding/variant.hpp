#pragma once

/// Variant, with the two types that it is made of in turn: Array and Callable.

#include <array>
#include <cstring>
#include <initializer_list>
#include <span>
#include <string>

#include "base/platform.hpp"
#include "binding/wire.hpp"
#include "generated/build.hpp"

namespace graze::gd {

template <class T>
concept Boxable = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::same_as<T, Vec2> || std::same_as<T, Transform> ||
    (T::tag != GDEXTENSION_VARIANT_TYPE_NIL);

/// A Variant's fields without its ownership, for Godot to read. It is valid while some Variant owns those contents,
/// even if they have been moved to another.
struct VariantView {
    VariantType type = GDEXTENSION_VARIANT_TYPE_NIL;
    alignas(8) std::array<std::uint64_t, 2> payload{};

    [[nodiscard]] bool is_nil() const { return type == GDEXTENSION_VARIANT_TYPE_NIL; }
};

/// Any of Godot's values. Small plain ones are boxed and unboxed in place, with no call into the engine;
/// `load_interface` has checked that layout.
class Variant {
public:
    static constexpr VariantType tag = GDEXTENSION_VARIANT_TYPE_NIL;

    Variant() = default;
    Variant(const char* text) : Variant(String(text)) {}
    Variant(const std::string& text) : Variant(String(text)) {}

    /// A null object becomes nil, which scripts find equal to `null` inside arrays too.
    template <Boxable T>
    Variant(const T& value) {
        if constexpr (ObjectPointer<T>) {
            if (!value) {
                return;
            }
        }
        const Wire<T>& wire = to_wire(value);
        if constexpr (is_in_place(variant_type<T>)) {
            type_ = variant_type<T>;
            std::memcpy(payload_.data(), &wire, sizeof(wire));
        } else {
            api.types[variant_type<T>].box(this, const_cast<Wire<T>*>(&wire));
        }
    }

    explicit Variant(const VariantView& view) { api.variant_new_copy(this, &view); }
    Variant(const Variant& other) { api.variant_new_copy(this, &other); }
    Variant(Variant&& other) noexcept : type_(std::exchange(other.type_, tag)), payload_(other.payload_) {}
    Variant& operator=(Variant other) noexcept {
        std::swap(type_, other.type_);
        payload_.swap(other.payload_);
        return *this;
    }
    ~Variant() {
        if (!is_in_place(type_)) {
            api.variant_destroy(this);
        }
    }

    [[nodiscard]] VariantType type() const { return type_; }
    [[nodiscard]] bool is_nil() const { return type_ == tag; }
    [[nodiscard]] VariantView view() const { return {type_, payload_}; }

    /// Whether it is a T, or what Godot accepts for one: an int for a float, an Array for a packed array, and so on.
    template <class T>
    [[nodiscard]] bool is() const {
        return type_ == variant_type<T> || converts_to(variant_type<T>);
    }

    /// The value, or an empty T unless `is<T>()`. A freed object gives null.
    template <class T>
    [[nodiscard]] T as() const {
        if constexpr (std::same_as<T, Variant>) {
            return *this;
        } else if constexpr (ObjectPointer<T>) {
            return T(object());
        } else {
            if (type_ == variant_type<T>) [[likely]] {
                return unbox<T>();
            }
            const Variant other = converted(variant_type<T>);
            return other.is_nil() ? T{} : other.unbox<T>();
        }
    }

    /// Calls a method by name. A missing method or a freed object gives nil.
    template <class... Arguments>
    Variant call(const StringName& method, const Arguments&... arguments) const {
        GDExtensionCallError error{};
        return call_boxed(this, method, error, boxed(arguments)...);
    }

    /// Of one type and equal, to any depth. NaN equals NaN.
    friend bool operator==(const Variant& a, const Variant& b) { return api.variant_hash_compare(&a, &b) != 0; }

    /// As `str()` in a script.
    [[nodiscard]] std::string text() const;
    /// For messages: "Vector2", "null", "a freed object", or an object's class.
    [[nodiscard]] std::string type_name() const;
    [[nodiscard]] bool is_freed_object() const;
    [[nodiscard]] bool converts_to(VariantType wanted) const;

private:
    friend class CallbackView;

    static constexpr bool is_in_place(VariantType type) {
        constexpr std::uint64_t types = 1U << GDEXTENSION_VARIANT_TYPE_NIL | 1U << GDEXTENSION_VARIANT_TYPE_BOOL |
                                        1U << GDEXTENSION_VARIANT_TYPE_INT | 1U << GDEXTENSION_VARIANT_TYPE_FLOAT |
                                        1U << GDEXTENSION_VARIANT_TYPE_VECTOR2 | 1U << Rect2::tag | 1U << Color::tag |
                                        1U << Rid::tag;
        return (types >> type & 1U) != 0;
    }

    static const Variant& boxed(const Variant& value) { return value; }
    static const VariantView& boxed(const VariantView& value) { return value; }
    template <Boxable T>
    static Variant boxed(const T& value) {
        return value;
    }

    /// The target and each argument is a Variant or a view of one.
    template <class... Boxed>
    static Variant call_boxed(const void* target, const StringName& method, GDExtensionCallError& error,
                              const Boxed&... arguments) {
        const std::array<const void*, sizeof...(Boxed)> pointers{&arguments...};
        Variant result;
        api.variant_call(const_cast<void*>(target), &method, pointers.data(), sizeof...(Boxed), &result, &error);
        return result;
    }

    template <class T>
    [[nodiscard]] T unbox() const {
        if constexpr (is_in_place(variant_type<T>)) {
            Wire<T> wire;
            std::memcpy(static_cast<void*>(&wire), payload_.data(), sizeof(wire));
            return static_cast<T>(wire);
        } else {
            T value = blank<T>();
            api.types[variant_type<T>].unbox(&value, const_cast<Variant*>(this));
            return value;
        }
    }

    template <class T>
    static T blank() {
        if constexpr (std::is_trivially_copyable_v<T>) {
            return T{};
        } else {
            return T(Unconstructed{});
        }
    }

    [[nodiscard]] Object object() const;
    [[nodiscard]] Variant converted(VariantType wanted) const;

    VariantType type_ = tag;
    alignas(8) std::array<std::uint64_t, 2> payload_{};
};

template <VariantType Tag, std::size_t Words>
class Sequence : public Owned<Tag, Words> {
public:
    using Owned<Tag, Words>::Owned;

    [[nodiscard]] std::size_t size() const {
        std::int64_t count = 0;
        api.types[Tag].size(const_cast<Sequence*>(this), nullptr, &count, 0);
        return static_cast<std::size_t>(count);
    }
    [[nodiscard]] bool empty() const { return size() == 0; }

protected:
    void set_size(std::size_t count) {
        const auto wanted = static_cast<std::int64_t>(count);
        const void* const argument = &wanted;
        std::int64_t error = 0;
        api.types[Tag].resize(this, &argument, &error, 1);
    }
};

/// Copies share their elements, as in a script.
class Array : public Sequence<GDEXTENSION_VARIANT_TYPE_ARRAY, 1> {
public:
    using Sequence::Sequence;

    [[nodiscard]] static Array of(std::initializer_list<Variant> items);

    [[nodiscard]] std::span<const Variant> items() const;
    /// Nothing checks the item against the type of a typed array.
    void push_back(Variant item);
    /// Returns the elements, for writing.
    std::span<Variant> resize(std::size_t count);

protected:
    void set_element_type(VariantType type, const StringName& class_name);
};

class alignas(8) Callable : public Owned<GDEXTENSION_VARIANT_TYPE_CALLABLE, build::size_of_Callable / sizeof(void*)> {
public:
    using Owned::Owned;
    Callable(Object target, const StringName& method);

    using Function = Variant (*)(void* context, std::span<const Variant* const> arguments);
    /// Calls `function`. With an `owner`, it is invalid and leaves its signals once that is freed. Two that are made
    /// from the same function and context are equal.
    Callable(Function function, void* context, Object owner = {});

    [[nodiscard]] bool is_null() const { return is_blank(); }
};

/// Calls a Callback that it does not own, and is valid for as long as a VariantView of that would be.
class CallbackView {
public:
    CallbackView() = default;
    explicit CallbackView(const VariantView& boxed) : boxed_(boxed) {}

    explicit operator bool() const { return !boxed_.is_nil(); }

    /// Does nothing if the target is freed, and logs any other failure. Variants and their views are not copied.
    template <class... Arguments>
    void operator()(const Arguments&... arguments) const {
        GDExtensionCallError error{};
        Variant::call_boxed(&boxed_, "call"_name, error, Variant::boxed(arguments)...);
        if (error.error != GDEXTENSION_CALL_OK) [[unlikely]] {
            report_failure(sizeof...(Arguments));
        }
    }

private:
    void report_failure(std::size_t argument_count) const;

    VariantView boxed_;
};

/// A Callable kept boxed, which is the quickest form to call.
class Callback {
public:
    Callback() = default;
    explicit Callback(const Callable& callable) : boxed_(callable.is_null() ? Variant() : Variant(callable)) {}

    explicit operator bool() const { return !boxed_.is_nil(); }
    [[nodiscard]] CallbackView view() const { return CallbackView(boxed_.view()); }

    /// Starts to fetch the object behind a method pointer or a lambda. For any other Callable it is harmless.
    void prefetch() const {
        graze::prefetch(reinterpret_cast<const void*>(static_cast<std::uintptr_t>(boxed_.view().payload[1])));
    }

private:
    Variant boxed_;
};

/// Handlers run before it returns, and may free anything.
template <class... Arguments>
void emit_signal(Object source, const StringName& signal, const Arguments&... arguments) {
    Variant(source).call("emit_signal"_name, signal, arguments...);
}

[[nodiscard]] std::string type_name(VariantType type);

}  // namespace graze::gd
