#include "selection/pickable_index.hpp"

#include <tuple>

#include "base/platform.hpp"
#include "binding/executor.hpp"
#include "binding/geometry.hpp"
#include "binding/log.hpp"
#include "generated/selection/engine.hpp"

namespace graze::gd {

struct PickableIndex::Entry::Rank {
    /// The canvas layer, the z index and the unit's Y.
    std::tuple<int, int, float> height;
    PickTarget* pickable;

    [[nodiscard]] bool is_in_front_of(const Rank& other) const {
        return height != other.height ? height > other.height
                                      : engine::Node::is_greater_than(pickable->object(), other.pickable->object());
    }
};

PickableIndex::Entry::Entry(PickableIndex& index, PickTarget& pickable)
    : index_(index),
      pickable_(pickable),
      id_(static_cast<UnitId>(pickable.object().id())),
      slot_(index.slots_.size()),
      placement_(index.placements_.hold(pickable.object())) {
    check("GrazePickable2D", index_.picker_.add_unit(id_, index_.outlines_.blank(), {}));
    index_.slots_.push_back({.entry = this});
    index_.entries_.emplace(id_, this);
}

PickableIndex::Entry::~Entry() {
    release_sprite();
    index_.placements_.release(placement_);
    index_.picker_.remove_unit(id_);
    index_.entries_.erase(id_);
    index_.slots_[slot_] = index_.slots_.back();
    index_.slots_[slot_].entry->slot_ = slot_;
    index_.slots_.pop_back();
}

void PickableIndex::Entry::mark_stale() {
    index_.slots_[slot_].stale = true;
}

void PickableIndex::Entry::reset() {
    release_sprite();
    was_reset_ = true;
    mark_stale();
}

void PickableIndex::Entry::find_sprite() {
    if (!index_.placements_.exists(sprite_, index_.placements_.parent(placement_))) {
        reset();
    }
    if (sprite_ != Placements::none) {
        return;
    }
    const Object sprite = pickable_.sprite_node();
    sprite_kind_ = sprite_kind(sprite);
    if (sprite_kind_ == SpriteKind::none ||
        engine::Node::get_viewport(sprite) != engine::Node::get_viewport(pickable_.object())) {
        return;
    }
    sprite_ = index_.placements_.hold(sprite);
    sprite_left_.emplace(sprite, "tree_exited"_name, callable_for<&Entry::reset>(*this));
    if (pickable_.polygon().empty()) {
        // "draw" follows every change, but only at the end of the frame. The others tell at once of a new size.
        const auto watch = [&](const StringName& signal) {
            sprite_changes_.emplace_front(sprite, signal, callable_for<&Entry::mark_stale>(*this));
        };
        watch("draw"_name);
        watch("item_rect_changed"_name);
        if (sprite_kind_ == SpriteKind::animated) {
            watch("frame_changed"_name);
            watch("animation_changed"_name);
            watch("sprite_frames_changed"_name);
        }
    }
}

void PickableIndex::Entry::release_sprite() {
    index_.placements_.release(std::exchange(sprite_, Placements::none));
    sprite_changes_.clear();
    sprite_left_.reset();
}

void PickableIndex::Entry::update() {
    find_sprite();
    if (std::exchange(was_reset_, false)) {
        index_.picker_.set_unit_layer(id_, pickable_.pick_layer());
        set_outline(index_.outlines_.of(pickable_.polygon().items()));
    }
    const Placements& placements = index_.placements_;
    Slot slot{.entry = this,
              .sprite = sprite_,
              .unit = placements.parent(placement_),
              .shows_sprite = !sprite_changes_.empty()};
    // A sprite that is missing may yet be added.
    slot.stale = sprite_ == Placements::none && !pickable_.sprite().empty();
    carrier_ = placement_;
    local_ = {};
    float reach = 0;
    if (slot.shows_sprite) {
        const SpriteFrame frame = current_frame(placements.item(sprite_), sprite_kind_);
        const Figure figure = index_.outlines_.of(frame);
        set_outline(figure.outline);
        carrier_ = sprite_;
        reach = frame.reach;
        local_ = figure.to_node;
    } else if (const Placements::Id unit = placements.carrier(placement_); unit != Placements::none) {
        carrier_ = unit;
        local_ = engine::CanvasItem::get_transform(pickable_.object());
    }
    for (const Vec2 vertex : pickable_.polygon().items()) {
        reach = std::max(extent_of(local_ * vertex), reach);
    }
    slot.lookout = {placements, carrier_, reach};
    index_.slots_[slot_] = slot;
}

void PickableIndex::Entry::set_outline(OutlineId outline) {
    if (std::exchange(outline_, outline) != outline) {
        index_.picker_.set_unit_outline(id_, outline);
    }
}

Figure PickableIndex::Entry::sprite_figure() {
    find_sprite();
    const auto to_pickable = inverse_of(engine::CanvasItem::get_global_transform_with_canvas(pickable_.object()));
    if (sprite_changes_.empty() || !to_pickable) {
        return {index_.outlines_.blank(), {}};
    }
    const Object sprite = index_.placements_.item(sprite_);
    const Figure figure = index_.outlines_.of(current_frame(sprite, sprite_kind_));
    return {figure.outline,
            *to_pickable * engine::CanvasItem::get_global_transform_with_canvas(sprite) * figure.to_node};
}

bool PickableIndex::Entry::is_visible() const {
    return engine::CanvasItem::is_visible_in_tree(pickable_.object()) &&
           (sprite_ == Placements::none || engine::CanvasItem::is_visible_in_tree(index_.placements_.item(sprite_)));
}

PickableIndex::Entry::Rank PickableIndex::Entry::rank() const {
    const Placements& placements = index_.placements_;
    const Placements::Id drawn = sprite_ != Placements::none ? sprite_ : placement_;
    const Placements::Id parent = placements.parent(placement_);
    const Object unit = placements.item(parent != Placements::none ? parent : placement_);
    const float y = engine::CanvasItem::get_global_transform(unit).origin.y;
    return {{engine::CanvasLayer::get_layer(engine::CanvasItem::get_canvas_layer_node(placements.item(drawn))),
             placements.drawn_z_index(drawn), std::isnan(y) ? 0 : y},
            &pickable_};
}

PickableIndex::PickableIndex() : picker_({.executor = &worker_pool()}), outlines_(picker_) {}

PickTarget* PickableIndex::pick(Vec2 point, std::uint32_t mask, float radius, Freshness freshness) {
    const Vec2 near{radius, radius};
    refresh({point - near, point + near}, freshness);
    const std::vector<PickTarget*> holders = visible_front_first(picker_.pick_all(point, mask));
    if (!holders.empty()) {
        return holders.front();
    }
    return radius > 0 ? nearest_visible(point, mask, radius) : nullptr;
}

std::vector<PickTarget*> PickableIndex::pick_all(Vec2 point, std::uint32_t mask) {
    refresh({point, point}, Freshness::current);
    return visible_front_first(picker_.pick_all(point, mask));
}

std::vector<PickTarget*> PickableIndex::pick_rect(const Bounds& box, std::uint32_t mask) {
    const auto [left, right] = std::minmax(box.min.x, box.max.x);
    const auto [top, bottom] = std::minmax(box.min.y, box.max.y);
    refresh({{left, top}, {right, bottom}}, Freshness::current);
    return visible_front_first(picker_.pick_rect(box, mask));
}

std::vector<Vec2> PickableIndex::edges(const Figure& figure) const {
    std::vector<Vec2> ends = *picker_.outline_edges(figure.outline);
    for (Vec2& end : ends) {
        end = figure.to_node * end;
    }
    return ends;
}

void PickableIndex::refresh(const Bounds& region, Freshness freshness) {
    constexpr std::size_t ahead = 8;
    const Vec2 middle = (region.min + region.max) / 2;
    const Vec2 half_size = (region.max - region.min) * 0.501F;
    ++refreshes_;
    placements_.begin_pass();
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        prefetch(slots_[std::min(index + ahead, slots_.size() - 1)].lookout.node().pointer());
        Slot& slot = slots_[index];
        if (slot.stale || (slot.sprite != Placements::none && !placements_.exists(slot.sprite, slot.unit))) {
            slot.entry->update();
            place(*slot.entry);
        } else if (slot.lookout.may_reach(placements_, middle, half_size)) {
            if (slot.shows_sprite && freshness == Freshness::current) {
                slot.entry->update();
            }
            place(*slot.entry);
        }
    }
}

void PickableIndex::place(Entry& entry) {
    // A unit whose transform is not finite is not drawn either, and counts as not placed.
    if (picker_.set_unit_transform(entry.id_, placements_.to_viewport(entry.carrier_) * entry.local_)) {
        entry.placed_in_ = refreshes_;
    }
}

std::vector<PickTarget*> PickableIndex::visible_front_first(std::span<const UnitId> ids) const {
    std::vector<Entry::Rank> ranks;
    for (const UnitId id : ids) {
        const Entry& entry = *entries_.at(id);
        if (entry.placed_in_ == refreshes_ && entry.is_visible()) {
            ranks.push_back(entry.rank());
        }
    }
    std::ranges::sort(ranks, &Entry::Rank::is_in_front_of);
    std::vector<PickTarget*> pickables(ranks.size());
    std::ranges::transform(ranks, pickables.begin(), &Entry::Rank::pickable);
    return pickables;
}

PickTarget* PickableIndex::nearest_visible(Vec2 point, std::uint32_t mask, float radius) const {
    const std::vector<NearUnit> near = picker_.pick_near(point, radius, mask);
    std::vector<UnitId> tied;
    for (std::size_t index = 0; index < near.size(); ++index) {
        tied.push_back(near[index].id);
        if (index + 1 < near.size() && near[index + 1].distance == near[index].distance) {
            continue;
        }
        if (const std::vector<PickTarget*> visible = visible_front_first(tied); !visible.empty()) {
            return visible.front();
        }
        tied.clear();
    }
    return nullptr;
}

}  // namespace graze::gd
