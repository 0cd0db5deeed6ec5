#pragma once

namespace graze::gd {

/// Adds GrazePicker, GrazePickable2D and GrazeSelector2D.
void register_picking();

}  // namespace graze::gd
