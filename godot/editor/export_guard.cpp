#include "editor/export_guard.hpp"

#include "binding/loader.hpp"
#include "editor/manifest.hpp"
#include "generated/editor/engine.hpp"

namespace graze::gd {
namespace {

/// An export of selected scenes or resources takes only those, the autoloads, and what they depend on. A plug-in cannot
/// add to that list, so the manifest stands among the autoloads until the list is made. Nil takes it out again.
void set_stand_in_autoload(const Variant& path) {
    const char* const setting = "autoload/_graze_for_export";
    engine::ProjectSettings::set_setting(setting, path);
    if (!path.view().is_nil()) {
        // Godot never saves a setting that is at its initial value.
        engine::ProjectSettings::set_initial_value(setting, path);
    }
}

std::string joined(const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words) {
        text += (text.empty() ? "" : " and ") + word;
    }
    return text;
}

}  // namespace

void ExportGuard::register_class() {
    Class<ExportGuard>(Exposure::internal)
        .override_method<&ExportGuard::name>(engine::EditorExportPlugin::_get_name)
        .override_method<&ExportGuard::begin>(engine::EditorExportPlugin::_export_begin)
        .override_method<&ExportGuard::see_file>(engine::EditorExportPlugin::_export_file)
        .override_method<&ExportGuard::end>(engine::EditorExportPlugin::_export_end);
}

/// Plug-ins see a file in the order of their names, and this one must come before "GDExtension".
String ExportGuard::name() const {
    return "Add-on Graze";
}

void ExportGuard::begin(const PackedStringArray& /*features*/, bool /*is_debug*/, const String& /*path*/,
                        std::uint32_t /*flags*/) {
    has_seen_files_ = false;
    has_seen_manifest_ = false;
    manifest_path_ = manifest_path().utf8();
    set_stand_in_autoload(manifest_path());
}

void ExportGuard::see_file(const String& path, const String& /*type*/, const PackedStringArray& features) {
    if (!std::exchange(has_seen_files_, true)) {
        set_stand_in_autoload({});
    }
    if (path.utf8() != manifest_path_) {
        return;
    }
    has_seen_manifest_ = true;
    const Features target(features);
    if (target.has("web_noextensions")) {
        warn("this web export has no support for extensions", "Switch on Variant > Extensions Support in the preset.");
        return;
    }
    const std::vector<std::string> lacking = architectures_without_binary(path, target);
    if (lacking.empty()) {
        return;
    }
    const std::string system =
        engine::EditorExportPlatform::get_os_name(engine::EditorExportPlugin::get_export_platform(object())).utf8();
    warn("the add-on's bin folder has no binary for " + system + " on " + joined(lacking),
         "Graze's zip has those for Linux, Windows, macOS and the web, and the others are built from its source.");
    if (lacking.size() == target.architectures().size()) {
        // Godot's own plug-in would fail on the missing file. With the manifest, the game names that file at its start.
        engine::EditorExportPlugin::add_file(object(), path, engine::FileAccess::get_file_as_bytes(path), false);
        engine::EditorExportPlugin::skip(object());
    }
}

void ExportGuard::end() {
    set_stand_in_autoload({});
    if (has_seen_files_ && !has_seen_manifest_) {
        warn("the preset's filters leave out " + manifest_path_, "The filters are on the preset's Resources tab.");
    }
}

void ExportGuard::warn(const std::string& cause, const char* remedy) const {
    engine::EditorExportPlatform::add_message(engine::EditorExportPlugin::get_export_platform(object()),
                                              engine::EditorExportPlatform::EXPORT_MESSAGE_WARNING, "Graze",
                                              "Graze will be missing, because " + cause +
                                                  ". Without it the game uses Godot's own physics, and a script or "
                                                  "scene that names one of Graze's classes fails to load. " +
                                                  remedy);
}

void ExportGuardPlugin::register_class() {
    ExportGuard::register_class();
    const Class<ExportGuardPlugin> registered(Exposure::internal);
}

void ExportGuardPlugin::notification(int what) {
    if (what == engine::Node::NOTIFICATION_ENTER_TREE) {
        guard_ = Ref(create<ExportGuard>()->object());
        engine::EditorPlugin::add_export_plugin(object(), guard_);
    } else if (what == engine::Node::NOTIFICATION_EXIT_TREE) {
        engine::EditorPlugin::remove_export_plugin(object(), std::exchange(guard_, {}));
    }
}

}  // namespace graze::gd
