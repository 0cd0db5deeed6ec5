#include "rewinding/rollback_node.hpp"

#include "rewinding/loading.hpp"
#include "rewinding/nodes.hpp"
#include "rewinding/saving.hpp"
#include "rewinding/values.hpp"
#include "server/frame.hpp"
#include "server/transform_queue.hpp"

namespace graze::gd {
namespace {

constexpr std::int64_t longest_history = 1 << 16;

bool require(const char* method, bool holds, std::string_view cause) {
    if (!holds) {
        log_error(std::string(RollbackNode::class_name) + "." + method, cause);
    }
    return holds;
}

bool require_no(const char* method, const Fault& fault) {
    return require(method, !fault, fault.value_or(""));
}

/// Null after an error.
Object node_argument(const char* method, const Variant& given, const char* name) {
    const Object node = node_in_tree(given.as<Object>().id());
    if (!node) {
        require(method, false,
                std::string(name) + " must be a node in the tree, but is " + given.type_name() +
                    (given.as<Object>().is("Node"_text) ? " outside it" : ""));
    }
    return node;
}

void announce(std::uint64_t node, Tick tick) {
    if (const Object sender = Object::from_id(node)) {
        emit_signal(sender, "rewound"_name, tick);
    }
}

}  // namespace

void RollbackNode::register_class() {
    using Self = RollbackNode;
    Class<Self>()
        .property<&Self::history, &Self::set_history>(
            "history", {engine::global::PROPERTY_HINT_RANGE, "0,128,1,or_greater,suffix:ticks"})
        .property<&Self::spawnable, &Self::set_spawnable>(
            "spawnable", {engine::global::PROPERTY_HINT_TYPE_STRING, "24/17:PackedScene"})
        .method<&Self::get_tick>("get_tick")
        .method<&Self::step>("step", {"delta"})
        .method<&Self::rewind>("rewind", {"tick"})
        .method<&Self::track>("track", {"object", "properties"})
        .method<&Self::spawn>("spawn", {"scene", "parent"})
        .method<&Self::despawn>("despawn", {"node"})
        .method<&Self::get_hash>("get_hash")
        .method<&Self::to_bytes>("to_bytes")
        .method<&Self::from_bytes>("from_bytes", {"bytes"})
        .signal<std::int64_t>("rewound", {"tick"})
        .override_method<&Self::configuration_warnings>(engine::Node::_get_configuration_warnings);
}

void RollbackNode::notification(int what) {
    if (what == engine::Node::NOTIFICATION_ENTER_TREE && !engine::Engine::is_editor_hint()) {
        take_space();
    } else if (what == engine::Node::NOTIFICATION_EXIT_TREE) {
        leave_space();
    }
}

void RollbackNode::take_space() {
    if (store == nullptr) {
        log_error(class_name, how_to_select_graze);
        return;
    }
    const Rid rid = engine::World2D::get_space(engine::Viewport::find_world_2d(engine::Node::get_viewport(object())));
    const Call call(Intent::write, class_name);
    Space* const space = call.space(rid);
    if (space == nullptr) {
        return;
    }
    // While one scene replaces another, both may be in the tree.
    if (RollbackNode* const other = instance_of<RollbackNode>(std::exchange(space->rollback, object().id()))) {
        other->leave_space();
        space->rollback = object().id();
    }
    space_was_active_ = space->active;
    set_active(*space, false);
    session_ =
        std::make_shared<Session>(store->spaces.find(rid)->space, engine::Node::get_parent(object()), tracking_, tick_);
    session_->set_history(history_);
}

void RollbackNode::leave_space() {
    if (const std::shared_ptr<Session> session = std::exchange(session_, nullptr)) {
        tick_ = session->tick();
        session->close();
        const Call call(Intent::write);
        session->space.rollback = 0;
        if (space_was_active_ && store->spaces.find(session->space.rid) != nullptr) {
            set_active(session->space, true);
        }
    }
}

std::shared_ptr<Session> RollbackNode::begin(const char* method, Needs needs) const {
    std::shared_ptr<Session> session = session_;
    if (!require(method, store != nullptr, how_to_select_graze) ||
        !require(method, session != nullptr,
                 "the node is not in the tree, or a later GrazeRollback has taken its space") ||
        !require(method, store->lock.on_owner_thread(), "it changes nodes, so it needs the main thread") ||
        !require(method, needs == Needs::space || !(store->flushing || session->is_busy()),
                 "it was called within a step, a rewind or a physics signal; call it after that")) {
        return nullptr;
    }
    find_transform_queue(object());
    session->begin();
    return session;
}

void RollbackNode::set_history(std::int64_t ticks) {
    if (require(__func__, ticks >= 0 && ticks <= longest_history, "the history must be from 0 to 65536 ticks") &&
        require(__func__, !session_ || !session_->is_busy(), "it was called within a step or a rewind")) {
        history_ = ticks;
        if (session_) {
            session_->set_history(ticks);
        }
    }
}

void RollbackNode::step(float delta) {
    if (require(__func__, delta >= 0 && is_finite(delta), "delta is negative or not finite")) {
        if (const std::shared_ptr<Session> session = begin(__func__, Needs::quiet)) {
            session->step(delta);
        }
    }
}

engine::global::Error RollbackNode::rewind(std::int64_t tick) {
    const std::uint64_t id = object().id();
    const std::shared_ptr<Session> session = begin(__func__, Needs::quiet);
    if (!session) {
        return engine::global::ERR_UNAVAILABLE;
    }
    if (tick < session->oldest() || tick > session->tick()) {
        require(__func__, false,
                "tick " + std::to_string(tick) + " is out of reach; the history holds " +
                    std::to_string(session->oldest()) + " to " + std::to_string(session->tick()));
        return engine::global::ERR_PARAMETER_RANGE_ERROR;
    }
    session->rewind(tick);
    announce(id, tick);
    return engine::global::OK;
}

void RollbackNode::track(const Variant& object, const PackedStringArray& properties) {
    const auto tracked = object.as<Object>();
    if (!tracked) {
        require(__func__, false, "it needs an object, but was given " + object.type_name());
        return;
    }
    Names names;
    for (const String& name : properties.items()) {
        names.emplace_back(name.utf8());
    }
    require_no(__func__,
               std::shared_ptr(tracking_)->add(tracked, names, session_ ? session_->spawns.being_spawned : 0));
}

ObjectOf<"Node"> RollbackNode::spawn(const RefOf<"PackedScene">& scene, const Variant& parent) {
    if (!require(__func__, engine::PackedScene::can_instantiate(scene), "the scene is null or empty") ||
        !node_argument(__func__, parent, "the parent")) {
        return {};
    }
    const std::shared_ptr<Session> session = begin(__func__, Needs::space);
    const Object node = session ? session->spawn(scene, parent.as<Object>()) : Object();
    require(__func__, !session || node, "the scene could not be made, or its parent is busy with its children");
    return node;
}

void RollbackNode::despawn(const Variant& node) {
    const auto given = node.as<Object>();
    // Two hits in one tick may both ask.
    if (session_ && session_->spawns.holds(given.id())) {
        return;
    }
    const std::shared_ptr<Session> session =
        node_argument(__func__, node, "it") ? begin(__func__, Needs::space) : nullptr;
    if (session && require(__func__, session->may_despawn(node.as<Object>()),
                           "the node must be below the GrazeRollback's parent, or have been spawned")) {
        session->despawn(given);
    }
}

std::int64_t RollbackNode::get_hash() const {
    const std::shared_ptr<Session> session = session_;
    if (!require(__func__, session != nullptr,
                 store != nullptr ? "the node is not in the tree" : how_to_select_graze)) {
        return 0;
    }
    const std::uint64_t tracked = session->tracking.hash(session->root());
    const Call call(Intent::read);
    return static_cast<std::int64_t>(mixed(session->space.world.hash(), tracked));
}

std::vector<Ref> RollbackNode::spawnable_scenes() const {
    std::vector<Ref> scenes;
    for (const Variant& item : spawnable_.items()) {
        const auto scene = item.as<Object>();
        scenes.emplace_back(scene.is("PackedScene"_text) ? scene : Object());
    }
    return scenes;
}

PackedByteArray RollbackNode::to_bytes() {
    const std::vector<Ref> scenes = spawnable_scenes();
    const std::shared_ptr<Session> session = begin(__func__, Needs::quiet);
    SavedGame game;
    return session && require_no(__func__, save_game(*session, scenes, game)) ? encode(game) : PackedByteArray();
}

engine::global::Error RollbackNode::from_bytes(const PackedByteArray& bytes) {
    const std::uint64_t id = object().id();
    const std::vector<Ref> scenes = spawnable_scenes();
    SavedGame game;
    if (const char* const fault = decode(bytes, game)) {
        require(__func__, false, fault);
        return engine::global::ERR_FILE_CORRUPT;
    }
    const std::shared_ptr<Session> session = begin(__func__, Needs::quiet);
    if (!session) {
        return engine::global::ERR_UNAVAILABLE;
    }
    if (!require_no(__func__, load_game(*session, scenes, game))) {
        return engine::global::ERR_INVALID_DATA;
    }
    announce(id, game.tick);
    return engine::global::OK;
}

PackedStringArray RollbackNode::configuration_warnings() const {
    return store == nullptr ? PackedStringArray(std::array{String(how_to_select_graze)}) : PackedStringArray();
}

}  // namespace graze::gd
