#pragma once

/// A small world with one of everything that bytes hold. tests/stored/world_v1.bin was written from it.

#include <array>
#include <utility>

#include "support/shapes.hpp"

namespace graze::test {

inline void add_exhibits_that_stand(World& world) {
    add_fixed(world, outline({{-300, -80}, {-280, 0}, {-100, 0.1F}, {80, 0}, {300, 0}}), {});
    add_fixed(world, *Shape::world_boundary({-1, -0.1F}, -320), {});
    make_one_way(world, add_fixed(world, line({-30, 0}, {30, 0}), at(-200, -40)));
    const AreaOverrides updraught{.priority = 2, .gravity_mode = Override::combine, .gravity = {{0, -1}, 300}};
    add_area(world, ball(40), {{2, 0}, {0, 1}, {0, -20}}, {}, {.overrides = updraught});
    add_area(world, box(300, 15), at(0, -10), {}, {.continuous = true});
}

inline void add_exhibits_that_move(World& world) {
    const std::array shapes{ball(6), box(6, 5), *Shape::capsule(4, 14), polygon({{-6, 5}, {7, 4}, {0, -7}})};
    std::array<ObjectId, 8> bodies;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const auto place = static_cast<float>(i);
        bodies[i] = *world.create_body(
            {at(place * 11 - 40, -8 - place), shapes[i % 4], {}, {{0, 40}}, {.max_contacts = 2}, 100 + i});
    }
    (void)world.add_shape(bodies[0], {*Shape::separation_ray(9, true), at(2, 0)});
    (void)world.add_shape(bodies[1], {.shape = ball(3), .disabled = true});
    world.set_exception(bodies[2], bodies[3], true);
    (void)world.create_joint({.body_a = bodies[4], .body_b = bodies[5], .anchor_a = {5, 0}, .anchor_b = {-6, 1}});
    (void)world.create_joint({.kind = JointKind::spring, .body_a = bodies[6], .anchor_b = {26, -60}});
    (void)world.create_joint(
        {.kind = JointKind::groove, .body_a = bodies[7], .anchor_b = {37, -15}, .groove_end = {0, 9}});
    world.set_sleeping(add_rigid(world, box(5, 5), at(200, -100)), true);
    world.set_velocity(add_kinematic(world, box(20, 3), at(150, -10)), {{30, 0}});
}

inline void add_exhibits_that_hang(World& world) {
    ObjectId last;
    float y = -300;
    for (const JointKind kind :
         {JointKind::drag, JointKind::rope, JointKind::weld, JointKind::slider, JointKind::wheel}) {
        const ObjectId link = add_rigid(world, {}, at(0, y += 10), {9, 0}, {.inertia = 20});
        (void)world.create_joint({.kind = kind,
                                  .body_a = std::exchange(last, link),
                                  .body_b = link,
                                  .anchor_a = {0, kind == JointKind::drag ? y : 10},
                                  .rope = {0, 5},
                                  .slider = {.limit_enabled = true, .upper = 7},
                                  .break_force = kind == JointKind::wheel ? 100 : 1e6F});
    }
    const ObjectId puck = add_rigid(world, {}, at(-60, -5), {}, {.contact_events = true});
    (void)world.add_shape(puck, {.shape = ball(5), .filter = Filter{2, 1}, .material = Material{0.25F, 0}});
}

inline World make_museum() {
    World world({.threads = 1});
    add_exhibits_that_stand(world);
    const ObjectId leaver = add_rigid(world, ball(5), at(-120, -6));
    add_exhibits_that_move(world);
    add_exhibits_that_hang(world);
    const SwarmId crowd = *world.create_crowd({.radius = 4, .target = Vec2{-250, -60}});
    const MemberId first = *world.spawn(crowd, std::array<Vec2, 3>{{{-150, -60}, {-141, -60}, {-132, -60}}}, 7);
    world.send(crowd, std::array{first}, {100, -90});
    const SwarmId bullets = *world.create_bullets({.lifetime = 0, .pierce = 5, .bounces = 3});
    (void)world.fire(bullets, std::array{Vec2{-100, -60}}, std::array{Vec2{-200, 0}}, 8);
    for (int step = 0; step < 20; ++step) {
        world.step(tick);
    }
    world.destroy(leaver);
    return world;
}

}  // namespace graze::test
