#include "swarms/swarm_node.hpp"

#include <numeric>

namespace graze::gd {
namespace {

/// By its process mode. A pause does not count, as a space that is stepped meanwhile moves its bodies too.
bool is_disabled(Object node) {
    const engine::Node::ProcessMode mode = engine::Node::get_process_mode(node);
    return node && (mode == engine::Node::PROCESS_MODE_INHERIT ? is_disabled(engine::Node::get_parent(node))
                                                               : mode == engine::Node::PROCESS_MODE_DISABLED);
}

}  // namespace

SwarmNode::~SwarmNode() {
    leave_space();
}

void SwarmNode::notification(int what) {
    switch (what) {
        case engine::Node::NOTIFICATION_ENTER_TREE:
            engine::Node::set_process_internal(object(), !engine::Engine::is_editor_hint());
            frame_began_.emplace(engine::Node::get_tree(object()), "process_frame"_name,
                                 callable_for<&SwarmNode::redraw_if_paused>(*this));
            [[fallthrough]];
        case engine::CanvasItem::NOTIFICATION_WORLD_2D_CHANGED:
            join_space();
            break;
        case engine::Node::NOTIFICATION_EXIT_TREE:
            frame_began_.reset();
            set_enabled(false);
            break;
        case engine::Node::NOTIFICATION_RESET_PHYSICS_INTERPOLATION:
            if (engine::Node::is_inside_tree(object())) {
                last_placement_ = placement_ = engine::CanvasItem::get_global_transform(object());
            }
            break;
        case engine::Node::NOTIFICATION_INTERNAL_PROCESS:
            engine::CanvasItem::queue_redraw(object());
            break;
        case engine::CanvasItem::NOTIFICATION_DRAW:
            draw();
            break;
        case engine::Node::NOTIFICATION_DISABLED:
        case engine::Node::NOTIFICATION_ENABLED:
            set_enabled(what == engine::Node::NOTIFICATION_ENABLED && engine::Node::is_inside_tree(object()));
            break;
        default:
            break;
    }
}

Space* SwarmNode::space() const {
    const SpaceRecord* const record = store->spaces.find(space_);
    return record != nullptr ? record->space.get() : nullptr;
}

void SwarmNode::complain_of_engine() {
    if (!engine::Engine::is_editor_hint() && !std::exchange(has_complained_, true)) {
        log_error(own_class_, how_to_select_graze);
    }
}

void SwarmNode::join_space() {
    if (store == nullptr) {
        complain_of_engine();
        return;
    }
    if (!engine::Node::is_inside_tree(object())) {
        return;
    }
    const Rid wanted = engine::World2D::get_space(engine::CanvasItem::get_world_2d(object()));
    const Call call(Intent::write, own_class_);
    if (wanted != space_) {
        leave_space();
        forget_members();
        Space* const home = call.space(wanted);
        if (home == nullptr) {
            return;
        }
        if (const Result<SwarmId> made = create_in(home->world); call.check(made)) {
            space_ = wanted;
            swarm_ = *made;
            home->guests.push_back({object().id(), this});
        }
    }
    set_enabled(!is_disabled(object()));
}

void SwarmNode::leave_space() {
    with_world(Intent::write, "free", [&](World& world) {
        std::erase_if(space()->guests, [this](const Space::Visit& it) { return it.guest == this; });
        return world.destroy_swarm(swarm_);
    });
    space_ = {};
    swarm_ = {};
}

void SwarmNode::adopt(World& world, SwarmId swarm) {
    swarm_ = swarm != SwarmId{} ? swarm : *create_in(world);
    read_settings(world);
    world.set_swarm_enabled(swarm_, engine::Node::is_inside_tree(object()) && !is_disabled(object()));
    after_restore(world);
}

void SwarmNode::depart() {
    leave_space();
    forget_members();
}

void SwarmNode::set_enabled(bool enabled) const {
    with_world(Intent::write, "notification", [&](World& world) { return world.set_swarm_enabled(swarm_, enabled); });
}

bool SwarmNode::can_hold_members(const char* method) {
    if (store == nullptr) {
        complain_of_engine();
        return false;
    }
    const BiasedLock::Guard guard(store->lock, Intent::read);
    return require(method, space() != nullptr, "the node is in no space; add it to the tree first");
}

bool SwarmNode::check(const char* method, const Status& status) const {
    return status.ok() || require(method, false, status.error().cause);
}

bool SwarmNode::require(const char* method, bool holds, std::string_view cause) const {
    if (!holds) {
        log_error(std::string(own_class_) + "." + method, cause);
    }
    return holds;
}

std::optional<Object> SwarmNode::node_argument(const char* method, const Variant& given, const char* wanted) const {
    const auto node = given.as<Object>();
    const bool is_null = given.is_nil() || (given.type() == Object::tag && !node && !given.is_freed_object());
    if (is_null || node.is(wanted)) {
        return node;
    }
    require(method, false, std::string("it needs a ") + wanted + ", but was given " + given.type_name());
    return std::nullopt;
}

PackedInt64Array SwarmNode::ids_from(MemberId first, std::size_t count) {
    PackedInt64Array ids;
    const std::span<MemberId> items = ids.allocate(first != no_member ? count : 0);
    std::iota(items.begin(), items.end(), first);
    return ids;
}

std::optional<MemberState> SwarmNode::state_of(MemberId id) const {
    std::optional<MemberState> state;
    with_world(Intent::read, "has", [&](const World& world) {
        if (const Result<MemberState> found = world.member(swarm_, id)) {
            state = *found;
        }
        return Status{};
    });
    return state;
}

std::int64_t SwarmNode::get_count() const {
    std::uint32_t count = 0;
    with_world(Intent::read, __func__, [&](const World& world) {
        count = *world.member_count(swarm_);
        return Status{};
    });
    return count;
}

void SwarmNode::remove(const PackedInt64Array& ids) {
    with_world(Intent::write, __func__, [&](World& world) {
        forget(ids.items());
        return world.remove_members(swarm_, ids.items());
    });
}

void SwarmNode::clear() {
    with_world(Intent::write, __func__, [&](World& world) {
        forget_members();
        return world.clear_members(swarm_);
    });
}

PackedInt64Array SwarmNode::get_ids() const {
    return search(__func__, [&](const World& world, auto& ids) { return world.member_ids(swarm_, ids); });
}

PackedVector2Array SwarmNode::get_positions() const {
    std::vector<Vec2> positions;
    with_world(Intent::read, __func__, [&](const World& world) { return world.member_positions(swarm_, positions); });
    return PackedVector2Array(positions);
}

void SwarmNode::set_velocities(const PackedInt64Array& ids, const PackedVector2Array& velocities) {
    with_world(Intent::write, __func__,
               [&](World& world) { return world.set_velocities(swarm_, ids.items(), velocities.items()); });
}

PackedInt64Array SwarmNode::find_in_circle(Vec2 center, float reach) const {
    return search(__func__,
                  [&](const World& world, auto& ids) { return world.find_in_circle(swarm_, center, reach, ids); });
}

PackedInt64Array SwarmNode::find_in_rect(const Rect2& rect) const {
    return search(__func__,
                  [&](const World& world, auto& ids) { return world.find_in_rect(swarm_, corners(rect), ids); });
}

/// The node's own transform counts, which the server hears of only at the end of the frame.
PackedInt64Array SwarmNode::find_touching(const Variant& collision_object, float margin) const {
    const std::optional<Object> node = node_argument(__func__, collision_object, "CollisionObject2D");
    if (!node || !require(__func__, static_cast<bool>(*node), "the object is null") ||
        !engine::Node::is_inside_tree(*node)) {
        return {};
    }
    return search(__func__, [&](const World& world, auto& ids) {
        const ObjectRecord* const record = store->objects.find(engine::CollisionObject2D::get_rid(*node));
        if (record == nullptr || !record->is_in(*space())) {
            return Status{};
        }
        return world.find_touching(swarm_, {record->id, margin, engine::CanvasItem::get_global_transform(*node)}, ids);
    });
}

void SwarmNode::set_row(const PackedInt64Array& ids, std::int64_t row) {
    if (require(__func__, row >= 0 && row <= UINT32_MAX, "the row is negative or too large")) {
        with_world(Intent::write, __func__,
                   [&](World& world) { return world.set_rows(swarm_, ids.items(), static_cast<std::uint32_t>(row)); });
    }
}

void SwarmNode::set_color(const PackedInt64Array& ids, Color color) {
    with_world(Intent::write, __func__,
               [&](World& world) { return world.set_colors(swarm_, ids.items(), std::bit_cast<Tint>(color)); });
}

void SwarmNode::set_target(const Variant& node) {
    if (const std::optional<Object> chosen = node_argument(__func__, node, "Node2D")) {
        target_ = chosen->id();
        refresh_warnings();
    }
}

std::optional<Vec2> SwarmNode::target_position() const {
    const Object node = target();
    if (!engine::Node::is_inside_tree(node)) {
        return std::nullopt;
    }
    const Vec2 position = engine::CanvasItem::get_global_transform(node).origin;
    return is_finite(position) ? std::optional(position) : std::nullopt;
}

void SwarmNode::set_frame_count(const char* method, std::int64_t& field, std::int64_t count) const {
    constexpr std::int64_t most = 16384;
    field =
        require(method, count >= 1 && count <= most, "the number of frames must be from 1 to 16384") ? count : field;
}

void SwarmNode::set_frames_per_second(float rate) {
    if (require(__func__, is_finite(rate) && rate >= 0, "the rate must be finite, and zero or more")) {
        sprites_.frames_per_second = rate;
    }
}

void SwarmNode::set_offset(Vec2 offset) {
    if (require(__func__, is_finite(offset), "the offset is not finite")) {
        sprites_.offset = offset;
    }
}

PackedStringArray SwarmNode::configuration_warnings() const {
    const char* const warning = store == nullptr ? how_to_select_graze : own_warning();
    return warning != nullptr ? PackedStringArray(std::array{String(warning)}) : PackedStringArray();
}

void SwarmNode::refresh_warnings() const {
    if (engine::Engine::is_editor_hint()) {
        engine::Node::update_configuration_warnings(object());
    }
}

void SwarmNode::note_step() {
    const std::uint64_t frame = engine::Engine::get_physics_frames();
    if (std::exchange(stepped_in_frame_, frame) != frame && engine::Node::is_inside_tree(object())) {
        last_placement_ = std::exchange(placement_, engine::CanvasItem::get_global_transform(object()));
    }
}

/// The camera may still move.
void SwarmNode::redraw_if_paused() const {
    if (!engine::Node::can_process(object())) {
        engine::CanvasItem::queue_redraw(object());
    }
}

void SwarmNode::draw() {
    const std::optional<Bounds> shown = visible_region(object());
    if (!shown || !is_finite(shown->min) || !is_finite(shown->max)) {
        return;
    }
    // The margin is for a camera that moves after this, and for a member that is drawn short of where it is.
    const float margin = sprites_.reach(radius()) + extent_of(shown->max - shown->min) / 16;
    const Bounds limit{{-max_magnitude, -max_magnitude}, {max_magnitude, max_magnitude}};
    const Bounds region{confined(shown->min - Vec2{margin, margin}, limit),
                        confined(shown->max + Vec2{margin, margin}, limit)};
    Sprites::Facing facing{};
    const bool has_members = with_world(Intent::read, __func__, [&](const World& world) {
        const Status status = world.members_to_draw(swarm_, region, drawn_);
        facing = prepare_drawing(drawn_);
        return status;
    });
    if (!has_members) {
        return;
    }
    Transform placement = engine::CanvasItem::get_global_transform(object());
    float lag = 0;
    if (engine::Node::is_physics_interpolated_and_enabled(object()) &&
        stepped_in_frame_ == engine::Engine::get_physics_frames()) {
        lag = 1 - static_cast<float>(engine::Engine::get_physics_interpolation_fraction());
        // The renderer interpolates the node too, which has to be undone with the rest of its transform.
        if (last_placement_ != placement) {
            placement = Variant(placement).call("interpolate_with"_name, last_placement_, lag).as<Transform>();
        }
    }
    sprites_.draw(object(), placement, drawn_, radius(), facing, lag);
}

}  // namespace graze::gd
