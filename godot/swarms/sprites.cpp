#include "swarms/sprites.hpp"

#include "binding/geometry.hpp"
#include "generated/swarms/engine.hpp"
#include "selection/sprite_frame.hpp"

namespace graze::gd {
namespace {

constexpr int disc_size = 64;

Ref make_disc() {
    PackedByteArray pixels;
    std::uint8_t* next = pixels.allocate(std::size_t{2} * disc_size * disc_size).data();
    for (int y = 0; y < disc_size; ++y) {
        for (int x = 0; x < disc_size; ++x) {
            constexpr float middle = (disc_size - 1) / 2.0F;
            const float inside = middle - distance({static_cast<float>(x), static_cast<float>(y)}, {middle, middle});
            *next++ = 255;
            *next++ = static_cast<std::uint8_t>(255 * std::clamp(inside / 2, 0.0F, 1.0F));
        }
    }
    return engine::ImageTexture::create_from_image(
        engine::Image::create_from_data(disc_size, disc_size, false, engine::Image::FORMAT_LA8, pixels));
}

Vec2 scaled(Vec2 a, Vec2 b) {
    return {a.x * b.x, a.y * b.y};
}

/// A texture cut into frames.
class Sheet {
public:
    Sheet(const Ref& texture, std::int64_t columns, std::int64_t rows)
        : whole_(whole_texture(texture)),
          frame_size_(scaled(engine::Texture2D::get_size(texture),
                             {1 / static_cast<float>(columns), 1 / static_cast<float>(rows)})) {
        const Vec2 size = engine::Texture2D::get_size(whole_.texture);
        to_uv_ = {1 / std::max(size.x, 1.0F), 1 / std::max(size.y, 1.0F)};
    }

    [[nodiscard]] Rid rid() const { return engine::Resource::get_rid(whole_.texture); }

    /// Writes the four corners of a frame that is centred under `map`. An atlas's margin is left out.
    void place(Vec2 column_and_row, const Transform& map, Vec2* points, Vec2* uvs) const {
        const Vec2 middle = scaled(column_and_row + Vec2{0.5F, 0.5F}, frame_size_) - whole_.to_sprite.origin;
        const Vec2 low = confined(middle - frame_size_ * 0.5F, whole_.source);
        const Vec2 high = confined(middle + frame_size_ * 0.5F, whole_.source);
        for (const Vec2 corner : {low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}) {
            *points++ = map * (corner - middle);
            *uvs++ = scaled(corner, to_uv_);
        }
    }

private:
    SpriteFrame whole_;
    Vec2 frame_size_;
    Vec2 to_uv_;
};

PackedInt32Array indices_of_quads(std::size_t count) {
    PackedInt32Array indices;
    std::int32_t* next = indices.allocate(6 * count).data();
    for (std::int32_t first = 0; first < static_cast<std::int32_t>(4 * count); first += 4) {
        for (const std::int32_t corner : {0, 1, 2, 0, 2, 3}) {
            *next++ = first + corner;
        }
    }
    return indices;
}

/// One for each corner, or just one if all are alike.
PackedColorArray colors_of(std::span<const MemberState> members) {
    const bool are_alike =
        std::ranges::all_of(members, [&](const MemberState& it) { return it.color == members[0].color; });
    PackedColorArray colors;
    const std::span<Color> corners = colors.allocate(are_alike ? 1 : 4 * members.size());
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        corners[corner] = std::bit_cast<Color>(members[corner / 4].color);
    }
    return colors;
}

std::optional<Bounds> shown_by(Object viewport, const Transform& canvas_to_viewport) {
    const std::optional<Transform> to_canvas = inverse_of(canvas_to_viewport);
    if (!to_canvas) {
        return std::nullopt;
    }
    const auto [low, high] = corners(engine::Viewport::get_visible_rect(viewport));
    Bounds shown{*to_canvas * low, *to_canvas * low};
    for (const Vec2 corner : {Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}) {
        shown = including(shown, *to_canvas * corner);
    }
    return shown;
}

}  // namespace

float Sprites::reach(float radius) const {
    const Vec2 size = engine::Texture2D::get_size(texture);
    const Vec2 frame{size.x / static_cast<float>(hframes), size.y / static_cast<float>(vframes)};
    return distance(offset, {}) + (texture ? distance(frame, {}) / 2 : radius);
}

void Sprites::draw(Object node, const Transform& placement, std::span<const MemberState> members, float radius,
                   Facing facing, float lag) {
    const std::optional<Transform> to_node = inverse_of(placement);
    if (members.empty() || !to_node) {
        return;
    }
    if (!texture && !disc_) {
        disc_ = make_disc();
    }
    const std::int64_t columns = texture ? hframes : 1;
    const std::int64_t rows = texture ? vframes : 1;
    const Sheet sheet(texture ? texture : disc_, columns, rows);
    const float scale = texture ? 1 : 2 * radius / (disc_size - 2);
    PackedVector2Array points;
    PackedVector2Array uvs;
    Vec2* next_point = points.allocate(4 * members.size()).data();
    Vec2* next_uv = uvs.allocate(4 * members.size()).data();
    for (const MemberState& member : members) {
        // Walkers that were made together would otherwise march in step.
        const std::int64_t phase = facing == Facing::flips && frames_per_second > 0 ? member.id : 0;
        const std::int64_t column =
            (static_cast<std::int64_t>(std::min(member.age * frames_per_second, 1e18)) + phase) % columns;
        const Vec2 down = facing == Facing::flips ? Vec2{0, 1} : Vec2{-member.heading.y, member.heading.x};
        const Vec2 center = member.position + (member.last_position - member.position) * lag;
        sheet.place({static_cast<float>(column), static_cast<float>(std::min<std::int64_t>(member.row, rows - 1))},
                    {member.heading * scale, down * scale, center + member.heading * offset.x + down * offset.y},
                    next_point, next_uv);
        next_point += 4;
        next_uv += 4;
    }
    const Rid item = engine::CanvasItem::get_canvas_item(node);
    engine::RenderingServer::canvas_item_add_set_transform(item, *to_node);
    engine::RenderingServer::canvas_item_add_triangle_array(item, indices_of_quads(members.size()), points,
                                                            colors_of(members), uvs, {}, {}, sheet.rid());
}

std::optional<Bounds> visible_region(Object node) {
    const Object own = engine::Node::get_viewport(node);
    std::optional<Bounds> region = shown_by(own, engine::CanvasItem::get_canvas_transform(node));
    if (engine::CanvasItem::get_canvas_layer_node(node)) {
        return region;
    }
    const Ref world = engine::Viewport::find_world_2d(own);
    // Godot keeps every viewport in this group, and has no other list of them.
    const Array viewports = engine::SceneTree::get_nodes_in_group(engine::Node::get_tree(node), "_viewports"_name);
    for (const Variant& item : viewports.items()) {
        const auto viewport = item.as<Object>();
        if (viewport != own && viewport.is("Viewport") && engine::Viewport::find_world_2d(viewport) == world) {
            if (const std::optional<Bounds> shown =
                    shown_by(viewport, engine::Viewport::get_canvas_transform(viewport))) {
                region = including(including(region.value_or(*shown), shown->min), shown->max);
            }
        }
    }
    return region;
}

}  // namespace graze::gd
