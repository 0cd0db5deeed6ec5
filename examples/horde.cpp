// A horde finds its way round a wall to a tower, which shoots the nearest that it can see.

#include <array>
#include <graze/graze.hpp>
#include <iostream>
#include <vector>

int main() {
    constexpr std::uint32_t walls = 1U << 0;
    constexpr std::uint32_t enemies = 1U << 1;
    const std::array tower{graze::Vec2{400, 0}};
    graze::World world;
    const graze::Result<graze::ObjectId> wall = world.create_body({
        .transform = graze::Transform::at({200, 0}),
        .shape = *graze::Shape::rectangle({10, 150}),
        .filter = {.layer = walls},
        .settings = {.mode = graze::BodyMode::fixed},
    });

    // With its own layer in its mask, a crowd's members keep apart.
    const graze::SwarmId horde = *world.create_crowd({.filter = {enemies, walls | enemies}, .target = tower[0]});
    const graze::SwarmId arrows = *world.create_bullets({.mask = walls | enemies, .pierce = 2});
    if (!wall || !world.spawn(horde, std::vector<graze::Vec2>(500))) {
        return 1;
    }

    std::vector<graze::MemberId> nearest;
    for (int frame = 0; frame < 3600 && *world.member_count(horde) > 0; ++frame) {
        world.find_nearest(horde, tower, 300, walls, nearest);
        if (const auto enemy = world.member(horde, nearest[0]); enemy && frame % 4 == 0) {
            static_cast<void>(world.fire(arrows, tower, std::array{(enemy->position - tower[0]) * 8}));
        }
        world.step(1.0F / 60);
        for (const graze::BulletHit& hit : world.bullet_hits(arrows)) {
            world.remove_members(horde, {&hit.member, 1});
        }
    }
    std::cout << *world.member_count(horde) << " of 500 are left\n";
    return *world.member_count(horde) == 0 ? 0 : 1;
}
