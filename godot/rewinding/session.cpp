#include "rewinding/session.hpp"

#include "generated/rewinding/engine.hpp"
#include "rewinding/nodes.hpp"
#include "server/frame.hpp"
#include "server/moved_nodes.hpp"

namespace graze::gd {
namespace {

/// Sets a flag for as long as it lives.
class Raised {
public:
    explicit Raised(bool& flag) : flag_(flag), before_(std::exchange(flag, true)) {}
    Raised(const Raised&) = delete;
    Raised& operator=(const Raised&) = delete;
    ~Raised() { flag_ = before_; }

private:
    bool& flag_;
    bool before_;
};

/// A TileMapLayer makes its bodies at the end of the frame, which one peer may have reached and another not.
void build_tile_bodies(Object root) {
    for (const std::uint64_t id : subtree_of(root)) {
        if (const Object node = Object::from_id(id); node.is("TileMapLayer"_text)) {
            Variant(node).call("update_internals"_name);
        }
    }
}

}  // namespace

Session::Session(std::shared_ptr<Space> own_space, Object root, std::shared_ptr<Tracking> own_tracking, Tick tick)
    : space(*own_space),
      nodes(space),
      records(space, nodes),
      spawns(space),
      tracking(*own_tracking),
      kept_space_(std::move(own_space)),
      kept_tracking_(std::move(own_tracking)),
      root_(root.id()),
      frames_(1),
      tick_(tick),
      oldest_(tick),
      coming_(tick + 1) {}

void Session::close() {
    if (!std::exchange(is_closed_, true) && store != nullptr) {
        records.detach();
    }
}

void Session::set_history(Tick ticks) {
    std::vector<Frame> frames(static_cast<std::size_t>(ticks) + 1);
    oldest_ = std::max(oldest_, tick_ - ticks);
    for (Tick tick = oldest_; tick <= tick_; ++tick) {
        frames[static_cast<std::size_t>(tick) % frames.size()] = std::move(frame_of(tick));
    }
    frames_ = std::move(frames);
}

void Session::begin() {
    if (std::exchange(has_begun_, true)) {
        return;
    }
    const Raised busy(is_busy_);
    space.is_stepped_by_hand = true;
    build_tile_bodies(root());
    if (!store->flushing) {
        Flush().deliver(space.rid, Flush::Spaces::any);
    }
    if (!is_closed_) {
        records.attach();
        joint_nodes.find_from(root());
        note_present();
        save(frame_of(tick_));
        forget_before(coming_);
    }
}

void Session::note_present() {
    send_pending_transforms(space);
    tracking.note(coming_);
    const Call call(Intent::write, "GrazeRollback");
    nodes.begin_noting(coming_);
    records.note(call, coming_);
    joint_nodes.note(nodes);
    last_mover_ = nodes.note_characters().id();
    for (const auto& [id, spawned] : spawns.spawned) {
        if (const Object node = Object::from_id(id); engine::Node::is_inside_tree(node)) {
            nodes.note_node(node, false);
        }
    }
}

void Session::note_all() {
    records.touch_all();
    joint_nodes.find_from(root());
    note_present();
}

void Session::save(Frame& frame) {
    const Call call(Intent::write, "GrazeRollback");
    space.world.save(frame.snapshot);
    records.save(frame.loose);
    frame.spawn_counter = spawns.counter;
    // What the server remembers from one step to the next is not saved, so it must not count.
    ++space.samples;
}

void Session::forget_before(Tick tick) {
    nodes.forget_before(tick);
    records.forget_before(tick);
    tracking.forget_before(tick);
    spawns.forget_before(tick);
}

void Session::check_delta(float seconds) {
    const Object mover = Object::from_id(last_mover_);
    if (mover && !has_warned_of_delta_ && std::abs(frame_delta(mover) - seconds) > 1e-4 * seconds) {
        has_warned_of_delta_ = true;
        log_warning("GrazeRollback.step",
                    "move_and_slide takes its time from the frame, which is " + std::to_string(frame_delta(mover)) +
                        " s, and step was given " + std::to_string(seconds) +
                        " s. For exact replays, play each tick within _physics_process, and step by its delta");
    }
}

/// A TileSet that has just been loaded pads its textures at the end of the frame, and its layers then start afresh.
void Session::check_tiles() {
    if (!loaded_in_frame_ || *loaded_in_frame_ == engine::Engine::get_process_frames()) {
        return;
    }
    loaded_in_frame_.reset();
    if (records.has_new_tile_bodies()) {
        log_warning("GrazeRollback.from_bytes",
                    "a TileMapLayer has made its bodies anew since, so this peer may now differ from the others. Let "
                    "one frame pass between loading a level and from_bytes");
    }
}

void Session::step(float seconds) {
    const Raised busy(is_busy_);
    check_tiles();
    finish_despawns();
    step_by_hand(space, seconds, "GrazeRollback.step");
    finish_despawns();
    if (is_closed_) {
        return;
    }
    note_present();
    check_delta(seconds);
    tick_ = coming_++;
    save(frame_of(tick_));
    oldest_ = std::max(oldest_, tick_ + 1 - std::ssize(frames_));
    forget_before(oldest_);
}

void Session::put_back(const Loose& loose, const std::function<void(World&)>& replace) {
    tracking.put_back();
    nodes.put_back_settings();
    nodes.put_back_poses();
    records.rejoin_joint_nodes();
    records.set_listings();
    nodes.put_back_footings();
    // Scripts have run meanwhile, and the two calls above have moved nodes.
    Keys revived;
    spawns.undo(coming_ - 1, revived);
    waiting_despawns_.clear();
    tracking.put_back();
    nodes.put_back_poses();
    send_pending_transforms(space);
    if (!is_closed_) {
        records.put_back(Call(Intent::write, "GrazeRollback"), loose, replace);
    }
    if (!space.guests.empty()) {
        const Muting muting(space);
        move_guests_nodes(space);
        nodes.put_back_poses();
        send_pending_transforms(space);
    }
    nodes.finish();
}

void Session::go_back(Tick tick, const Frame& frame) {
    note_present();
    nodes.undo(tick);
    records.undo(tick);
    tracking.undo(tick);
    records.trim_listings();
    Keys revived;
    spawns.undo(tick, revived);
    for (const std::uint64_t node : revived) {
        nodes.make_due(node);
    }
    coming_ = tick + 1;
    put_back(frame.loose, [&](World& world) { world.restore(frame.snapshot); });
    spawns.counter = frame.spawn_counter;
}

void Session::rewind(Tick tick) {
    const Raised busy(is_busy_);
    const Raised deferring(defers_despawns_);
    go_back(tick, frame_of(tick));
    tick_ = tick;
}

bool Session::try_to_load(Tick tick, Loose& loose, const std::function<bool()>& prepare,
                          const std::function<void(World&)>& load) {
    const Raised busy(is_busy_);
    Frame present;
    note_present();
    save(present);
    ++coming_;
    records.empty_listings();
    const bool is_prepared = prepare();
    const Raised deferring(defers_despawns_);
    if (!is_prepared) {
        go_back(tick_ + 1, present);
        coming_ = tick_ + 1;
        return false;
    }
    forget_before(INT64_MAX);
    tick_ = oldest_ = tick;
    coming_ = tick + 1;
    const std::int64_t counter = spawns.counter;
    records.trim_listings();
    put_back(loose, load);
    spawns.counter = counter;
    loaded_in_frame_ = engine::Engine::get_process_frames();
    note_present();
    save(frame_of(tick_));
    forget_before(INT64_MAX);
    return true;
}

Object Session::spawn(const Ref& scene, Object parent) {
    std::uint64_t node = 0;
    {
        const Raised deferring(defers_despawns_);
        node = spawns.spawn(coming_, scene, parent).id();
    }
    if (const Object made = node_in_tree(node)) {
        joint_nodes.find_from(made);
    }
    finish_despawns();
    return Object::from_id(node);
}

bool Session::may_despawn(Object node) const {
    return node && node.id() != space.rollback &&
           (spawns.spawned.contains(node.id()) || engine::Node::is_ancestor_of(root(), node));
}

void Session::despawn(Object node) {
    waiting_despawns_.push_back(node.id());
    finish_despawns();
}

/// Godot lets no collision node leave within its own signal, nor a child while its parent adds or removes another.
void Session::finish_despawns() {
    if (store->flushing || defers_despawns_) {
        return;
    }
    const Raised deferring(defers_despawns_);
    for (std::size_t place = 0; place < waiting_despawns_.size(); ++place) {  // NOLINT(modernize-loop-convert)
        if (const Object node = node_in_tree(waiting_despawns_[place]); node && !is_closed_) {
            spawns.despawn(coming_, node, root());
        }
    }
    waiting_despawns_.clear();
}

}  // namespace graze::gd
