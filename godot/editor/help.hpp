#pragma once

namespace graze::gd {

/// Gives the editor one page in the XML of Godot's class reference.
void load_help_page(const char* xml);

}  // namespace graze::gd
