#pragma once

#include "binding/interface.hpp"

namespace graze::gd {

/// Fills `api`. Logs the reason and returns false if this Godot cannot run the add-on.
[[nodiscard]] bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

}  // namespace graze::gd
