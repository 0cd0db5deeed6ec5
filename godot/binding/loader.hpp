#pragma once

#include <string>

#include "binding/values.hpp"

namespace graze::gd {

/// Fills `api`. Logs the reason and returns false if this Godot cannot run the add-on.
[[nodiscard]] bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/// Such as "4.6.3".
[[nodiscard]] std::string godot_version();

/// Where the project has graze.gdextension.
[[nodiscard]] String manifest_path();

}  // namespace graze::gd
