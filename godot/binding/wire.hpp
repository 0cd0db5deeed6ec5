#pragma once

/// How C++ values cross Godot's pointer calls, where each argument is the address of its wire form.

#include <array>
#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "binding/object.hpp"

namespace graze::gd {

template <class T>
concept Integer = (std::integral<T> && !std::same_as<T, bool>) || std::is_enum_v<T>;

template <class T>
concept ObjectPointer = std::derived_from<T, Object>;

/// Numbers travel at 64 bits; all else travels as it is.
template <class T>
using Wire = std::conditional_t<Integer<T>, std::int64_t, std::conditional_t<std::floating_point<T>, double, T>>;

template <class T>
inline constexpr VariantType variant_type = [] {
    if constexpr (std::same_as<T, bool>) {
        return GDEXTENSION_VARIANT_TYPE_BOOL;
    } else if constexpr (Integer<T>) {
        return GDEXTENSION_VARIANT_TYPE_INT;
    } else if constexpr (std::floating_point<T>) {
        return GDEXTENSION_VARIANT_TYPE_FLOAT;
    } else if constexpr (std::same_as<T, Vec2>) {
        return GDEXTENSION_VARIANT_TYPE_VECTOR2;
    } else if constexpr (std::same_as<T, Transform>) {
        return GDEXTENSION_VARIANT_TYPE_TRANSFORM2D;
    } else {
        return T::tag;
    }
}();

/// For asserting that a cast between one of our enums and one of Godot's is sound.
template <class Ours, class Theirs>
constexpr bool have_same_value(Ours ours, Theirs theirs) {
    return static_cast<std::int64_t>(ours) == static_cast<std::int64_t>(theirs);
}

/// An argument from Godot: a number, or a reference that lasts for the call.
template <class T>
decltype(auto) read_argument(const void* argument) {
    if constexpr (ObjectPointer<T>) {
        return T(argument != nullptr ? *static_cast<const Object*>(argument) : Object());
    } else if constexpr (std::same_as<Wire<T>, T>) {
        return *static_cast<const T*>(argument);
    } else {
        return static_cast<T>(*static_cast<const Wire<T>*>(argument));
    }
}

/// Godot has constructed the slots of owning types, and leaves the rest for us to fill at full width.
template <class T>
void write_result(void* slot, T value) {
    if constexpr (std::derived_from<T, Ref>) {
        api.ref_set_object(slot, value.pointer());
    } else {
        *static_cast<Wire<T>*>(slot) = static_cast<Wire<T>>(std::move(value));
    }
}

/// An argument for Godot.
template <class T>
decltype(auto) to_wire(const T& value) {
    if constexpr (std::same_as<Wire<T>, T>) {
        return (value);
    } else {
        return static_cast<Wire<T>>(value);
    }
}

/// Gives `call` the addresses of the arguments, and of the result.
template <class Returned, class Call, class... Arguments>
Returned call_with_pointers(Call call, const Arguments&... arguments) {
    const std::array<const void*, sizeof...(Arguments)> pointers{&arguments...};
    if constexpr (std::is_void_v<Returned>) {
        call(pointers.data(), nullptr);
    } else {
        Wire<Returned> result{};
        call(pointers.data(), &result);
        return static_cast<Returned>(std::move(result));
    }
}

/// A method of one of the engine's classes.
class EngineMethod {
public:
    EngineMethod(const char* class_name, const char* name, std::int64_t hash);

    /// On a null object it does nothing, and gives an empty value.
    template <class Returned, class... Arguments>
    Returned call(Object self, const Arguments&... arguments) const {
        return self ? call_unchecked<Returned>(self, arguments...) : Returned();
    }

    /// For static methods, which take a null object.
    template <class Returned, class... Arguments>
    Returned call_unchecked(Object self, const Arguments&... arguments) const {
        const auto send = [&](const void* const* pointers, void* result) {
            if (bind_ != nullptr) [[likely]] {
                api.object_method_bind_ptrcall(bind_, self.pointer(), pointers, result);
            }
        };
        return call_with_pointers<Returned>(send, to_wire(arguments)...);
    }

private:
    GDExtensionMethodBindPtr bind_;
};

/// One of the engine's global functions.
class EngineFunction {
public:
    EngineFunction(const char* name, std::int64_t hash);

    template <class Returned, class... Arguments>
    Returned call(const Arguments&... arguments) const {
        const auto send = [&](const void* const* pointers, void* result) {
            function_(result, pointers, sizeof...(Arguments));
        };
        return call_with_pointers<Returned>(send, to_wire(arguments)...);
    }

private:
    GDExtensionPtrUtilityFunction function_;
};

/// One form of one of the engine's virtual methods.
struct Virtual {
    const char* name;
    std::uint32_t hash;  ///< Of its signature.
};

/// Our code for a virtual method.
struct Override {
    Virtual method;
    GDExtensionClassCallVirtual call;
};

}  // namespace graze::gd
