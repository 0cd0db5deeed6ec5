#pragma once

/// Our own classes, as Godot sees them.

#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "binding/containers.hpp"

namespace graze::gd {

/// Godot starts these in order, and ends them in reverse.
enum class Level : std::uint8_t { core, servers, scene, editor };

static_assert(have_same_value(Level::core, GDEXTENSION_INITIALIZATION_CORE));
static_assert(have_same_value(Level::servers, GDEXTENSION_INITIALIZATION_SERVERS));
static_assert(have_same_value(Level::scene, GDEXTENSION_INITIALIZATION_SCENE));
static_assert(have_same_value(Level::editor, GDEXTENSION_INITIALIZATION_EDITOR));

/// The base of our classes. Each names itself and its engine parent in `class_name` and `parent_name`, and may have
/// a `void notification(int what)`. Its Godot object owns it: `object().destroy()` deletes both. One that extends
/// another of ours names that as `Parent`, which must be its only base, as both take the same pointer.
class Extension {
public:
    Extension() = default;
    Extension(const Extension&) = delete;
    Extension& operator=(const Extension&) = delete;

    /// Null during the constructor.
    [[nodiscard]] Object object() const { return object_; }

protected:
    ~Extension() = default;

private:
    friend struct ClassRecord;

    Object object_;
};

struct DestroyExtension {
    void operator()(const Extension* extension) const { extension->object().destroy(); }
};

/// An instance whose Godot object is ours to destroy.
using OwnedExtension = std::unique_ptr<Extension, DestroyExtension>;

/// A parameter, a result or a property, as scripts and the inspector see it.
struct TypeInfo {
    VariantType type = Variant::tag;
    /// Of an object, or of the elements of an array.
    std::string class_name;
};

template <class T>
TypeInfo type_info() {
    if constexpr (requires { T::class_name; }) {
        return {variant_type<T>, T::class_name};
    } else if constexpr (requires { typename T::ElementType; }) {
        const TypeInfo element = type_info<typename T::ElementType>();
        return {Array::tag, element.class_name.empty() ? type_name(element.type) : element.class_name};
    } else {
        return {variant_type<T>, {}};
    }
}

/// How the inspector shows a property.
struct Hint {
    /// One of Godot's PropertyHint values, and its text.
    std::int64_t kind = 0;
    const char* text = "";
    /// False keeps it out of scene files and of the inspector.
    bool stored = true;
    /// What its getter and setter are named after, if not the property.
    const char* accessor = nullptr;
};

/// A method, without its C++ types.
struct MethodRecord {
    static constexpr std::size_t max_parameters = 8;

    std::vector<TypeInfo> parameters;
    std::vector<TypeInfo> results;  ///< None or one.
    bool is_const = false;
    GDExtensionClassMethodPtrCall pointer_call = nullptr;
    /// Takes a full list of checked arguments.
    Variant (*variant_call)(void* self, const Variant* const* arguments) = nullptr;
    std::vector<Variant> defaults;
    /// "Class.method", for messages.
    std::string full_name;
};

/// The entry points of a member function, or of a free function that stands for one.
template <auto Member, class Self, bool IsConst, class Returned, class... Parameters>
struct Thunks {
    static_assert(sizeof...(Parameters) <= MethodRecord::max_parameters);

    template <class... Arguments>
    static decltype(auto) invoke([[maybe_unused]] void* self, Arguments&&... arguments) {
        if constexpr (std::is_member_function_pointer_v<decltype(Member)>) {
            return (static_cast<Self*>(self)->*Member)(std::forward<Arguments>(arguments)...);
        } else {
            return Member(std::forward<Arguments>(arguments)...);
        }
    }

    static void virtual_call(void* self, const void* const* arguments, void* result) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            if constexpr (std::is_void_v<Returned>) {
                invoke(self, read_argument<Parameters>(arguments[Index])...);
            } else {
                write_result<Returned>(result, invoke(self, read_argument<Parameters>(arguments[Index])...));
            }
        }
        (std::index_sequence_for<Parameters...>());
    }

    static Variant variant_call(void* self, const Variant* const* arguments) {
        return [&]<std::size_t... Index>(std::index_sequence<Index...>)->Variant {
            if constexpr (std::is_void_v<Returned>) {
                invoke(self, arguments[Index]->template as<Parameters>()...);
                return {};
            } else {
                return invoke(self, arguments[Index]->template as<Parameters>()...);
            }
        }
        (std::index_sequence_for<Parameters...>());
    }

    static MethodRecord record() {
        MethodRecord method{.parameters = {type_info<Parameters>()...}, .is_const = IsConst};
        if constexpr (!std::is_void_v<Returned>) {
            method.results.push_back(type_info<Returned>());
        }
        method.pointer_call = [](void* /*record*/, void* self, const void* const* arguments, void* result) {
            virtual_call(self, arguments, result);
        };
        method.variant_call = variant_call;
        return method;
    }
};

template <auto Member, class Self, class Base, class Returned, class... Parameters>
Thunks<Member, Self, false, std::decay_t<Returned>, std::decay_t<Parameters>...> thunks_of(
    Returned (Base::*)(Parameters...));
template <auto Member, class Self, class Base, class Returned, class... Parameters>
Thunks<Member, Self, true, std::decay_t<Returned>, std::decay_t<Parameters>...> thunks_of(
    Returned (Base::*)(Parameters...) const);
template <auto Function, bool IsConst, class Returned, class... Parameters>
Thunks<Function, void, IsConst, std::decay_t<Returned>, std::decay_t<Parameters>...> function_thunks_of(
    Returned (*)(Parameters...));

enum class Exposure : std::uint8_t {
    normal,    ///< Scripts and the editor make them.
    abstract,  ///< Only `create` makes them.
    internal,  ///< The editor does not list the class, and scripts cannot name it.
};

/// A class, without its C++ type.
struct ClassRecord {
    struct State;

    /// The class lasts until the current level ends, or if it has instances then, until Godot itself does.
    void add(const char* name, const char* parent, Exposure exposure, GDExtensionClassCreationInfo5 info);
    /// For a class whose parent is one of ours.
    void extend(const ClassRecord& parent) const;
    void add_method(const char* name, MethodRecord method, std::span<const char* const> parameter_names) const;
    void add_property(const char* name, MethodRecord get, MethodRecord set, const Hint& hint) const;
    void add_signal(const char* name, std::span<const TypeInfo> types, std::span<const char* const> names) const;
    void add_enumerator(const char* type, const char* name, std::int64_t value) const;
    void add_override(const Override& entry) const;
    /// Makes the Godot object that owns `instance`.
    Object attach(Extension& extension, void* instance);
    /// For an instance that is about to be deleted.
    void detach(const Extension& extension) const;

    State* state = nullptr;
};

template <class T>
inline constinit ClassRecord class_record;

/// A new instance of a registered class. Put a RefCounted's object in a Ref at once.
template <class T, class... Arguments>
T* create(Arguments&&... arguments) {
    auto* const instance = new T(std::forward<Arguments>(arguments)...);
    class_record<T>.attach(*instance, instance).finish_construction();
    return instance;
}

/// Null unless `object` is a T.
template <class T>
[[nodiscard]] T* instance_of(Object object) {
    return object ? static_cast<T*>(api.object_get_instance_binding(object.pointer(), &class_record<T>, nullptr))
                  : nullptr;
}

/// Null if it has been freed, as any signal's handler may do.
template <class T>
[[nodiscard]] T* instance_of(std::uint64_t id) {
    return instance_of<T>(Object::from_id(id));
}

/// Registers T, and then its members. The registration ends with the current level.
template <class T>
class Class {
public:
    explicit Class(Exposure exposure = Exposure::normal) {
        GDExtensionClassCreationInfo5 info{};
        if constexpr (std::is_default_constructible_v<T>) {
            info.create_instance_func = [](void* /*state*/, GDExtensionBool finish) {
                auto* const instance = new T;
                const Object object = class_record<T>.attach(*instance, instance);
                if (finish != 0) {
                    object.finish_construction();
                }
                return object.pointer();
            };
        }
        info.free_instance_func = [](void* /*state*/, void* self) {
            class_record<T>.detach(*static_cast<T*>(self));
            delete static_cast<T*>(self);
        };
        if constexpr (requires(T & instance) { instance.notification(0); }) {
            info.notification_func = [](void* self, std::int32_t what, GDExtensionBool /*reversed*/) {
                static_cast<T*>(self)->notification(what);
            };
        }
        if constexpr (requires { typename T::Parent; }) {
            class_record<T>.add(T::class_name, T::Parent::class_name, exposure, info);
            class_record<T>.extend(class_record<typename T::Parent>);
        } else {
            class_record<T>.add(T::class_name, T::parent_name, exposure, info);
        }
    }

    /// `defaults` belong to the last parameters. Typed scripts can pass a freed Object unchecked, so a parameter that
    /// takes a node must be a Variant.
    template <auto Member>
    Class& method(const char* name, std::initializer_list<const char*> parameters = {},
                  std::initializer_list<Variant> defaults = {}) {
        return add(name, ThunksOf<Member>::record(), parameters, defaults);
    }

    /// A method that needs nothing of the instance.
    template <auto Function>
    Class& function(const char* name, std::initializer_list<const char*> parameters = {},
                    std::initializer_list<Variant> defaults = {}) {
        return add(name, decltype(function_thunks_of<Function, false>(Function))::record(), parameters, defaults);
    }

    /// The same, for one that changes nothing.
    template <auto Function>
    Class& const_function(const char* name, std::initializer_list<const char*> parameters = {},
                          std::initializer_list<Variant> defaults = {}) {
        return add(name, decltype(function_thunks_of<Function, true>(Function))::record(), parameters, defaults);
    }

    /// Also binds `set_<name>`, and `get_<name>` or for a bool `is_<name>`.
    template <auto Getter, auto Setter>
    Class& property(const char* name, const Hint& hint = {}) {
        class_record<T>.add_property(name, ThunksOf<Getter>::record(), ThunksOf<Setter>::record(), hint);
        return *this;
    }

    template <class... Parameters>
    Class& signal(const char* name, std::initializer_list<const char*> parameters = {}) {
        class_record<T>.add_signal(name, std::vector<TypeInfo>{type_info<Parameters>()...}, parameters);
        return *this;
    }

    template <class Value>
    Class& enumerator(const char* type, const char* name, Value value) {
        class_record<T>.add_enumerator(type, name, static_cast<std::int64_t>(value));
        return *this;
    }

    /// Supplies a virtual method, such as `engine::Node::_input`. Nothing checks the signature of `Member`.
    template <auto Member>
    Class& override_method(Virtual method) {
        class_record<T>.add_override({method, ThunksOf<Member>::virtual_call});
        return *this;
    }

    /// Supplies every virtual method of T's generated base class.
    Class& override_all() {
        for (const Override& entry : T::template overrides<T>()) {
            class_record<T>.add_override(entry);
        }
        return *this;
    }

private:
    template <auto Member>
    using ThunksOf = decltype(thunks_of<Member, T>(Member));

    Class& add(const char* name, MethodRecord record, std::initializer_list<const char*> parameters,
               std::initializer_list<Variant> defaults) {
        record.defaults = defaults;
        class_record<T>.add_method(name, std::move(record), parameters);
        return *this;
    }
};

/// Lets scripts reach `object` by name. It is destroyed when the current level ends.
void add_singleton(const char* name, Object object);

/// Runs `cleanup` when the current level ends, the last added first.
void at_level_end(std::function<void()> cleanup);

void begin_level(Level level);
void end_level(Level level);

}  // namespace graze::gd
