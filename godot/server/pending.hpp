#pragma once

/// What Godot's own engine remembers of a body from one call to a later one, and a World has no place for.

#include <map>
#include <optional>
#include <vector>

#include "binding/values.hpp"
#include "graze/objects.hpp"

namespace graze::gd {

/// Of a static or kinematic body. A step that drives the body drops the force and the velocity.
struct HeldMotion {
    /// Acts once the body turns rigid.
    Push force;
    /// What a script wrote to a kinematic body. It reads back, and the body starts with it if it turns rigid.
    std::optional<Velocity> velocity;
    /// A conveyor that has turned kinematic stands still until it is placed.
    bool conveyor_waits = false;
};

/// A snapshot of a space includes this.
struct Pending {
    std::map<Rid, HeldMotion> held;
    /// Bodies that wake when the next step begins.
    std::vector<Rid> wakes;
};

}  // namespace graze::gd
