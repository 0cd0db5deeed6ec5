#pragma once

#include "swarms/swarm_node.hpp"

namespace graze::gd {

/// GrazeBullets2D.
class Bullets final : public SwarmNodeWith<BulletSettings, &World::create_bullets, &World::set_bullet_settings,
                                           &World::bullet_settings> {
public:
    static constexpr const char* class_name = "GrazeBullets2D";
    static void register_class();

    Bullets() : SwarmNodeWith(class_name) {}

    void after_step(const World& world) override;
    void after_restore(const World& /*world*/) override { hits_.clear(); }
    void send_signals() override;

private:
    struct Hit {
        BulletHit hit;
        std::uint64_t node;
    };

    /// A hit has happened, whatever becomes of its bullet.
    void forget_members() override {}
    [[nodiscard]] Sprites::Facing prepare_drawing(std::vector<MemberState>& /*members*/) const override {
        return Sprites::Facing::turns;
    }
    [[nodiscard]] const char* own_warning() const override;

    template <auto Field, Literal Method>
    void set_count(std::int64_t count) {
        if (require(Method.text.data(), count >= 0, "the number is negative")) {
            set_setting<Field, Method>(static_cast<std::uint32_t>(std::min<std::int64_t>(count, UINT32_MAX)));
        }
    }

    MemberId fire(Vec2 at, Vec2 velocity);
    PackedInt64Array fire_many(const PackedVector2Array& positions, const PackedVector2Array& velocities);
    PackedInt64Array fire_ring(Vec2 at, std::int64_t count, float speed, float angle);

    std::vector<Hit> hits_;
};

}  // namespace graze::gd
