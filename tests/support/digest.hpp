#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "graze/world.hpp"

namespace graze::test {

/// A hash of results, in the order in which they come.
class Digest {
public:
    template <class... Values>
    void add(const Values&... values) {
        (mix(values), ...);
    }

    /// All that a step leaves behind.
    void add_step(const World& world) {
        add(world.hash(), world.area_events(), world.contact_events(), world.broken_joints());
        for (const BodyEvent& event : world.body_events()) {
            add(event.body);
            for (std::uint32_t i = 0; i < *world.contact_count(event.body); ++i) {
                const ContactPoint point = *world.contact(event.body, i);
                add(point.other, point.own_position, point.normal, point.impulse);
            }
        }
    }

    void add_events(const World& world, SwarmId swarm) { add(world.arrivals(swarm), world.bullet_hits(swarm)); }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    void mix(std::uint64_t number) {
        value_ = (value_ ^ number) * 0x9E3779B97F4A7C15ULL;
        value_ ^= value_ >> 29;
    }
    void mix(std::uint32_t number) { mix(std::uint64_t{number}); }
    void mix(MemberId id) { mix(static_cast<std::uint64_t>(id)); }
    void mix(bool flag) { mix(flag ? 1U : 0U); }
    void mix(float number) { mix(std::bit_cast<std::uint32_t>(number)); }
    void mix(Vec2 v) { add(v.x, v.y); }
    void mix(ObjectId id) { add(id.index, id.generation); }
    void mix(JointId id) { add(id.index, id.generation); }
    void mix(const ContactEvent& event) { add(event.a, event.b, event.began, event.position, event.impulse); }
    void mix(const ShapeRef& ref) { add(ref.object, ref.user_data, ref.shape); }
    void mix(const AreaEvent& event) { add(event.area, event.visitor, event.entered, event.whole_object); }
    void mix(const RayHit& hit) { add(hit.hit, hit.shape, hit.position, hit.normal, hit.fraction); }
    void mix(const BulletHit& hit) { add(hit.bullet, hit.position, hit.normal, hit.shape, hit.member); }
    void mix(const CastResult& cast) { add(cast.safe, cast.unsafe); }
    void mix(const PointPair& pair) { add(pair.on_own, pair.on_other); }
    void mix(const RestInfo& rest) { add(rest.hit, rest.shape, rest.point, rest.normal, rest.velocity); }
    void mix(const MotionResult& motion) { add(motion.hit, motion.travel, motion.collider, motion.normal); }
    template <class Items, class = typename Items::iterator>
    void mix(const Items& items) {
        mix(static_cast<std::uint64_t>(items.size()));
        for (const auto& item : items) {
            mix(item);
        }
    }

    std::uint64_t value_ = 1;
};

}  // namespace graze::test
