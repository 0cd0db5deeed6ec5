#pragma once

namespace graze::gd {

/// Adds the built-in help and the outline editor. Users have no plug-in to enable.
void register_editor();

}  // namespace graze::gd
