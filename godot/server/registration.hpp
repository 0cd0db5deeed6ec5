#pragma once

namespace graze::gd {

/// Adds the physics engine and its classes, at the servers level.
void register_server();

}  // namespace graze::gd
