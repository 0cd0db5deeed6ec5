#include "editor/registration.hpp"

#include <algorithm>
#include <memory>

#include "binding/connection.hpp"
#include "editor/export_guard.hpp"
#include "editor/help.hpp"
#include "editor/outline_editor.hpp"
#include "editor/setting_tooltips.hpp"
#include "generated/editor/engine.hpp"
#include "generated/help.hpp"

namespace graze::gd {
namespace {

/// On finding a new extension, the editor reloads its help on a thread, whose last act is a deferred call. If the
/// editor quits first, as `--import` does, that call runs after the help is freed, and Godot crashes (Godot issue
/// 111048). The inspector waits for that thread before it shows an object, so we have it show one.
Variant wait_for_help(void* /*context*/, std::span<const Variant* const> /*arguments*/) {
    const Object inspector = engine::EditorInterface::get_inspector();
    const Object shown = engine::EditorInspector::get_edited_object(inspector);
    const Ref any(Object::create("Resource"_name));
    engine::EditorInspector::edit(inspector, any);
    engine::EditorInspector::edit(inspector, shown);
    return {};
}

/// The editor's own handler starts that thread, and may be called after ours.
Variant wait_for_help_later(void* /*context*/, std::span<const Variant* const> /*arguments*/) {
    return Variant(Callable(wait_for_help, nullptr)).call("call_deferred"_name);
}

void guard_first_import() {
    auto connection = std::make_shared<Connection>(Object::singleton("GDExtensionManager"_name),
                                                   "extensions_reloaded"_name, Callable(wait_for_help_later, nullptr));
    at_level_end([connection]() mutable { connection.reset(); });
}

template <class Plugin>
void add_plugin() {
    Plugin::register_class();
    const StringName name(Plugin::class_name);
    api.editor_add_plugin(&name);
    at_level_end([name] { api.editor_remove_plugin(&name); });
}

}  // namespace

void register_editor() {
    std::ranges::for_each(build::help_pages, load_help_page);
    add_plugin<OutlineEditor>();
    add_plugin<SettingTooltips>();
    add_plugin<ExportGuardPlugin>();
    // In every editor, as the new extension may be another one.
    if (engine::Engine::is_editor_hint()) {
        guard_first_import();
    }
}

}  // namespace graze::gd
