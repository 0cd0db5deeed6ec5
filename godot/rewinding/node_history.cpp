#include "rewinding/node_history.hpp"

#include "generated/rewinding/engine.hpp"
#include "rewinding/nodes.hpp"

namespace graze::gd {
namespace {

void list_shape_nodes(Object node, std::size_t shape_count, Keys& shape_nodes) {
    shape_nodes.assign(shape_count, 0);
    const PackedInt32Array owners = engine::CollisionObject2D::get_shape_owners(node);
    for (const std::int32_t number : owners.items()) {
        const auto owner = static_cast<std::uint32_t>(number);
        for (std::int32_t shape = engine::CollisionObject2D::shape_owner_get_shape_count(node, owner); shape-- > 0;) {
            const auto index =
                static_cast<std::size_t>(engine::CollisionObject2D::shape_owner_get_shape_index(node, owner, shape));
            if (index < shape_count) {
                shape_nodes[index] = engine::CollisionObject2D::shape_owner_get_owner(node, owner).id();
            }
        }
    }
}

/// Calls `visit(node, id, value)` for each of `due` that is in the tree and has a value.
template <class Value, class Visit>
void for_each_due(Keys& due, const Timeline<Value>& timeline, const Visit& visit) {
    sort_and_merge(due);
    for (const std::uint64_t id : due) {
        const Object node = Object::from_id(id);
        if (const Value* const value = timeline.find(id); value != nullptr && engine::Node::is_inside_tree(node)) {
            visit(node, id, *value);
        }
    }
}

}  // namespace

NodeHistory::Known& NodeHistory::meet(Object node) {
    Known& known = known_[node.id()];
    if (known.names == nullptr) {
        known.role = role_of(node);
        known.names = &properties_.names_for(node);
        known.rid = node.is("CollisionObject2D"_text) ? engine::CollisionObject2D::get_rid(node) : Rid{};
        if (known.role == Role::character) {
            characters_.push_back(node.id());
        }
    }
    return known;
}

void NodeHistory::begin_noting(Tick tick) {
    tick_ = tick;
    ++round_;
}

bool NodeHistory::note_alone(Object node, bool with_settings) {
    Known& known = meet(node);
    with_settings = (with_settings || known.settings_noted_in == 0) && known.settings_noted_in != round_;
    if (with_settings) {
        known.settings_noted_in = round_;
        read_properties(node, *known.names, spare_values_);
        settings_.record_or_seed(tick_, node.id(), spare_values_);
    }
    if (known.role == Role::other) {
        return false;
    }
    const bool with_pose = std::exchange(known.pose_noted_in, round_) != round_;
    if (with_pose) {
        poses_.record_or_seed(tick_, node.id(), read_pose(space_, node, known.role));
    }
    return with_pose || with_settings;
}

void NodeHistory::note_node(Object node, bool with_settings) {
    while (node && note_alone(node, with_settings)) {
        node = engine::Node::get_parent(node);
    }
}

void NodeHistory::note_object(const ObjectRecord& object, Change change) {
    const Object node = Object::from_id(object.instance_id);
    if (!node || !(known_.contains(object.instance_id) || node.is("Node"_text))) {
        return;
    }
    Known& known = meet(node);
    note_node(node, change != Change::moved);
    const std::size_t shape_count = store->details(object).shapes.size();
    if (known.rid == store->objects.rid_of(object) &&
        (change == Change::reshaped || known.shape_nodes.size() != shape_count)) {
        list_shape_nodes(node, shape_count, known.shape_nodes);
        for (std::uint32_t index = 0; index < shape_count; ++index) {
            note_shape(object, index);
        }
    }
}

void NodeHistory::note_shape(const ObjectRecord& object, std::uint32_t index) {
    const auto found = known_.find(object.instance_id);
    if (found != known_.end() && index < found->second.shape_nodes.size()) {
        if (const Object node = node_in_tree(found->second.shape_nodes[index])) {
            note_alone(node, true);
        }
    }
}

Object NodeHistory::note_characters() {
    Object mover;
    std::erase_if(characters_, [](std::uint64_t id) { return !Object::from_id(id); });
    for (const std::uint64_t id : characters_) {
        const Object node = Object::from_id(id);
        const ObjectRecord* const body = store->objects.find(known_.at(id).rid);
        if (body == nullptr || body->home != &space_ || !engine::Node::is_inside_tree(node)) {
            continue;
        }
        Trail* const trail = store->details(*body).trail.get();
        mover = trail != nullptr && !trail->tests.empty() ? node : mover;
        static const Footing none;
        const Footing* const last = footings_.find(id);
        spare_footing_ = last != nullptr ? *last : none;
        read_footing(node, trail, spare_footing_);
        footings_.record_or_seed(tick_, id, spare_footing_);
    }
    return mover;
}

void NodeHistory::undo(Tick tick) {
    poses_.undo(tick, due_poses_);
    settings_.undo(tick, due_settings_);
    footings_.undo(tick, due_footings_);
    due_poses_.insert(due_poses_.end(), due_footings_.begin(), due_footings_.end());
}

void NodeHistory::make_due(std::uint64_t node) {
    for (Keys* due : {&due_poses_, &due_settings_, &due_footings_}) {
        due->push_back(node);
    }
}

void NodeHistory::put_back_settings() {
    for_each_due(due_settings_, settings_, [&](Object node, std::uint64_t id, const Values& values) {
        put_back_properties(node, *known_.at(id).names, values);
    });
}

void NodeHistory::put_back_poses() {
    for_each_due(due_poses_, poses_, [&](Object node, std::uint64_t id, const NodePose& pose) {
        put_back_pose(space_, node, known_.at(id).role, pose);
    });
}

void NodeHistory::put_back_footings() {
    for_each_due(due_footings_, footings_, [&](Object node, std::uint64_t id, const Footing& footing) {
        put_back_footing(node, footing);
        const BiasedLock::Guard guard(store->lock, Intent::write);
        if (const ObjectRecord* const body = store->objects.find(known_.at(id).rid)) {
            std::unique_ptr<Trail>& trail = store->details(*body).trail;
            trail = trail ? std::move(trail) : std::make_unique<Trail>();
            trail->tests.clear();
            trail->platform = footing.platform;
        }
    });
}

void NodeHistory::finish() {
    for (Keys* due : {&due_poses_, &due_settings_, &due_footings_}) {
        due->clear();
    }
}

void NodeHistory::forget_before(Tick tick) {
    poses_.forget_before(tick);
    settings_.forget_before(tick);
    footings_.forget_before(tick);
    if (known_.size() > 2 * known_after_sweep_ + 64) {
        const auto is_gone = [](std::uint64_t id) { return !Object::from_id(id); };
        poses_.erase_if(is_gone);
        settings_.erase_if(is_gone);
        footings_.erase_if(is_gone);
        std::erase_if(known_, [&](const auto& entry) { return is_gone(entry.first); });
        known_after_sweep_ = known_.size();
    }
}

std::optional<NodeState> NodeHistory::state_of(std::uint64_t node) const {
    const Values* const settings = settings_.find(node);
    if (settings == nullptr) {
        return std::nullopt;
    }
    const NodePose* const pose = poses_.find(node);
    const Footing* const footing = footings_.find(node);
    return NodeState{known_.at(node).role, pose != nullptr ? *pose : NodePose{}, *settings,
                     footing != nullptr ? *footing : Footing{}};
}

bool NodeHistory::adopt_settings(Object node, const Values& settings) {
    const std::uint64_t id = node.id();
    const Values* const own = settings_.find(id);
    if (own == nullptr || !std::ranges::equal(settings, *own, {}, &Variant::type, &Variant::type)) {
        return false;
    }
    put_back_properties(node, *known_.at(id).names, settings);
    return static_cast<bool>(node_in_tree(id));
}

void NodeHistory::seed(std::uint64_t node, const NodeState& state) {
    settings_.seed(node, state.settings);
    if (state.role != Role::other) {
        poses_.seed(node, state.pose);
    }
    if (state.role == Role::character) {
        footings_.seed(node, state.footing);
    }
    make_due(node);
}

}  // namespace graze::gd
