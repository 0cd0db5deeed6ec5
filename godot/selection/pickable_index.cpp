#include "selection/pickable_index.hpp"

#include <tuple>
#include <unordered_set>

#include "base/platform.hpp"
#include "binding/executor.hpp"
#include "binding/geometry.hpp"
#include "binding/log.hpp"
#include "generated/selection/engine.hpp"
#include "selection/drawing_order.hpp"

namespace graze::gd {

PickableIndex::Part::Part(Entry& owner, Object drawn, SpriteKind sprite_kind)
    : entry(owner),
      id(++owner.index_.last_part_),
      slot(owner.index_.slots_.size()),
      sprite(drawn ? owner.index_.placements_.hold(drawn) : Placements::none),
      kind(sprite_kind) {
    PickableIndex& index = entry.index_;
    outline_ = index.outlines_.of(entry.pickable_.polygon().items());
    check("GrazePickable2D", index.picker_.add_unit(id, outline_, {}));
    index.picker_.set_unit_layer(id, entry.pickable_.pick_layer());
    index.slots_.push_back({.part = this, .sprite = sprite, .unit = index.placements_.parent(entry.placement_)});
    index.parts_.emplace(id, this);
    const auto watch = [&](const StringName& signal) {
        sprite_changes_.emplace_front(drawn, signal, callable_for<&Part::mark_stale>(*this));
    };
    if (kind != SpriteKind::none) {
        // "draw" follows every change, but only at the end of the frame. The others tell at once of a new size.
        watch("draw"_name);
        watch("item_rect_changed"_name);
    }
    if (kind == SpriteKind::animated) {
        watch("frame_changed"_name);
        watch("animation_changed"_name);
        watch("sprite_frames_changed"_name);
    }
}

PickableIndex::Part::~Part() {
    PickableIndex& index = entry.index_;
    index.placements_.release(sprite);
    index.picker_.remove_unit(id);
    index.parts_.erase(id);
    index.slots_[slot] = index.slots_.back();
    index.slots_[slot].part->slot = slot;
    index.slots_.pop_back();
}

void PickableIndex::Part::mark_stale() {
    entry.index_.slots_[slot].stale = true;
}

bool PickableIndex::Part::exists() const {
    return entry.index_.placements_.exists(sprite, entry.index_.slots_[slot].unit);
}

void PickableIndex::Part::update() {
    PickableIndex& index = entry.index_;
    const Placements& placements = index.placements_;
    carrier = entry.placement_;
    local = {};
    float reach = 0;
    if (kind != SpriteKind::none) {
        const SpriteFrame frame = current_frame(drawn(), kind);
        const Figure figure = index.outlines_.of(frame);
        if (std::exchange(outline_, figure.outline) != figure.outline) {
            index.picker_.set_unit_outline(id, outline_);
        }
        carrier = sprite;
        reach = frame.reach;
        local = figure.to_node;
    } else if (const Placements::Id unit = placements.carrier(entry.placement_); unit != Placements::none) {
        carrier = unit;
        local = engine::CanvasItem::get_transform(entry.pickable_.object());
    }
    for (const Vec2 vertex : entry.pickable_.polygon().items()) {
        reach = std::max(extent_of(local * vertex), reach);
    }
    Slot& own = index.slots_[slot];
    own.lookout = {placements, carrier, reach};
    own.stale = false;
    own.shows_sprite = kind != SpriteKind::none;
}

bool PickableIndex::Part::is_visible() const {
    return engine::CanvasItem::is_visible_in_tree(entry.pickable_.object()) &&
           engine::CanvasItem::is_visible_in_tree(drawn());
}

PickableIndex::Entry::Entry(PickableIndex& index, PickTarget& pickable)
    : index_(index), pickable_(pickable), placement_(index.placements_.hold(pickable.object())) {
    reset();
}

PickableIndex::Entry::~Entry() {
    parts_.clear();
    if (waiting_at_) {
        index_.ungathered_.erase(*waiting_at_);
    }
    index_.placements_.release(placement_);
}

void PickableIndex::Entry::mark_stale() {
    for (Part& part : parts_) {
        part.mark_stale();
    }
}

void PickableIndex::Entry::reset() {
    parts_.clear();
    tree_changes_.clear();
    if (!waiting_at_) {
        waiting_at_ = index_.ungathered_.insert(index_.ungathered_.end(), this);
    }
}

void PickableIndex::Entry::gather() {
    Object root = pickable_.sprite_node();
    if (!root.is("Node2D") || engine::Node::get_viewport(root) != engine::Node::get_viewport(pickable_.object())) {
        root = {};
    }
    if (root) {
        parts_.clear();
    }
    if (root && pickable_.polygon().empty()) {
        gather_under(root);
    } else if (parts_.empty()) {
        parts_.emplace_back(*this, root, SpriteKind::none);
    }
    if (root) {
        tree_changes_.emplace_front(root, "tree_exited"_name, callable_for<&Entry::reset>(*this));
    }
    // A sprite that is missing may yet be added.
    if (root || pickable_.sprite().empty()) {
        index_.ungathered_.erase(*std::exchange(waiting_at_, std::nullopt));
    }
}

void PickableIndex::Entry::gather_under(Object node) {
    tree_changes_.emplace_front(node, "child_order_changed"_name, callable_for<&Entry::reset>(*this));
    if (const SpriteKind kind = sprite_kind(node); kind != SpriteKind::none) {
        parts_.emplace_back(*this, node, kind);
    }
    for (int index = 0, count = engine::Node::get_child_count(node); index < count; ++index) {
        const Object child = engine::Node::get_child(node, index);
        if (engine::Node::is_inside_tree(child) && !child.is("Viewport")) {
            gather_under(child);
        }
    }
}

template <class Visit>
void PickableIndex::Entry::for_each_figure(const Visit& visit) {
    if (!std::ranges::all_of(parts_, &Part::exists)) {
        reset();
    }
    if (waiting_at_) {
        gather();
    }
    const auto to_pickable = inverse_of(engine::CanvasItem::get_global_transform_with_canvas(pickable_.object()));
    for (const Part& part : parts_) {
        if (part.kind != SpriteKind::none && to_pickable && part.is_visible()) {
            const Figure figure = index_.outlines_.of(current_frame(part.drawn(), part.kind));
            visit(Figure{
                figure.outline,
                *to_pickable * engine::CanvasItem::get_global_transform_with_canvas(part.drawn()) * figure.to_node});
        }
    }
}

std::vector<Figure> PickableIndex::Entry::sprite_figures() {
    std::vector<Figure> figures;
    for_each_figure([&](const Figure& figure) { figures.push_back(figure); });
    return figures;
}

std::vector<Vec2> PickableIndex::Entry::sprite_edges() {
    std::vector<Vec2> ends;
    for_each_figure([&](const Figure& figure) {
        for (const Vec2 end : *index_.picker_.outline_edges(figure.outline)) {
            ends.push_back(figure.to_node * end);
        }
    });
    return ends;
}

struct PickableIndex::Rank {
    /// The canvas layer, the z index and the unit's Y.
    std::tuple<int, int, float> height;
    DrawingOrder drawing;
    PickTarget* pickable;

    [[nodiscard]] bool is_in_front_of(const Rank& other) const {
        if (height != other.height) {
            return height > other.height;
        }
        const int later = drawing.compare(other.drawing);
        return later != 0 ? later > 0
                          : pickable != other.pickable &&
                                engine::Node::is_greater_than(pickable->object(), other.pickable->object());
    }
};

PickableIndex::PickableIndex() : picker_({.executor = &worker_pool()}), outlines_(picker_) {}

PickTarget* PickableIndex::pick(Vec2 point, const PickRules& rules, float radius, Freshness freshness) {
    const Vec2 near{radius, radius};
    refresh({point - near, point + near}, freshness);
    const std::vector<PickTarget*> holders = visible_front_first(picker_.pick_all(point, rules.mask), rules.order);
    if (!holders.empty()) {
        return holders.front();
    }
    return radius > 0 ? nearest_visible(point, rules, radius) : nullptr;
}

std::vector<PickTarget*> PickableIndex::pick_all(Vec2 point, const PickRules& rules) {
    refresh({point, point}, Freshness::current);
    return visible_front_first(picker_.pick_all(point, rules.mask), rules.order);
}

std::vector<PickTarget*> PickableIndex::pick_rect(const Bounds& box, const PickRules& rules) {
    refresh(including({box.min, box.min}, box.max), Freshness::current);
    return visible_front_first(picker_.pick_rect(box, rules.mask), rules.order);
}

void PickableIndex::refresh(const Bounds& region, Freshness freshness) {
    do {
        for (auto next = ungathered_.begin(); next != ungathered_.end();) {
            (*next++)->gather();
        }
    } while (!place_parts(region, freshness));
}

bool PickableIndex::place_parts(const Bounds& region, Freshness freshness) {
    constexpr std::size_t ahead = 8;
    const Vec2 middle = (region.min + region.max) / 2;
    const Vec2 half_size = (region.max - region.min) * 0.501F;
    std::vector<Entry*> broken;
    ++refreshes_;
    placements_.begin_pass();
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        prefetch(slots_[std::min(index + ahead, slots_.size() - 1)].lookout.node().pointer());
        Slot& slot = slots_[index];
        if (slot.sprite != Placements::none && !placements_.exists(slot.sprite, slot.unit)) {
            broken.push_back(&slot.part->entry);
        } else if (slot.stale || slot.lookout.may_reach(placements_, middle, half_size)) {
            if (slot.stale || (slot.shows_sprite && freshness == Freshness::current)) {
                slot.part->update();
            }
            place(*slot.part);
        }
    }
    std::ranges::for_each(broken, &Entry::reset);
    return broken.empty();
}

void PickableIndex::place(Part& part) {
    // A unit whose transform is not finite is not drawn either, and counts as not placed.
    if (picker_.set_unit_transform(part.id, placements_.to_viewport(part.carrier) * part.local)) {
        part.placed_in = refreshes_;
    }
}

PickableIndex::Rank PickableIndex::rank_of(const Part& part, PickOrder order) const {
    const int layer = engine::CanvasLayer::get_layer(engine::CanvasItem::get_canvas_layer_node(part.drawn()));
    const int z_index = placements_.drawn_z_index(part.drawn_id());
    if (order == PickOrder::as_drawn) {
        return {{layer, z_index, 0}, {placements_, part.drawn_id()}, &part.entry.pickable_};
    }
    const Placements::Id parent = placements_.parent(part.entry.placement_);
    const Object unit = placements_.item(parent != Placements::none ? parent : part.entry.placement_);
    const float y = engine::CanvasItem::get_global_transform(unit).origin.y;
    return {{layer, z_index, std::isnan(y) ? 0 : y}, {}, &part.entry.pickable_};
}

std::vector<PickTarget*> PickableIndex::visible_front_first(std::span<const UnitId> ids, PickOrder order) const {
    std::vector<Rank> ranks;
    for (const UnitId id : ids) {
        const Part& part = *parts_.at(id);
        if (part.placed_in == refreshes_ && part.is_visible()) {
            ranks.push_back(rank_of(part, order));
        }
    }
    std::ranges::stable_sort(ranks, &Rank::is_in_front_of);
    std::vector<PickTarget*> pickables;
    std::unordered_set<PickTarget*> listed;
    for (const Rank& rank : ranks) {
        if (listed.insert(rank.pickable).second) {
            pickables.push_back(rank.pickable);
        }
    }
    return pickables;
}

PickTarget* PickableIndex::nearest_visible(Vec2 point, const PickRules& rules, float radius) const {
    const std::vector<NearUnit> near = picker_.pick_near(point, radius, rules.mask);
    std::vector<UnitId> tied;
    for (std::size_t index = 0; index < near.size(); ++index) {
        tied.push_back(near[index].id);
        if (index + 1 < near.size() && near[index + 1].distance == near[index].distance) {
            continue;
        }
        if (const std::vector<PickTarget*> visible = visible_front_first(tied, rules.order); !visible.empty()) {
            return visible.front();
        }
        tied.clear();
    }
    return nullptr;
}

}  // namespace graze::gd
