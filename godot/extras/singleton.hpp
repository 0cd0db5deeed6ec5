#pragma once

namespace graze::gd {

/// Adds the `Graze` singleton and GrazeSnapshot, at the scene level. Their help says what each method does.
void register_singleton();

}  // namespace graze::gd
