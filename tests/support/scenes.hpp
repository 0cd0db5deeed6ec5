#pragma once

/// Small games that are large enough to be shared among threads. They use no maths from the C library.

#include <array>
#include <vector>

#include "graze/character.hpp"
#include "graze/world.hpp"
#include "support/dice.hpp"
#include "support/digest.hpp"
#include "support/swarms.hpp"

namespace graze::test {

/// All that a scene keeps outside its world. A copy of it and a snapshot make a saved game.
struct Game {
    Dice dice{1};
    Digest digest;
    int frame = 0;
    std::vector<Shape> shapes{ball(6), box(6, 5), *Shape::capsule(4, 14), polygon({{-6, 5}, {7, 4}, {0, -7}})};
    std::vector<ObjectId> objects;
    std::vector<Vec2> positions;
    std::vector<Vec2> velocities;
    std::vector<Character> characters;
    std::vector<SwarmId> swarms;
};

struct Scene {
    const char* name;
    int frames;
    void (*build)(World&, Game&);
    void (*before_step)(World&, Game&);

    void play_frame(World& world, Game& game) const {
        before_step(world, game);
        game.digest.add(world.step(tick).ok());
        game.digest.add_step(world);
        for (const SwarmId swarm : game.swarms) {
            game.digest.add_events(world, swarm);
        }
        ++game.frame;
    }

    [[nodiscard]] std::uint64_t hash(const Hardware& hardware) const {
        World world(hardware);
        Game game;
        build(world, game);
        while (game.frame < frames) {
            play_frame(world, game);
        }
        return game.digest.value();
    }
};

inline Vec2 grid_place(int index, int columns, float spacing) {
    const int row = index / columns;
    return Vec2{static_cast<float>(index % columns), -static_cast<float>(row)} * spacing;
}

/// 1 for half of each period and -1 for the rest.
inline float to_and_fro(int frame, int period) {
    return frame % period < period / 2 ? 1.0F : -1.0F;
}

inline void build_pile(World& world, Game& game) {
    add_fixed(world, outline({{-12, -400}, {-12, 8}, {1200, 9}, {2610, 8}, {2610, -400}}), {});
    game.objects.push_back(add_kinematic(world, box(60, 4), at(900, -60)));
    for (int i = 0; i < 2400; ++i) {
        const Transform pose = Transform::at(grid_place(i, 200, 13), game.dice.between(-0.2F, 0.2F));
        const BodySettings settings{.mass = game.dice.between(1, 4),
                                    .friction = game.dice.between(0.2F, 1),
                                    .bounce = i % 7 == 0 ? 0.5F : 0,
                                    .max_contacts = i % 50 == 0 ? 4U : 0U};
        game.objects.push_back(add_rigid(world, game.dice.among(game.shapes), pose, {0, 120}, settings));
        world.set_filter(game.objects.back(), {i % 31 == 0 ? 2U : 1U, i % 3 == 0 ? 3U : 1U});
    }
}

inline void stir_pile(World& world, Game& game) {
    world.set_transform(game.objects[0], Transform::at({900, -60}, 0.03F * static_cast<float>(game.frame)));
    const ObjectId chosen = game.dice.among(game.objects);
    world.apply_impulse(chosen, {game.dice.within(300), 40});
    if (game.frame % 5 == 4) {
        world.destroy(game.objects.back());
        game.objects.pop_back();
    }
}

inline JointDef any_link(ObjectId a, ObjectId b, int index) {
    JointDef def{.body_a = a, .body_b = b, .anchor_a = {7, 0}, .anchor_b = {-7, 0}, .groove_end = {12, 0}};
    def.kind = index % 11 == 0 ? JointKind::groove : index % 13 == 0 ? JointKind::spring : JointKind::pin;
    def.pin = {index % 7 == 0 ? 0.5F : 0, index % 3 == 0, -0.4F, 0.4F, 0, index % 17 == 0, 2};
    def.spring = {2, 400, 8};
    def.max_force = 50000;
    return def;
}

inline void build_joints(World& world, Game& game) {
    constexpr int links = 24;
    const ObjectId beam = add_kinematic(world, {}, {});
    game.objects.push_back(beam);
    for (int i = 0; i < 60 * links; ++i) {
        const Vec2 place = grid_place(i, links, 14) + Vec2{14, 0};
        const ObjectId link = add_rigid(world, game.shapes[i % 2], Transform::at(place));
        JointDef def = any_link(game.objects.back(), link, i);
        if (i % links == 0) {
            def = {.body_a = beam, .body_b = link, .anchor_a = place};
        }
        static_cast<void>(world.create_joint(def));
        game.objects.push_back(link);
    }
}

inline void shake_joints(World& world, Game& game) {
    const ObjectId beam = game.objects[0];
    world.set_transform(beam, Transform::at(position(world, beam) + Vec2{2 * to_and_fro(game.frame, 10), 0}));
    world.destroy(game.objects[1 + game.dice.below(game.objects.size() - 1)]);
}

inline void add_car(World& world, Game& game, Vec2 place) {
    const ObjectId chassis = add_rigid(world, box(14, 3), Transform::at(place), {}, {.mass = 4});
    for (const float x : {-10.0F, 10.0F}) {
        const ObjectId wheel = add_rigid(world, game.shapes[0], Transform::at(place + Vec2{x, 8}));
        static_cast<void>(world.create_joint({.kind = JointKind::wheel,
                                              .body_a = chassis,
                                              .body_b = wheel,
                                              .anchor_a = {x, 8},
                                              .wheel = {.travel = 3, .motor_speed = 30, .max_motor_torque = 2e4F}}));
    }
}

/// Cars, and chains of the other kinds that hang from one hub, which has more joints than there are colours.
inline void build_machines(World& world, Game& game) {
    world.set_settings({.all_contact_events = true});
    add_fixed(world, outline({{-50, 14}, {3000, 15}, {6000, 13}, {9000, 15}}), {});
    for (int i = 0; i < 200; ++i) {
        add_car(world, game, grid_place(i, 200, 40));
    }
    const ObjectId hub = add_rigid(world, {}, at(0, -900), {}, {.mass = 500, .inertia = 1e9F});
    static_cast<void>(world.create_joint({.kind = JointKind::drag, .body_b = hub, .anchor_a = {40, -950}}));
    constexpr std::array kinds{JointKind::rope, JointKind::weld, JointKind::rope, JointKind::slider, JointKind::rope};
    for (int i = 0; i < 800; ++i) {
        const Vec2 offset{static_cast<float>(i - i % 10) * 3, static_cast<float>(i % 10) * 14};
        const ObjectId link = add_rigid(world, game.shapes[i % 2], Transform::at(Vec2{0, -886} + offset));
        static_cast<void>(world.create_joint({.kind = game.dice.among(kinds),
                                              .body_a = i % 10 == 0 ? hub : game.objects.back(),
                                              .body_b = link,
                                              .anchor_a = i % 10 == 0 ? offset : Vec2{},
                                              .anchor_b = {0, -14},
                                              .rope = {0, 1},
                                              .slider = {{1, 1}, 0, true, -2, 2, 50, 900},
                                              .break_force = i % 7 == 0 ? 2e4F : max_magnitude}));
        game.objects.push_back(link);
    }
}

inline void knock_machines(World& world, Game& game) {
    const ObjectId chosen = game.dice.among(game.objects);
    world.apply_impulse(chosen, {game.dice.within(900), 40});
    world.set_joint_enabled({game.dice.below(1200), 1}, game.frame % 2 == 0);
}

inline ObjectId spawn_mover(World& world, Game& game, std::size_t index) {
    Transform pose = Transform::at(game.positions[index], game.dice.between(-3, 3));
    pose.x = pose.x * (index % 97 == 0 ? 12.0F : 1.0F);
    const Shape& shape = index % 4 == 0 ? game.dice.among(game.shapes) : game.shapes[0];
    if (index % 8 == 7) {
        return add_kinematic(world, shape, pose, {1U << game.dice.below(3), 0});
    }
    const Filter filter{1U << game.dice.below(6), game.dice.below(16)};
    return add_area(world, shape, pose, filter, {.continuous = index % 41 == 0});
}

inline void build_areas(World& world, Game& game) {
    add_area(world, *Shape::world_boundary({0, -1}, -600), {}, {1, 2});
    for (std::size_t i = 0; i < 6400; ++i) {
        game.positions.push_back(game.dice.within(i % 500 == 0 ? 1e6F : 700));
        game.velocities.push_back(game.dice.within(6));
        game.objects.push_back(spawn_mover(world, game, i));
    }
}

inline void look_around(const World& world, Game& game) {
    const QueryFilter filter{.mask = game.dice.below(64), .areas = true};
    const ShapeQuery query{game.dice.among(game.shapes), Transform::at(game.dice.within(700)), game.dice.within(90), 3};
    std::vector<ShapeRef> found;
    std::vector<PointPair> points;
    world.intersect_point(query.transform.origin, filter, found);
    game.digest.add(found);
    world.intersect_shape(query, filter, found);
    world.collide_shape(query, filter, points);
    game.digest.add(found, points, *world.cast_shape(query, filter), *world.rest_info(query, filter));
}

inline void churn_areas(World& world, Game& game) {
    for (int i = 0; i < 60; ++i) {
        const std::size_t index = game.dice.below(game.objects.size());
        world.destroy(game.objects[index]);
        game.objects[index] = spawn_mover(world, game, index);
    }
    for (std::size_t i = 0; i < game.objects.size(); ++i) {
        game.positions[i] += game.velocities[i];
    }
    world.set_positions(game.objects, game.positions);
    for (int i = 0; i < 10; ++i) {
        look_around(world, game);
    }
    std::vector<Ray> rays(1200);
    std::vector<RayHit> hits(rays.size());
    for (Ray& ray : rays) {
        ray.from = game.dice.within(700);
        ray.to = ray.from + game.dice.within(60);
    }
    world.intersect_rays(rays, {}, hits);
    game.digest.add(hits);
}

inline void build_characters(World& world, Game& game) {
    const Shape tile = box(8, 8);
    for (int i = 0; i < 120; ++i) {
        const auto x = static_cast<float>(i) * 16;
        add_fixed(world, tile, at(x, 8));
        if (i % 10 == 5) {
            add_fixed(world, polygon({{-30, 0}, {30, 0}, {game.dice.between(-25, 25), -18}}), at(x, 0));
            make_one_way(world, add_fixed(world, box(24, 2), at(x + 60, -30)));
            game.objects.push_back(add_kinematic(world, box(20, 3), at(x - 60, -12)));
            add_rigid(world, game.shapes[1], at(x + 90, -6));
        }
    }
    for (int i = 0; i < 80; ++i) {
        const Transform pose = at(game.dice.between(100, 1800), -45);
        const CharacterSettings settings{
            .floating = i % 9 == 0, .floor_snap_length = 4, .floor_constant_speed = i % 2 == 0};
        game.characters.push_back({add_kinematic(world, game.shapes[i % 3], pose, {2, 1}), settings, {0, 200}});
    }
}

inline void steer_characters(World& world, Game& game) {
    for (const ObjectId platform : game.objects) {
        const Vec2 move = Vec2{1, -0.3F} * to_and_fro(game.frame, 30);
        world.set_transform(platform, Transform::at(position(world, platform) + move));
    }
    std::vector<MotionResult> hits;
    for (Character& character : game.characters) {
        if (game.dice.one_in(8)) {
            character.velocity.x = game.dice.between(-250, 250);
        }
        character.velocity.y += character.contacts.on_floor && game.dice.one_in(12) ? -300 : 980 * tick;
        move_and_slide(world, character, tick, &hits);
        game.digest.add(hits, character.velocity, character.contacts.floor);
    }
}

inline void build_bullets(World& world, Game& game) {
    add_fixed(world, outline({{-900, -900}, {900, -900}, {900, 900}, {-900, 900}, {-900, -900}}), {});
    for (int i = 0; i < 40; ++i) {
        const Vec2 place = game.dice.within(800);
        const ObjectId plank = add_fixed(world, box(60, 0.5F), Transform::at(place, game.dice.between(-3, 3)));
        if (i % 4 == 0) {
            make_one_way(world, plank);
        }
    }
    add_area(world, ball(300), {}, {},
             {.overrides = {.gravity_mode = Override::replace, .gravity = {{}, 4000, true, 100}}});
    for (int i = 0; i < 600; ++i) {
        const Transform pose = Transform::at(grid_place(i, 25, 64) + Vec2{-800, 800});
        const Vec2 velocity = game.dice.within(i % 3 == 0 ? 6000 : 300);
        const BodySettings settings{.bounce = 0.4F, .max_contacts = 2, .continuous = i % 2 == 0};
        game.objects.push_back(add_rigid(world, game.dice.among(game.shapes), pose, velocity, settings));
    }
}

inline void fire_bullets(World& world, Game& game) {
    for (int i = 0; i < 10; ++i) {
        const ObjectId bullet = game.dice.among(game.objects);
        world.set_velocity(bullet, {game.dice.within(9000), game.dice.between(-30, 30)});
    }
}

inline void build_swarms(World& world, Game& game) {
    for (int i = 0; i < 60; ++i) {
        const Vec2 place = game.dice.within(900);
        add_fixed(world, i % 2 == 0 ? box(40, 6) : ball(25), Transform::at(place, game.dice.between(-3, 3)));
    }
    game.objects = {add_kinematic(world, box(4, 90), at(-200, 0))};
    Places horde = sunflower(2500, 9);
    horde.resize(2600, {300, 300});
    game.swarms = {
        add_crowd(world, {.speed = 120, .target = Vec2{500, -100}}, horde),
        add_crowd(world, {.radius = 21, .speed = 300, .weight = 3}, sunflower(60, 70)),
        *world.create_bullets({.lifetime = 0.2F, .pierce = 3, .bounces = 1, .turn_speed = 1, .gravity = {0, 90}})};
    world.send(game.swarms[1], ids_of(world, game.swarms[1]), {});
}

inline void stir_swarms(World& world, Game& game) {
    world.set_transform(game.objects[0], Transform::at({static_cast<float>(game.frame) * 9 - 200, 0}, 0.3F));
    for (int i = 0; i < 100; ++i) {
        const Vec2 from = game.dice.within(600);
        fire_one(world, game.swarms[2], from, game.dice.within(i % 4 == 0 ? 9000 : 300));
    }
    Ids struck;
    world.find_in_circle(game.swarms[0], game.dice.within(400), 40, struck);
    world.push(game.swarms[0], struck, {}, 500);
    world.remove_members(game.swarms[0], std::span(struck).first(struck.size() / 2));
}

inline constexpr std::array scenes{Scene{"pile", 16, build_pile, stir_pile},
                                   Scene{"joints", 16, build_joints, shake_joints},
                                   Scene{"areas", 8, build_areas, churn_areas},
                                   Scene{"characters", 60, build_characters, steer_characters},
                                   Scene{"ccd", 24, build_bullets, fire_bullets},
                                   Scene{"swarms", 20, build_swarms, stir_swarms},
                                   Scene{"machines", 16, build_machines, knock_machines}};

}  // namespace graze::test
