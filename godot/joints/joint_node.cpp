#include "joints/joint_node.hpp"

#include "server/joint_links.hpp"
#include "server/joint_steps.hpp"

namespace graze::gd {
namespace {

Rid rid_of(Object body) {
    return body ? engine::CollisionObject2D::get_rid(body) : Rid{};
}

Transform basis_of(const Transform& frame) {
    return {frame.x, frame.y, {}};
}

}  // namespace

template <auto Field>
float JointNode::limit() const {
    const float value = record().def.*Field;
    return value < max_magnitude ? value : std::numeric_limits<float>::infinity();
}

template <auto Field, Literal Name>
void JointNode::set_limit(float value) {
    if (require(Name.text.data(), value >= 0, "the value is negative or not a number")) {
        edit([&](JointDef& def) { def.*Field = std::min(value, max_magnitude); });
    }
}

void JointNode::register_class() {
    using Self = JointNode;
    constexpr Hint body{engine::global::PROPERTY_HINT_NODE_PATH_VALID_TYPES, "PhysicsBody2D"};
    Class<Self>(Exposure::abstract)
        .property<&Self::node_a, &Self::set_node_a>("node_a", body)
        .property<&Self::node_b, &Self::set_node_b>("node_b", body)
        .property<&Self::disable_collision, &Self::set_disable_collision>("disable_collision")
        .property<&Self::enabled, &Self::set_enabled>("enabled")
        .property<&Self::limit<&JointDef::break_force>, &Self::set_limit<&JointDef::break_force, "break_force">>(
            "break_force")
        .property<&Self::limit<&JointDef::break_torque>, &Self::set_limit<&JointDef::break_torque, "break_torque">>(
            "break_torque")
        .method<&Self::force>("get_force")
        .method<&Self::torque>("get_torque")
        .method<&Self::rid>("get_rid")
        .signal<>("broke");
}

JointNode::JointNode(const char* own_class, JointKind kind) : own_class_(own_class), kind_(kind) {
    if (store != nullptr) {
        const Call call(Intent::write);
        rid_ = store->joints.add(Kind::joint);
        store->joints.find(rid_)->def.kind = kind;
    }
}

JointNode::~JointNode() {
    with_record(Intent::write, [](const Call& /*call*/, JointRecord& joint) { free_joint(joint); });
}

void JointNode::notification(int what) {
    switch (what) {
        // By then the bodies of its scene have entered too.
        case engine::Node::NOTIFICATION_POST_ENTER_TREE:
            engine::Node::set_process_internal(object(), is_drawn() && !engine::Engine::is_editor_hint());
            join();
            log_fault();
            break;
        case engine::Node::NOTIFICATION_EXIT_TREE:
            let_go();
            break;
        case engine::Node::NOTIFICATION_INTERNAL_PROCESS:
            engine::CanvasItem::queue_redraw(object());
            break;
        case engine::CanvasItem::NOTIFICATION_DRAW:
            draw();
            break;
        default:
            break;
    }
}

bool JointNode::with_record(Intent intent, const std::function<void(const Call&, JointRecord&)>& use) const {
    if (store == nullptr) {
        return false;
    }
    const Call call(intent, own_class_);
    JointRecord* const joint = store->joints.find(rid_);
    if (joint != nullptr) {
        use(call, *joint);
    }
    return joint != nullptr;
}

JointRecord JointNode::record() const {
    JointRecord copy = spare_;
    with_record(Intent::read, [&](const Call& /*call*/, const JointRecord& joint) {
        copy = joint;
        copy.enabled = is_enabled(joint);
    });
    return copy;
}

JointStatus JointNode::status() const {
    JointStatus found;
    with_record(Intent::read, [&](const Call& /*call*/, const JointRecord& joint) { found = status_of(joint); });
    return found;
}

bool JointNode::require(const char* property, bool holds, std::string_view cause) const {
    if (!holds) {
        log_error(std::string(own_class_) + ".set_" + property, cause);
    }
    return holds;
}

bool JointNode::accepts(const char* property, float value, Range allowed) const {
    return require(property, is_finite(value), "the value is not finite") &&
           require(property, value >= 0 || allowed == Range::any, "the value is negative");
}

void JointNode::edit(const std::function<void(JointDef&)>& change) {
    const auto apply = [&](const Call& call, JointRecord& joint) {
        JointDef def = joint.def;
        change(def);
        if (def != joint.def) {
            set_joint(call, joint, def);
        }
    };
    if (!with_record(Intent::write, apply)) {
        change(spare_.def);
    }
    refresh();
}

void JointNode::set_disable_collision(bool disable) {
    edit([&](JointDef& def) { def.disable_collision = disable; });
}

void JointNode::set_enabled(bool enabled) {
    spare_.enabled = enabled;
    with_record(Intent::write, [&](const Call& /*call*/, JointRecord& joint) { gd::set_enabled(joint, enabled); });
    refresh();
}

void JointNode::set_path(std::size_t end, const NodePath& path) {
    paths_[end] = path;
    join();
    // Any other fault may pass when the second path is set.
    const bool can_look = !path.empty() && engine::Node::is_inside_tree(object());
    const Object node = can_look ? engine::Node::get_node_or_null(object(), path) : Object();
    if (node && !node.is("PhysicsBody2D"_text)) {
        log_fault();
    }
}

void JointNode::log_fault() const {
    if (!engine::Engine::is_editor_hint() && engine::Node::is_inside_tree(object()) && !paths_[1].empty()) {
        if (const char* const fault = find_bodies().fault) {
            log_warning(own_class_, Variant(engine::Node::get_path(object())).text() + " holds nothing. " + fault);
        }
    }
}

JointNode::Bodies JointNode::find_bodies() const {
    const auto find = [&](const NodePath& path) {
        const Object node = path.empty() ? Object() : engine::Node::get_node_or_null(object(), path);
        return node.is("PhysicsBody2D"_text) && engine::Node::is_inside_tree(node) ? node : Object();
    };
    const Object a = find(paths_[0]);
    const Object b = find(paths_[1]);
    return {a, b,
            !b ? "Node B must be a PhysicsBody2D. To join one body to the world, leave Node A empty."
            : !a && !paths_[0].empty() ? "Node A must be a PhysicsBody2D, or empty for the world and its tile maps."
            : a == b                   ? "Node A and Node B must be different bodies."
                                       : nullptr};
}

void JointNode::join() {
    let_go();
    refresh();
    if (engine::Engine::is_editor_hint() || !engine::Node::is_inside_tree(object())) {
        return;
    }
    if (store == nullptr && !std::exchange(has_complained_, true)) {
        log_error(own_class_, how_to_select_graze);
    }
    const Bodies bodies = find_bodies();
    if (bodies.fault != nullptr) {
        return;
    }
    for (std::size_t end = bodies.a ? 0 : 1; end < exits_.size(); ++end) {
        const Object body = end == 0 ? bodies.a : bodies.b;
        engine::CanvasItem::force_update_transform(body);
        exits_[end].emplace(body, "tree_exiting"_name, callable_for<&JointNode::let_go>(*this, object()));
    }
    with_record(Intent::write,
                [&](const Call& call, JointRecord& joint) { anchor(call, joint, rid_of(bodies.a), rid_of(bodies.b)); });
}

void JointNode::anchor(const Call& call, JointRecord& joint, Rid a, Rid b) const {
    const Transform own = engine::CanvasItem::get_global_transform(object());
    const Layout local = layout();
    if (!call.require(is_finite(own.origin) && is_finite(own * local.b), "the node's position is not finite")) {
        return;
    }
    const Transform frame_a = frame_of(a);
    const Transform frame_b = frame_of(b);
    JointRecord made{.body_a = a, .body_b = b, .def = joint.def, .first_length = distance(own.origin, own * local.b)};
    JointDef& def = made.def;
    def.kind = kind_;
    def.anchor_a = to_local(frame_a, own.origin);
    def.anchor_b = to_local(frame_b, own * local.b);
    const Vec2 axis = to_local(basis_of(frame_a), basis_of(own) * local.axis);
    def.slider.axis = def.wheel.axis = axis != Vec2{} ? axis : local.axis;
    def.slider.reference_angle = def.weld.reference_angle = frame_b.angle() - frame_a.angle();
    joint.node = object().id();
    remake_joint(call, joint, made);
}

void JointNode::let_go() {
    exits_[0].reset();
    exits_[1].reset();
    with_record(Intent::write, [](const Call& /*call*/, JointRecord& joint) { release_joint(joint); });
}

void JointNode::refresh() const {
    if (engine::Engine::is_editor_hint()) {
        engine::Node::update_configuration_warnings(object());
        engine::CanvasItem::queue_redraw(object());
    }
}

const char* JointNode::warning_of_bodies() const {
    const Bodies bodies = find_bodies();
    if (bodies.fault != nullptr || bodies.b.is("RigidBody2D"_text) || bodies.a.is("RigidBody2D"_text)) {
        return bodies.fault;
    }
    return "A joint moves only RigidBody2D nodes, and neither of its bodies is one.";
}

PackedStringArray JointNode::configuration_warnings() const {
    const char* warning = store == nullptr ? how_to_select_graze : nullptr;
    warning = warning == nullptr && engine::Node::is_inside_tree(object()) ? warning_of_bodies() : warning;
    warning = warning == nullptr ? own_warning(record().def) : warning;
    return warning != nullptr ? PackedStringArray(std::array{String(warning)}) : PackedStringArray();
}

bool JointNode::is_drawn() const {
    return engine::Engine::is_editor_hint() ||
           engine::SceneTree::is_debugging_collisions_hint(engine::Node::get_tree(object()));
}

/// In play the anchors go with the bodies, wherever the node is.
void JointNode::draw() const {
    if (!is_drawn()) {
        return;
    }
    Layout shown = layout();
    with_record(Intent::read, [&](const Call& /*call*/, const JointRecord& joint) {
        if (joint.home != nullptr) {
            const Transform own = engine::CanvasItem::get_global_transform(object());
            const Transform frame_a = frame_of(joint.body_a);
            shown = {to_local(own, frame_a * joint.def.anchor_a),
                     to_local(own, frame_of(joint.body_b) * joint.def.anchor_b),
                     to_local(basis_of(own), basis_of(frame_a) * joint.def.slider.axis).normalized()};
        }
    });
    const JointRecord joint = record();
    Sketch lines(shown);
    sketch(lines, joint.def);
    lines.draw(object(), joint.enabled);
}

}  // namespace graze::gd
