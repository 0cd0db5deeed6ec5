#pragma once

#include <optional>
#include <string>

#include "binding/connection.hpp"
#include "generated/swarms/engine.hpp"
#include "server/call.hpp"
#include "swarms/sprites.hpp"

namespace graze::gd {

inline constexpr Hint layers_hint{engine::global::PROPERTY_HINT_LAYERS_2D_PHYSICS};
inline constexpr Hint radius_hint{engine::global::PROPERTY_HINT_RANGE, "0.1,64,0.1,or_greater,suffix:px"};
inline constexpr Hint speed_hint{engine::global::PROPERTY_HINT_RANGE, "0,1000,0.1,or_greater,suffix:px/s"};

/// What GrazeCrowd2D and GrazeBullets2D share. The swarm is made in the node's space when it enters the tree, and stays
/// there, disabled, while it is out of it.
class SwarmNode : public Guest {
public:
    static constexpr const char* parent_name = "Node2D";

    void notification(int what);
    [[nodiscard]] SwarmId swarm() const override { return swarm_; }
    void adopt(World& world, SwarmId swarm) override;
    void depart() override;

protected:
    explicit SwarmNode(const char* own_class) : own_class_(own_class) {}
    ~SwarmNode();

    template <class Node>
    static void register_shared(Class<Node>& type);

    [[nodiscard]] virtual Result<SwarmId> create_in(World& world) const = 0;
    virtual void read_settings(const World& world) = 0;
    [[nodiscard]] virtual float radius() const = 0;
    /// All members are gone, with the events that were waiting.
    virtual void forget_members() = 0;
    /// These members are gone.
    virtual void forget(std::span<const MemberId> /*ids*/) {}
    /// Leaves out of `members` those that are not to be drawn.
    [[nodiscard]] virtual Sprites::Facing prepare_drawing(std::vector<MemberState>& members) const = 0;
    /// For the editor. Null if all is well.
    [[nodiscard]] virtual const char* own_warning() const = 0;

    /// Calls `use(World&)` under the lock, and logs its failure under the name of `method`. False also if there is no
    /// swarm, which for a call that only reads or names members is no error.
    template <class Use>
    bool with_world(Intent intent, const char* method, const Use& use) const {
        if (store == nullptr) {
            return false;
        }
        const BiasedLock::Guard guard(store->lock, intent);
        Space* const home = space();
        return home != nullptr && check(method, use(home->world));
    }
    /// `search(world, ids)` fills a list of ids.
    template <class Search>
    [[nodiscard]] PackedInt64Array search(const char* method, const Search& search) const {
        std::vector<MemberId> ids;
        with_world(Intent::read, method, [&](const World& world) { return search(world, ids); });
        return PackedInt64Array(ids);
    }
    /// `add(world)` gives the first new id. Returns that, or -1.
    template <class Add>
    MemberId add_members(const char* method, const Add& add) {
        MemberId first = no_member;
        if (can_hold_members(method)) {
            with_world(Intent::write, method, [&](World& world) {
                const Result<MemberId> added = add(world);
                first = added ? *added : no_member;
                return Status(added);
            });
        }
        return first;
    }
    /// The ids that `add_members` gave out; none after a failure.
    [[nodiscard]] static PackedInt64Array ids_from(MemberId first, std::size_t count);

    /// The caller holds the lock. Null if the node has no swarm.
    [[nodiscard]] Space* space() const;
    bool check(const char* method, const Status& status) const;
    bool require(const char* method, bool holds, std::string_view cause) const;
    /// Null for null; nothing after an error.
    [[nodiscard]] std::optional<Object> node_argument(const char* method, const Variant& given,
                                                      const char* wanted) const;

    /// Where the target is, if there is one in the tree.
    [[nodiscard]] std::optional<Vec2> target_position() const;
    [[nodiscard]] bool has_target() const { return static_cast<bool>(target()); }
    void note_step();
    void refresh_warnings() const;

private:
    [[nodiscard]] std::int64_t get_count() const;
    [[nodiscard]] bool has(MemberId id) const { return state_of(id).has_value(); }
    [[nodiscard]] Vec2 position_of(MemberId id) const { return state_of(id).value_or(MemberState{}).position; }
    void remove(const PackedInt64Array& ids);
    void clear();
    [[nodiscard]] PackedInt64Array get_ids() const;
    [[nodiscard]] PackedVector2Array get_positions() const;
    void set_velocities(const PackedInt64Array& ids, const PackedVector2Array& velocities);
    [[nodiscard]] PackedInt64Array find_in_circle(Vec2 center, float reach) const;
    [[nodiscard]] PackedInt64Array find_in_rect(const Rect2& rect) const;
    [[nodiscard]] PackedInt64Array find_touching(const Variant& collision_object, float margin) const;
    void set_row(const PackedInt64Array& ids, std::int64_t row);
    void set_color(const PackedInt64Array& ids, Color color);

    [[nodiscard]] ObjectOf<"Node2D"> target() const { return Object::from_id(target_); }
    void set_target(const Variant& node);
    [[nodiscard]] RefOf<"Texture2D"> texture() const { return Object(sprites_.texture); }
    void set_texture(const RefOf<"Texture2D">& texture) { sprites_.texture = texture; }
    [[nodiscard]] std::int64_t hframes() const { return sprites_.hframes; }
    void set_hframes(std::int64_t count) { set_frame_count("set_hframes", sprites_.hframes, count); }
    [[nodiscard]] std::int64_t vframes() const { return sprites_.vframes; }
    void set_vframes(std::int64_t count) { set_frame_count("set_vframes", sprites_.vframes, count); }
    [[nodiscard]] float frames_per_second() const { return sprites_.frames_per_second; }
    void set_frames_per_second(float rate);
    [[nodiscard]] Vec2 offset() const { return sprites_.offset; }
    void set_offset(Vec2 offset);
    [[nodiscard]] PackedStringArray configuration_warnings() const;

    [[nodiscard]] std::optional<MemberState> state_of(MemberId id) const;
    void set_frame_count(const char* method, std::int64_t& field, std::int64_t count) const;
    bool can_hold_members(const char* method);
    void complain_of_engine();
    void join_space();
    void leave_space();
    void set_enabled(bool enabled) const;
    void redraw_if_paused() const;
    void draw();

    const char* own_class_;
    Rid space_;
    SwarmId swarm_;
    std::uint64_t target_ = 0;
    std::uint64_t stepped_in_frame_ = 0;
    Transform placement_;  ///< The node's global transform in that frame, and in the one before.
    Transform last_placement_;
    bool has_complained_ = false;
    Sprites sprites_;
    std::vector<MemberState> drawn_;
    std::optional<Connection> frame_began_;
};

template <class Node>
void SwarmNode::register_shared(Class<Node>& type) {
    using Self = SwarmNode;
    constexpr Hint frames{engine::global::PROPERTY_HINT_RANGE, "1,16384,1"};
    type.template property<&Self::target, &Self::set_target>("target",
                                                             {engine::global::PROPERTY_HINT_NODE_TYPE, "Node2D"})
        .template property<&Self::texture, &Self::set_texture>(
            "texture", {engine::global::PROPERTY_HINT_RESOURCE_TYPE, "Texture2D"})
        .template property<&Self::hframes, &Self::set_hframes>("hframes", frames)
        .template property<&Self::vframes, &Self::set_vframes>("vframes", frames)
        .template property<&Self::frames_per_second, &Self::set_frames_per_second>(
            "frames_per_second", {engine::global::PROPERTY_HINT_RANGE, "0,60,0.1,or_greater"})
        .template property<&Self::offset, &Self::set_offset>("offset",
                                                             {engine::global::PROPERTY_HINT_NONE, "suffix:px"})
        .template method<&Self::get_count>("get_count")
        .template method<&Self::has>("has", {"id"})
        .template method<&Self::position_of>("position_of", {"id"})
        .template method<&Self::remove>("remove", {"ids"})
        .template method<&Self::clear>("clear")
        .template method<&Self::get_ids>("get_ids")
        .template method<&Self::get_positions>("get_positions")
        .template method<&Self::set_velocities>("set_velocities", {"ids", "velocities"})
        .template method<&Self::find_in_circle>("find_in_circle", {"center", "radius"})
        .template method<&Self::find_in_rect>("find_in_rect", {"rect"})
        .template method<&Self::find_touching>("find_touching", {"object", "margin"}, {1.0})
        .template method<&Self::set_row>("set_row", {"ids", "row"})
        .template method<&Self::set_color>("set_color", {"ids", "color"})
        .template override_method<&Self::configuration_warnings>(engine::Node::_get_configuration_warnings);
}

/// A swarm node with the library's settings for its kind. It keeps a copy, as a node has them before it has a space.
template <class Settings, auto Create, auto Store, auto Read>
class SwarmNodeWith : public SwarmNode {
public:
    void before_step(World& world) override {
        settings_.target = target_position();
        (world.*Store)(swarm(), settings_);
    }

protected:
    using SwarmNode::SwarmNode;
    ~SwarmNodeWith() = default;

    template <auto Field>
    using Value = std::decay_t<decltype(Settings{}.*Field)>;

    template <auto Field>
    [[nodiscard]] Value<Field> setting() const {
        return settings_.*Field;
    }
    template <auto Field, Literal Method>
    void set_setting(Value<Field> value) {
        Settings changed = settings_;
        changed.*Field = value;
        bool has_swarm = false;
        const bool is_stored = with_world(Intent::write, Method.text.data(), [&](World& world) {
            has_swarm = true;
            return (world.*Store)(swarm(), changed);
        });
        if (has_swarm ? is_stored : check(Method.text.data(), (World({.threads = 1}).*Create)(changed))) {
            settings_ = changed;
            refresh_warnings();
        }
    }

    [[nodiscard]] Result<SwarmId> create_in(World& world) const override { return (world.*Create)(settings_); }
    void read_settings(const World& world) override { settings_ = *(world.*Read)(swarm()); }
    [[nodiscard]] float radius() const override { return settings_.radius; }

    Settings settings_;
};

}  // namespace graze::gd
