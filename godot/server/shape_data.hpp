#pragma once

#include <optional>

#include "server/store.hpp"

namespace graze::gd {

struct ShapeData {
    Shape shape;
    /// In the form in which Godot reads it back, and shared with no script.
    Variant data;
};

/// Reads the argument of `shape_set_data`. Empty after an error, which it logs. It needs no lock.
[[nodiscard]] std::optional<ShapeData> read_shape_data(physics::ShapeType type, const Variant& data);

}  // namespace graze::gd
