/// Where Godot enters the add-on.

#include "base/platform.hpp"
#include "binding/class.hpp"
#include "binding/executor.hpp"
#include "binding/loader.hpp"
#include "editor/registration.hpp"
#include "extras/singleton.hpp"
#include "joints/registration.hpp"
#include "overlay/overlay.hpp"
#include "rewinding/rollback_node.hpp"
#include "selection/registration.hpp"
#include "server/registration.hpp"
#include "server/settings.hpp"
#include "swarms/bullets.hpp"
#include "swarms/crowd.hpp"

namespace graze::gd {
namespace {

void initialize(void* /*unused*/, GDExtensionInitializationLevel godot_level) {
    const auto level = static_cast<Level>(godot_level);
    begin_level(level);
    if (level == Level::servers) {
        measure_worker_pool();
        at_level_end(drain_worker_pool);
        register_server();
    }
    if (level == Level::scene) {
        register_settings();
        register_singleton();
        register_picking();
        Crowd::register_class();
        Bullets::register_class();
        register_joints();
        RollbackNode::register_class();
        register_overlay();
    }
    if (level == Level::editor) {
        register_editor();
    }
}

void deinitialize(void* /*unused*/, GDExtensionInitializationLevel level) {
    end_level(static_cast<Level>(level));
}

}  // namespace
}  // namespace graze::gd

extern "C" GRAZE_EXPORT GDExtensionBool graze_initialize(GDExtensionInterfaceGetProcAddress find,
                                                         GDExtensionClassLibraryPtr library,
                                                         GDExtensionInitialization* initialization) {
    if (!graze::gd::load_interface(find, library)) {
        return 0;
    }
    *initialization = {GDEXTENSION_INITIALIZATION_SERVERS, nullptr, graze::gd::initialize, graze::gd::deinitialize};
    return 1;
}
