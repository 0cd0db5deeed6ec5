#include "selection/sprite_frame.hpp"

#include "binding/geometry.hpp"
#include "generated/selection/engine.hpp"

namespace graze::gd {
namespace {

/// The properties that both kinds of sprite have.
struct Layout {
    Vec2 offset;
    bool centered = false;
    bool flip_h = false;
    bool flip_v = false;
};

SpriteFrame laid_out(Ref texture, const Rect2& source, const Layout& layout) {
    const Vec2 half = source.size / 2;
    const Vec2 centre = layout.centered ? layout.offset : layout.offset + half;
    const Transform flip{{layout.flip_h ? -1.0F : 1.0F, 0}, {0, layout.flip_v ? -1.0F : 1.0F}, centre};
    return {std::move(texture), corners(source), flip * Transform::at(-(source.position + half)),
            extent_of(centre) + extent_of(half)};
}

SpriteFrame still_frame(Object sprite) {
    Ref texture = engine::Sprite2D::get_texture(sprite);
    const Rect2 sheet = engine::Sprite2D::is_region_enabled(sprite) ? engine::Sprite2D::get_region_rect(sprite)
                                                                    : Rect2{{}, engine::Texture2D::get_size(texture)};
    const int columns = engine::Sprite2D::get_hframes(sprite);
    const int rows = engine::Sprite2D::get_vframes(sprite);
    const auto [row, column] = std::div(engine::Sprite2D::get_frame(sprite), columns);
    const Vec2 size{sheet.size.x / static_cast<float>(columns), sheet.size.y / static_cast<float>(rows)};
    const Vec2 corner{size.x * static_cast<float>(column), size.y * static_cast<float>(row)};
    return laid_out(std::move(texture), {sheet.position + corner, size},
                    {engine::Sprite2D::get_offset(sprite), engine::Sprite2D::is_centered(sprite),
                     engine::Sprite2D::is_flipped_h(sprite), engine::Sprite2D::is_flipped_v(sprite)});
}

SpriteFrame animated_frame(Object sprite) {
    const Ref frames = engine::AnimatedSprite2D::get_sprite_frames(sprite);
    const StringName animation = engine::AnimatedSprite2D::get_animation(sprite);
    if (!engine::SpriteFrames::has_animation(frames, animation)) {
        return {};
    }
    Ref texture =
        engine::SpriteFrames::get_frame_texture(frames, animation, engine::AnimatedSprite2D::get_frame(sprite));
    const Rect2 whole{{}, engine::Texture2D::get_size(texture)};
    return laid_out(std::move(texture), whole,
                    {engine::AnimatedSprite2D::get_offset(sprite), engine::AnimatedSprite2D::is_centered(sprite),
                     engine::AnimatedSprite2D::is_flipped_h(sprite), engine::AnimatedSprite2D::is_flipped_v(sprite)});
}

/// An AtlasTexture's own image lacks its margin, and reads the whole sheet back from the GPU for every frame.
SpriteFrame behind_atlas(const SpriteFrame& frame) {
    Ref sheet = engine::AtlasTexture::get_atlas(frame.texture);
    Rect2 region = engine::AtlasTexture::get_region(frame.texture);
    const Vec2 whole = engine::Texture2D::get_size(sheet);
    region.size = {region.size.x == 0 ? whole.x : region.size.x, region.size.y == 0 ? whole.y : region.size.y};
    const Vec2 shift = region.position - engine::AtlasTexture::get_margin(frame.texture).position;
    const Bounds wanted{frame.source.min + shift, frame.source.max + shift};
    const Bounds allowed = corners(region);
    const Bounds source{{std::max(wanted.min.x, allowed.min.x), std::max(wanted.min.y, allowed.min.y)},
                        {std::min(wanted.max.x, allowed.max.x), std::min(wanted.max.y, allowed.max.y)}};
    return {std::move(sheet), source, frame.to_sprite * Transform::at(-shift), frame.reach};
}

SpriteFrame behind_atlases(SpriteFrame frame) {
    while (frame.texture.is("AtlasTexture")) {
        frame = behind_atlas(frame);
    }
    return frame;
}

}  // namespace

SpriteKind sprite_kind(Object node) {
    if (node.is("Sprite2D")) {
        return SpriteKind::still;
    }
    return node.is("AnimatedSprite2D") ? SpriteKind::animated : SpriteKind::none;
}

SpriteFrame current_frame(Object sprite, SpriteKind kind) {
    return behind_atlases(kind == SpriteKind::still ? still_frame(sprite) : animated_frame(sprite));
}

SpriteFrame whole_texture(const Ref& texture) {
    return behind_atlases(laid_out(texture, {{}, engine::Texture2D::get_size(texture)}, {}));
}

}  // namespace graze::gd
