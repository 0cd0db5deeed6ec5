#pragma once

#include "binding/object.hpp"

namespace graze::gd {

enum class SpriteKind : std::uint8_t { none, still, animated };

/// `none` unless it is a Sprite2D or an AnimatedSprite2D.
[[nodiscard]] SpriteKind sprite_kind(Object node);

/// What a sprite shows now.
struct SpriteFrame {
    /// Null if it shows nothing. Never an AtlasTexture, but the sheet behind one.
    Ref texture;
    /// The part that is drawn, in the texture's coordinates.
    Bounds source;
    /// From the texture's coordinates to the sprite's.
    Transform to_sprite;
};

[[nodiscard]] SpriteFrame current_frame(Object sprite, SpriteKind kind);

}  // namespace graze::gd
