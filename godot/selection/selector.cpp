#include "selection/selector.hpp"

#include <unordered_set>

#include "binding/geometry.hpp"
#include "binding/log.hpp"
#include "generated/selection/engine.hpp"
#include "selection/pickable.hpp"

namespace graze::gd {
namespace {

constexpr const char* second_selector =
    "This viewport has another GrazeSelector2D. They share one selection, and only the first follows the pointer.";

TypedArray<PickableObject> to_array(std::span<PickTarget* const> pickables) {
    TypedArray<PickableObject> array;
    std::ranges::transform(pickables, array.resize(pickables.size()).begin(), object_of);
    return array;
}

void set_distance(std::string_view call, float& distance, float value) {
    if (is_finite(value) && value >= 0) {
        distance = value;
    } else {
        log_error(call, "the distance must be finite, and zero or more");
    }
}

}  // namespace

void Selector::register_class() {
    constexpr Hint pixels{engine::global::PROPERTY_HINT_RANGE, "0,64,0.1,or_greater,suffix:px"};
    Class<Selector>()
        .property<&Selector::is_input_enabled, &Selector::set_input_enabled>("input_enabled")
        .property<&Selector::clicks_select, &Selector::set_clicks_select>("clicks_select")
        .enumerator("Order", "ORDER_BY_Y", PickOrder::by_y)
        .enumerator("Order", "ORDER_AS_DRAWN", PickOrder::as_drawn)
        .property<&Selector::order, &Selector::set_order>("order",
                                                          {engine::global::PROPERTY_HINT_ENUM, "By Y,As Drawn"})
        .property<&Selector::pick_mask, &Selector::set_pick_mask>("pick_mask",
                                                                  {engine::global::PROPERTY_HINT_LAYERS_2D_PHYSICS})
        .property<&Selector::drag_threshold, &Selector::set_drag_threshold>("drag_threshold", pixels)
        .property<&Selector::pick_radius, &Selector::set_pick_radius>("pick_radius", pixels)
        .property<&Selector::box_color, &Selector::set_box_color>("box_color")
        .method<&Selector::pick>("pick", {"point"})
        .method<&Selector::pick_all>("pick_all", {"point"})
        .method<&Selector::pick_rect>("pick_rect", {"rect"})
        .method<&Selector::get_selection>("get_selection")
        .method<&Selector::get_selected_units>("get_selected_units")
        .method<&Selector::set_selection>("set_selection", {"pickables"})
        .method<&Selector::get_hovered>("get_hovered")
        .signal<>("selection_changed")
        .signal<PickableObject>("hovered_changed", {"pickable"})
        .signal<PickableObject, ObjectOf<"InputEvent">>("clicked", {"pickable", "event"})
        .signal<Rect2, ObjectOf<"InputEvent">>("boxed", {"rect", "event"})
        .override_method<&Selector::configuration_warnings>(engine::Node::_get_configuration_warnings);
}

void Selector::announce(std::uint64_t id) {
    auto* self = instance_of<Selector>(id);
    if (self != nullptr && self->board_ && self->announced_revision_ != self->board_->revision()) {
        self->announced_revision_ = self->board_->revision();
        emit_signal(self->object(), "selection_changed"_name);
        self = instance_of<Selector>(id);
    }
    if (self != nullptr && self->announced_hovered_ != self->get_hovered().id()) {
        self->announced_hovered_ = self->get_hovered().id();
        emit_signal(self->object(), "hovered_changed"_name, self->get_hovered());
    }
}

void Selector::announce_later() {
    if (!std::exchange(announcement_queued_, true)) {
        Variant(callable_for<&Selector::announce_queued>(*this, object())).call("call_deferred"_name);
    }
}

void Selector::announce_queued() {
    announcement_queued_ = false;
    announce(object().id());
}

void Selector::notification(int what) {
    if (what == engine::Node::NOTIFICATION_ENTER_TREE) {
        enter_tree();
    } else if (what == engine::Node::NOTIFICATION_EXIT_TREE && board_) {
        exit_tree();
    }
}

void Selector::enter_tree() {
    board_ = Board::of(object());
    board_->add(*this);
    announced_revision_ = board_->revision();
    if (!engine::Engine::is_editor_hint() && !Object::from_id(gestures_)) {
        gestures_ = Gestures::add_to(object(), *this).id();
    }
}

void Selector::exit_tree() {
    const std::shared_ptr<Board> board = std::move(board_);
    const bool was_active = board->active_selector() == this;
    board->remove(*this);
    announce_later();
    if (was_active) {
        if (const BoardWatcher* const heir = board->active_selector()) {
            engine::Node::update_configuration_warnings(heir->object());
        }
        board->set_hovered(nullptr);
    }
}

bool Selector::follows_pointer() const {
    return input_enabled_ && board_ && board_->active_selector() == this;
}

void Selector::click(const Click& click) {
    const std::uint64_t self = object().id();
    PickTarget* const pickable = board_->index().pick(click.point, rules_, pick_radius_, Freshness::current);
    const std::uint64_t clicked = id_of(pickable);
    if (click.selects && clicks_select_ && (pickable == nullptr || pickable->is_selectable())) {
        select_clicked(pickable, click);
    }
    if (const Object selector = Object::from_id(self)) {
        emit_signal(selector, "clicked"_name, Object::from_id(clicked), click.event);
    }
}

void Selector::select_clicked(PickTarget* pickable, const Click& click) {
    if (pickable == nullptr) {
        select({}, click.shift);
    } else if (click.is_double && !pickable->kind().empty()) {
        const Bounds screen = corners(engine::CanvasItem::get_viewport_rect(object()));
        std::vector<PickTarget*> kin = selectable_in(screen);
        std::erase_if(kin, [pickable](const PickTarget* other) { return other->kind() != pickable->kind(); });
        kin.insert(kin.begin(), pickable);
        select(std::move(kin), click.shift);
    } else if (click.shift) {
        board_->set_selected(*pickable, !pickable->is_selected());
    } else {
        select({pickable}, false);
    }
}

void Selector::select_box(const Bounds& box, Object event, bool shift) {
    const std::uint64_t self = object().id();
    if (clicks_select_) {
        std::vector<PickTarget*> met = selectable_in(box);
        if (!met.empty()) {
            const std::int64_t highest = std::ranges::max(met, {}, &PickTarget::box_priority)->box_priority();
            std::erase_if(met, [highest](const PickTarget* pickable) { return pickable->box_priority() < highest; });
        }
        select(std::move(met), shift);
    }
    if (const Object selector = Object::from_id(self)) {
        emit_signal(selector, "boxed"_name, Rect2{box.min, box.max - box.min}, event);
    }
}

std::vector<PickTarget*> Selector::selectable_in(const Bounds& box) const {
    std::vector<PickTarget*> met = board_->index().pick_rect(box, rules_);
    std::erase_if(met, [](const PickTarget* pickable) { return !pickable->is_selectable(); });
    return met;
}

void Selector::select(std::vector<PickTarget*> pickables, bool add) {
    if (add) {
        const std::vector<PickTarget*> kept = board_->selection();
        pickables.insert(pickables.end(), kept.begin(), kept.end());
    }
    board_->set_selection(pickables);
}

void Selector::hover(std::optional<Vec2> point) {
    board_->set_hovered(point ? board_->index().pick(*point, rules_, pick_radius_, Freshness::as_drawn) : nullptr);
}

void Selector::set_input_enabled(bool enabled) {
    const bool stops = !enabled && follows_pointer();
    input_enabled_ = enabled;
    if (stops) {
        if (auto* const gestures = instance_of<Gestures>(gestures_)) {
            gestures->cancel();
        }
        board_->set_hovered(nullptr);
    }
}

void Selector::set_order(std::int64_t order) {
    if (have_same_value(order, PickOrder::by_y) || have_same_value(order, PickOrder::as_drawn)) {
        rules_.order = static_cast<PickOrder>(order);
    } else {
        log_error("GrazeSelector2D.set_order", "the order must be ORDER_BY_Y or ORDER_AS_DRAWN");
    }
}

void Selector::set_drag_threshold(float threshold) {
    set_distance("GrazeSelector2D.set_drag_threshold", drag_threshold_, threshold);
}

void Selector::set_pick_radius(float radius) {
    set_distance("GrazeSelector2D.set_pick_radius", pick_radius_, radius);
}

PickableObject Selector::pick(Vec2 point) const {
    return object_of(board_ ? board_->index().pick(point, rules_, pick_radius_, Freshness::current) : nullptr);
}

Selector::Pickables Selector::pick_all(Vec2 point) const {
    return board_ ? to_array(board_->index().pick_all(point, rules_)) : Pickables();
}

Selector::Pickables Selector::pick_rect(const Rect2& rect) const {
    return board_ ? to_array(board_->index().pick_rect(corners(rect), rules_)) : Pickables();
}

Selector::Pickables Selector::get_selection() const {
    return board_ ? to_array(board_->selection()) : Pickables();
}

TypedArray<ObjectOf<"Node">> Selector::get_selected_units() const {
    TypedArray<ObjectOf<"Node">> units;
    std::unordered_set<void*> listed;
    for (const PickTarget* const pickable : board_ ? board_->selection() : std::vector<PickTarget*>()) {
        if (const Object unit = engine::Node::get_parent(pickable->object()); listed.insert(unit.pointer()).second) {
            units.push_back(unit);
        }
    }
    return units;
}

void Selector::set_selection(const Array& pickables) {
    constexpr std::string_view call = "GrazeSelector2D.set_selection";
    if (!board_) {
        log_error(call, "the selector is not in the tree");
        return;
    }
    std::vector<PickTarget*> chosen;
    for (const Variant& item : pickables.items()) {
        auto* const pickable = instance_of<Pickable>(item.as<Object>());
        if (item.is_freed_object() || (pickable != nullptr && pickable->board() == nullptr)) {
            continue;
        }
        if (pickable == nullptr || pickable->board() != board_.get()) {
            log_error(call, "pickables[" + std::to_string(&item - pickables.items().data()) + "] is " +
                                (pickable == nullptr ? item.type_name() + ", not a GrazePickable2D"
                                                     : "not in the selector's viewport"));
            return;
        }
        chosen.push_back(pickable);
    }
    board_->set_selection(chosen);
}

PickableObject Selector::get_hovered() const {
    return object_of(board_ ? board_->hovered() : nullptr);
}

PackedStringArray Selector::configuration_warnings() const {
    const bool is_spare = board_ && board_->active_selector() != this;
    return is_spare ? PackedStringArray(std::array{String(second_selector)}) : PackedStringArray();
}

}  // namespace graze::gd
