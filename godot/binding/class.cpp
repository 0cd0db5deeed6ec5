#include "binding/class.hpp"

#include <atomic>
#include <deque>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

#include "binding/loader.hpp"
#include "binding/log.hpp"
#include "generated/binding/engine.hpp"

namespace graze::gd {

namespace {

/// Our code for each form that a virtual method has had.
struct VirtualForms {
    StringName name;
    std::vector<Override> forms;
    std::atomic<bool> refused = false;
};

}  // namespace

struct ClassRecord::State {
    StringName name;
    /// The nearest of its ancestors that is Godot's own.
    StringName engine_class;
    State* own_parent = nullptr;
    bool has_surviving_child = false;
    /// Godot keeps their addresses.
    std::deque<MethodRecord> methods;
    /// By the key of the name, as Godot looks them up anew for each object.
    std::unordered_map<std::uint64_t, VirtualForms> overrides;
    /// The Godot objects of its instances, which any thread may make and free.
    std::unordered_set<void*> objects;
    std::mutex objects_mutex;
};

namespace {

struct Cleanup {
    Level level;
    std::function<void()> run;
};

Level current_level = Level::core;
std::vector<Cleanup> cleanups;

/// Holds the texts that a GDExtensionPropertyInfo points to.
class Description {
public:
    Description(const char* name, const TypeInfo& type, const Hint& hint = {})
        : name_(name), hint_text_(hint.text), type_(type.type), hint_(hint.kind) {
        usage_ = hint.stored ? engine::global::PROPERTY_USAGE_DEFAULT : engine::global::PROPERTY_USAGE_NONE;
        if (type_ == Variant::tag) {
            usage_ |= engine::global::PROPERTY_USAGE_NIL_IS_VARIANT;
        } else if (type_ == Object::tag) {
            class_name_ = StringName(type.class_name);
        } else if (!type.class_name.empty()) {
            hint_ = engine::global::PROPERTY_HINT_ARRAY_TYPE;
            hint_text_ = type.class_name;
        }
    }

    GDExtensionPropertyInfo info() {
        return {type_,        &name_,
                &class_name_, static_cast<std::uint32_t>(hint_),
                &hint_text_,  static_cast<std::uint32_t>(usage_)};
    }

private:
    StringName name_;
    StringName class_name_;
    String hint_text_;
    VariantType type_;
    std::int64_t hint_;
    std::int64_t usage_;
};

struct Descriptions {
    Descriptions(std::span<const TypeInfo> types, std::span<const char* const> names) {
        for (std::size_t index = 0; index < types.size(); ++index) {
            infos.push_back(texts.emplace_back(index < names.size() ? names[index] : "", types[index]).info());
        }
    }

    std::deque<Description> texts;
    std::vector<GDExtensionPropertyInfo> infos;
};

bool accepts(const TypeInfo& parameter, const Variant& argument) {
    if (!argument.converts_to(parameter.type)) {
        return false;
    }
    if (parameter.type != Object::tag) {
        return true;
    }
    const auto object = argument.as<Object>();
    return object ? parameter.class_name.empty() || object.is(parameter.class_name) : !argument.is_freed_object();
}

void log_wrong_type(const MethodRecord& method, std::size_t index, const Variant& argument) {
    const TypeInfo& parameter = method.parameters[index];
    const bool names_class = parameter.type == Object::tag && !parameter.class_name.empty();
    log_error(method.full_name, "argument " + std::to_string(index + 1) + " is " + argument.type_name() +
                                    ", which does not convert to " +
                                    (names_class ? parameter.class_name : type_name(parameter.type)));
}

/// The entry point for untyped scripts, whose calls Godot does not check. Failures are logged as well as returned, as
/// a release build ignores them, and a debug build does not say which class it wanted.
void call_checked(void* record, void* self, const void* const* given, GDExtensionInt given_count, void* result,
                  GDExtensionCallError* error) {
    const MethodRecord& method = *static_cast<const MethodRecord*>(record);
    const auto most = static_cast<std::int32_t>(method.parameters.size());
    const auto fewest = most - static_cast<std::int32_t>(method.defaults.size());
    if (given_count < fewest || given_count > most) {
        const bool too_few = given_count < fewest;
        *error = {too_few ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0,
                  too_few ? fewest : most};
        log_error(method.full_name, "the number of arguments is " + std::to_string(given_count) + ", but must be at " +
                                        (too_few ? "least " : "most ") + std::to_string(error->expected));
        return;
    }
    std::array<const Variant*, MethodRecord::max_parameters> arguments{};
    for (std::int32_t index = 0; index < most; ++index) {
        arguments[index] =
            index < given_count ? static_cast<const Variant*>(given[index]) : &method.defaults[index - fewest];
        if (!accepts(method.parameters[index], *arguments[index])) {
            *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, index, method.parameters[index].type};
            log_wrong_type(method, index, *arguments[index]);
            return;
        }
    }
    error->error = GDEXTENSION_CALL_OK;
    write_result(result, method.variant_call(self, arguments.data()));
}

GDExtensionClassCallVirtual find_override(void* state, const void* name, std::uint32_t hash) {
    auto& overrides = static_cast<ClassRecord::State*>(state)->overrides;
    const auto found = overrides.find(static_cast<const StringName*>(name)->key());
    if (found == overrides.end()) {
        return nullptr;
    }
    VirtualForms& known = found->second;
    for (const Override& form : known.forms) {
        if (form.method.hash == hash) {
            return form.call;
        }
    }
    if (!known.refused.exchange(true)) {
        log_error(known.forms.front().method.name,
                  "Godot " + godot_version() +
                      " has changed this method in a way that this version of Graze does not "
                      "know, so it may do nothing. Update Graze.");
    }
    return nullptr;
}

/// Godot reads an object's class record when it frees the object, which for one in a singleton's metadata is long
/// after the last level. So a class with instances stays registered, and each of them keeps the library loaded.
void end_class(ClassRecord& record) {
    std::unique_lock guard(record.state->objects_mutex);
    const std::vector<void*> survivors(record.state->objects.begin(), record.state->objects.end());
    guard.unlock();
    if (survivors.empty() && !record.state->has_surviving_child) {
        api.classdb_unregister_extension_class(api.library, &record.state->name);
        delete std::exchange(record.state, nullptr);
        return;
    }
    if (ClassRecord::State* const parent = record.state->own_parent) {
        parent->has_surviving_child = true;
    }
    const Variant library = engine::GDExtensionManager::get_extension(manifest_path());
    for (void* const survivor : survivors) {
        engine::Object::set_meta(Object(survivor), "_graze_library"_name, library);
    }
}

}  // namespace

void ClassRecord::add(const char* name, const char* parent, Exposure exposure, GDExtensionClassCreationInfo5 info) {
    state = new State{name, parent};
    info.is_abstract =
        static_cast<GDExtensionBool>(exposure == Exposure::abstract || info.create_instance_func == nullptr);
    info.is_exposed = static_cast<GDExtensionBool>(exposure != Exposure::internal);
    if (info.is_abstract != 0) {
        info.create_instance_func = nullptr;
    }
    info.get_virtual_func = find_override;
    info.class_userdata = state;
    api.classdb_register_extension_class5(api.library, &state->name, &state->engine_class, &info);
    at_level_end([this] { end_class(*this); });
}

void ClassRecord::extend(const ClassRecord& parent) const {
    state->own_parent = parent.state;
    state->engine_class = parent.state->engine_class;
}

void ClassRecord::add_method(const char* name, MethodRecord method,
                             std::span<const char* const> parameter_names) const {
    MethodRecord& kept = state->methods.emplace_back(std::move(method));
    kept.full_name = Variant(state->name).text() + "." + name;
    StringName method_name(name);
    Descriptions parameters(kept.parameters, parameter_names);
    Descriptions results(kept.results, {});
    std::array<GDExtensionClassMethodArgumentMetadata, MethodRecord::max_parameters> no_metadata{};
    std::vector<void*> defaults;
    for (Variant& value : kept.defaults) {
        defaults.push_back(&value);
    }

    GDExtensionClassMethodInfo info{};
    info.name = &method_name;
    info.method_userdata = &kept;
    info.call_func = call_checked;
    info.ptrcall_func = kept.pointer_call;
    info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | (kept.is_const ? GDEXTENSION_METHOD_FLAG_CONST : 0);
    info.has_return_value = static_cast<GDExtensionBool>(!kept.results.empty());
    info.return_value_info = results.infos.data();
    info.argument_count = static_cast<std::uint32_t>(parameters.infos.size());
    info.arguments_info = parameters.infos.data();
    info.arguments_metadata = no_metadata.data();
    info.default_argument_count = static_cast<std::uint32_t>(defaults.size());
    info.default_arguments = defaults.data();
    api.classdb_register_extension_class_method(api.library, &state->name, &info);
}

void ClassRecord::add_property(const char* name, MethodRecord get, MethodRecord set, const Hint& hint) const {
    Description description(name, get.results.front(), hint);
    const GDExtensionPropertyInfo info = description.info();
    const char* const stem = hint.accessor != nullptr ? hint.accessor : name;
    const std::string getter = std::string(info.type == variant_type<bool> ? "is_" : "get_") + stem;
    const std::string setter = std::string("set_") + stem;
    add_method(getter.c_str(), std::move(get), {});
    add_method(setter.c_str(), std::move(set), {&name, 1});
    const StringName getter_name(getter);
    const StringName setter_name(setter);
    api.classdb_register_extension_class_property(api.library, &state->name, &info, &setter_name, &getter_name);
}

void ClassRecord::add_signal(const char* name, std::span<const TypeInfo> types,
                             std::span<const char* const> names) const {
    const StringName signal(name);
    const Descriptions parameters(types, names);
    api.classdb_register_extension_class_signal(api.library, &state->name, &signal, parameters.infos.data(),
                                                static_cast<GDExtensionInt>(types.size()));
}

void ClassRecord::add_enumerator(const char* type, const char* name, std::int64_t value) const {
    const StringName type_name(type);
    const StringName own_name(name);
    api.classdb_register_extension_class_integer_constant(api.library, &state->name, &type_name, &own_name, value, 0);
}

void ClassRecord::add_override(const Override& entry) const {
    const StringName name(entry.method.name);
    VirtualForms& known = state->overrides[name.key()];
    known.name = name;
    known.forms.push_back(entry);
}

Object ClassRecord::attach(Extension& extension, void* instance) {
    static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
    void* const object = api.classdb_construct_object2(&state->engine_class);
    extension.object_ = Object(object);
    api.object_set_instance(object, &state->name, instance);
    api.object_set_instance_binding(object, this, instance, &no_callbacks);
    const std::lock_guard guard(state->objects_mutex);
    state->objects.insert(object);
    return extension.object_;
}

void ClassRecord::detach(const Extension& extension) const {
    const std::lock_guard guard(state->objects_mutex);
    state->objects.erase(extension.object().pointer());
}

void add_singleton(const char* name, Object object) {
    engine::Engine::register_singleton(name, object);
    at_level_end([name, object] {
        engine::Engine::unregister_singleton(name);
        object.destroy();
    });
}

void at_level_end(std::function<void()> cleanup) {
    cleanups.push_back({current_level, std::move(cleanup)});
}

void begin_level(Level level) {
    current_level = level;
}

void end_level(Level level) {
    while (!cleanups.empty() && cleanups.back().level >= level) {
        const Cleanup cleanup = std::move(cleanups.back());
        cleanups.pop_back();
        cleanup.run();
    }
}

}  // namespace graze::gd
