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
    /// No coordinate of the frame is further from the sprite's origin, however it is flipped.
    float reach = 0;
};

[[nodiscard]] SpriteFrame current_frame(Object sprite, SpriteKind kind);
/// All of a texture, with its top left corner at the origin.
[[nodiscard]] SpriteFrame whole_texture(const Ref& texture);

}  // namespace graze::gd
