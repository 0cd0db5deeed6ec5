#pragma once

#include "swarms/puppets.hpp"
#include "swarms/swarm_node.hpp"

namespace graze::gd {

/// GrazeCrowd2D. A member's user data is the instance id of its node.
class Crowd final
    : public SwarmNodeWith<CrowdSettings, &World::create_crowd, &World::set_crowd_settings, &World::crowd_settings> {
public:
    static constexpr const char* class_name = "GrazeCrowd2D";
    static void register_class();

    Crowd();

    void after_step(const World& world) override;
    void after_restore(const World& world) override;
    void adopt(World& world, SwarmId swarm) override;
    void forget_node(Object node) override;
    void move_nodes() override;
    void send_signals() override;

private:
    void forget_members() override;
    void forget(std::span<const MemberId> ids) override;
    [[nodiscard]] Sprites::Facing prepare_drawing(std::vector<MemberState>& members) const override;
    [[nodiscard]] const char* own_warning() const override;

    [[nodiscard]] std::uint32_t layer() const { return settings_.filter.layer; }
    void set_layer(std::uint32_t layer) { set_setting<&CrowdSettings::filter, "set_collision_layer">({layer, mask()}); }
    [[nodiscard]] std::uint32_t mask() const { return settings_.filter.mask; }
    void set_mask(std::uint32_t mask) { set_setting<&CrowdSettings::filter, "set_collision_mask">({layer(), mask}); }
    [[nodiscard]] const PackedVector2Array& outline() const { return outline_; }
    void set_outline(const PackedVector2Array& outline);

    MemberId spawn(Vec2 at, const Variant& node);
    PackedInt64Array spawn_many(const PackedVector2Array& positions);
    [[nodiscard]] ObjectOf<"Node2D"> node_of(MemberId id) const;
    [[nodiscard]] MemberId id_of(const Variant& node) const;
    void send(const PackedInt64Array& ids, Vec2 point);
    void stop(const PackedInt64Array& ids);
    void chase(const PackedInt64Array& ids);
    void push(const PackedInt64Array& ids, Vec2 from, float speed);
    [[nodiscard]] MemberId find_nearest(Vec2 point, float reach) const;
    [[nodiscard]] PackedInt64Array find_nearest_many(const PackedVector2Array& points, float reach,
                                                     std::uint32_t blockers) const;
    [[nodiscard]] MemberId pick(Vec2 point) const;
    [[nodiscard]] PackedInt64Array pick_rect(const Rect2& rect) const;

    /// Empty, for the circle, while it is being drawn up and has too few vertices.
    [[nodiscard]] std::span<const Vec2> ring() const {
        return outline_.size() < 3 ? std::span<const Vec2>() : outline_.items();
    }
    void warn_if_in_own_way(Object node);

    PackedVector2Array outline_;
    Puppets puppets_;
    bool has_had_nodes_ = false;
    bool nodes_are_behind_ = false;
    bool has_warned_ = false;
    std::vector<MemberId> arrivals_;
};

}  // namespace graze::gd
