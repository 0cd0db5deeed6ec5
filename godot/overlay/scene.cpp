#include "overlay/scene.hpp"

#include <algorithm>

#include "binding/geometry.hpp"
#include "extras/explain.hpp"
#include "generated/overlay/engine.hpp"

namespace graze::gd {
namespace {

Vec2 clamped(Vec2 point, const Bounds& box) {
    return {std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)};
}

Bounds grown(const Bounds& box, float margin) {
    return {box.min - Vec2{margin, margin}, box.max + Vec2{margin, margin}};
}

Vec2 center(const Bounds& box) {
    return (box.min + box.max) / 2;
}

Bounds screen_bounds(const ObjectRecord& object, const Transform& world_to_screen) {
    const Bounds box = *object.home->world.bounds(object.id);
    const Bounds finite = grown({}, max_magnitude);
    const Vec2 low = clamped(box.min, finite);
    const Vec2 high = clamped(box.max, finite);
    const Vec2 a = world_to_screen * low;
    const Vec2 b = world_to_screen * Vec2{high.x, low.y};
    const Vec2 c = world_to_screen * high;
    const Vec2 d = world_to_screen * Vec2{low.x, high.y};
    return {{std::min({a.x, b.x, c.x, d.x}), std::min({a.y, b.y, c.y, d.y})},
            {std::max({a.x, b.x, c.x, d.x}), std::max({a.y, b.y, c.y, d.y})}};
}

/// Gives `visit` each shape's record, and its instance with the transform into the world.
template <class Visit>
void for_each_shape(const ObjectRecord& object, Visit visit) {
    const World& world = object.home->world;
    const Transform frame = *world.transform(object.id);
    std::uint32_t index = 0;
    for (const ShapeUse& use : store->details(object).shapes) {
        ShapeInstance instance = *world.shape(object.id, index++);
        instance.transform = frame * instance.transform;
        visit(store->shapes[use.shape], instance);
    }
}

/// Those that its mask meets. A character stands just clear of what stops it, so bodies reach a little further.
std::vector<Rid> neighbours(const ObjectRecord& object) {
    const World& world = object.home->world;
    const bool is_area = kind_of(store->objects.rid_of(object)) == Kind::area;
    const QueryFilter filter{.mask = world.filter(object.id)->mask, .areas = is_area};
    std::vector<Rid> rids;
    std::vector<ShapeRef> found;
    for_each_shape(object, [&](const ShapeRecord& /*record*/, const ShapeInstance& instance) {
        if (!instance.disabled &&
            world.intersect_shape({instance.shape, instance.transform, {}, is_area ? 0 : 0.5F}, filter, found)) {
            std::ranges::transform(found, std::back_inserter(rids),
                                   [](const ShapeRef& shape) { return Rid{shape.user_data}; });
        }
    });
    std::ranges::sort(rids);
    rids.erase(std::unique(rids.begin(), rids.end()), rids.end());
    return rids;
}

bool touches(const Subject& subject, Vec2 point) {
    constexpr float reach = 3;
    const ShapeSweep pointer{*Shape::circle(reach), Transform::at(point)};
    bool touched = false;
    for_each_shape(*subject.object, [&](const ShapeRecord& /*record*/, const ShapeInstance& instance) {
        touched = touched || *shapes_touch(pointer, {instance.shape, subject.world_to_screen * instance.transform});
    });
    return touched;
}

}  // namespace

std::vector<Subject> subjects_in(const Space& space, Object viewport) {
    const Bounds screen = grown(corners(engine::Viewport::get_visible_rect(viewport)), 2);
    const Transform camera = engine::Viewport::get_canvas_transform(viewport);
    std::vector<Subject> subjects;
    for (const ObjectRecord& object : store->objects.slots()) {
        if (!object.is_in(space)) {
            continue;
        }
        const Object layer = object.on_canvas_layer ? Object::from_id(store->details(object).canvas_id) : Object();
        const Transform to_screen =
            layer && layer.is("CanvasLayer") ? engine::CanvasLayer::get_final_transform(layer) : camera;
        const Bounds box = screen_bounds(object, to_screen);
        if (box.min.x < screen.max.x && box.min.y < screen.max.y && box.max.x > screen.min.x &&
            box.max.y > screen.min.y) {
            subjects.push_back({&object, to_screen, {clamped(box.min, screen), clamped(box.max, screen)}});
        }
    }
    return subjects;
}

void add_outlines(Lines& lines, const Subject& subject, bool disabled) {
    for_each_shape(*subject.object, [&](const ShapeRecord& record, const ShapeInstance& instance) {
        if (instance.disabled == disabled) {
            add_outline(lines, record, subject.world_to_screen * instance.transform);
        }
    });
}

void add_arrows(Lines& lines, const Subject& subject) {
    constexpr float overshoot = 16;
    const ObjectRecord& object = *subject.object;
    if (is_static(object)) {
        return;
    }
    for (const Rid rid : neighbours(object)) {
        const ObjectRecord& other = store->objects[index_of(rid)];
        if (&other != &object && object.home->world.explain(object.id, other.id)->a_scans_b) {
            // The middle of a long floor says nothing, so the arrow ends in the part of the other that is near.
            const Bounds near = grown(subject.bounds, overshoot);
            const Bounds target = screen_bounds(other, subject.world_to_screen);
            add_arrow(lines, center(subject.bounds), center({clamped(target.min, near), clamped(target.max, near)}));
        }
    }
}

std::vector<Rid> objects_at(std::vector<Subject> subjects, Vec2 point) {
    std::erase_if(subjects, [point](const Subject& subject) { return !touches(subject, point); });
    std::ranges::stable_sort(subjects, {},
                             [](const Subject& subject) { return distance(subject.bounds.min, subject.bounds.max); });
    std::vector<Rid> rids(subjects.size());
    std::ranges::transform(subjects, rids.begin(),
                           [](const Subject& subject) { return store->objects.rid_of(*subject.object); });
    return rids;
}

}  // namespace graze::gd
