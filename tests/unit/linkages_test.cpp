// Welds, ropes, sliders, wheels and drags, at other sizes, masses, orders and tick rates than they were built with.

#include "support/dice.hpp"
#include "support/fixtures.hpp"

namespace graze::test {
namespace {

constexpr std::array tick_rates{30, 60, 144, 240};

void run_for(World& world, float seconds, int rate) {
    for (int step = 0; static_cast<float>(step) < seconds * static_cast<float>(rate); ++step) {
        ASSERT_TRUE(world.step(1.0F / static_cast<float>(rate)));
    }
}

ObjectId add_weight(World& world, Vec2 place, float mass, float radius = 4) {
    return *world.create_body({Transform::at(place), ball(radius), {1, 0}, {}, {.mass = mass, .can_sleep = false}});
}

JointId tie(World& world, ObjectId a, ObjectId b, const RopeSettings& rope = {}) {
    return *world.create_joint({.kind = JointKind::rope, .body_a = a, .body_b = b, .rope = rope});
}

/// Links of 40 px from the origin along +X. The joints are made in a shuffled order.
ObjectId add_beam(World& world, int links, float tip_mass) {
    std::vector<JointDef> welds;
    ObjectId last;
    for (int i = 0; i < links; ++i) {
        const ObjectId link = add_rigid(world, box(20, 4), at(20 + 40 * static_cast<float>(i), 0), {},
                                        {.mass = i + 1 == links ? tip_mass : 1});
        welds.push_back({JointKind::weld, last, link, i == 0 ? Vec2{} : Vec2{20, 0}, {-20, 0}});
        last = link;
    }
    for (Dice dice(3); !welds.empty(); welds.pop_back()) {
        std::swap(welds[dice.below(welds.size())], welds.back());
        EXPECT_TRUE(world.create_joint(welds.back()));
    }
    return last;
}

TEST(Welds, ABeamDroopsByUnderOnePercentAtAnyLengthLoadAndTickRate) {
    for (const int rate : tick_rates) {
        for (const auto& [links, tip_mass] : {std::pair{10, 1.0F}, {10, 100.0F}, {30, 1.0F}}) {
            World world;
            const ObjectId tip = add_beam(world, links, tip_mass);
            run_for(world, 1, rate);
            EXPECT_LT(std::abs(position(world, tip).y), 0.4 * links) << rate << " Hz, " << links << " links";
        }
    }
}

TEST(Welds, AClosedRingKeepsItsShapeWhenItLands) {
    World world;
    add_floor(world);
    std::array<ObjectId, 8> parts;
    const auto place = [](std::size_t i) { return Transform::at({}, static_cast<float>(i) * pi / 4) * Vec2{50, 0}; };
    for (std::size_t i = 0; i < parts.size(); ++i) {
        parts[i] = add_rigid(world, box(8, 8), Transform::at(place(i) + Vec2{0, -200}));
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        ASSERT_TRUE(world.create_joint({JointKind::weld, parts[i], parts[(i + 1) % 8], place(i + 1) - place(i)}));
    }
    run(world, 180);
    EXPECT_NEAR(length(position(world, parts[2]) - position(world, parts[6])), 100, 0.3);
    EXPECT_TRUE(*world.is_sleeping(parts[0]));
}

TEST(Ropes, AChainOfTwentySwingsAHeavyLoadAndStretchesByUnderOnePercent) {
    for (const int rate : tick_rates) {
        for (const float load : {1.0F, 80.0F, 1000.0F}) {
            World world;
            ObjectId last = add_fixed(world, {}, {});
            for (int i = 1; i <= 20; ++i) {
                const ObjectId link = add_weight(world, Vec2{6, 8} * static_cast<float>(i), i == 20 ? load : 1);
                tie(world, std::exchange(last, link), link);
            }
            for (int step = 0; step < 2 * rate; ++step) {
                world.step(1.0F / static_cast<float>(rate));
                ASSERT_LT(length(position(world, last)), 202) << rate << " Hz, load " << load << ", step " << step;
            }
        }
    }
}

TEST(Ropes, APendulumKeepsItsEnergy) {
    for (const int rate : tick_rates) {
        World world = undamped_world();
        const ObjectId bob = add_weight(world, {150, 0}, 1);
        tie(world, {}, bob);
        run_for(world, 10, rate);
        const float height = length_squared(speed(world, bob)) / (2 * gravity) - position(world, bob).y;
        EXPECT_NEAR(height, 0, 15) << rate << " Hz";
    }
}

TEST(Ropes, OneInMetresHoldsAsOneInPixels) {
    World world;
    ASSERT_TRUE(world.set_settings(WorldSettings::for_pixel_size(0.01F)));
    const ObjectId bob = add_weight(world, {0, 0.5F}, 80, 0.1F);
    const JointId rope = tie(world, {}, bob, {.max_length = 2});
    run(world, 120);
    EXPECT_NEAR(world.joint_status(rope)->travel, 2, 0.005);
    EXPECT_TRUE(is_near(world.joint_status(rope)->force, {0, -80 * 9.8F}, 8));
}

TEST(Springs, AWheelAWeldAndADragSagAlikeAtAnyMassAndTickRate) {
    for (const JointKind kind : {JointKind::wheel, JointKind::weld, JointKind::drag}) {
        for (const int rate : tick_rates) {
            for (const float mass : {0.01F, 5000.0F}) {
                World world;
                const ObjectId body = add_weight(world, {}, mass);
                ASSERT_TRUE(world.create_joint(
                    {.kind = kind, .body_b = body, .weld = {.hertz = 2}, .wheel = {.hertz = 2}, .drag = {.hertz = 2}}));
                run_for(world, 2, rate);
                EXPECT_NEAR(position(world, body).y, gravity / (16 * pi * pi), 0.2) << rate << " Hz, mass " << mass;
            }
        }
    }
}

TEST(Sliders, AHugeMotorNeitherPassesALimitNorTearsTheJoint) {
    for (const int rate : tick_rates) {
        for (const float motor_speed : {-3000.0F, 200.0F}) {
            World world;
            const ObjectId ram = add_weight(world, {}, 2);
            const JointId rail = *world.create_joint(
                {.kind = JointKind::slider, .body_b = ram, .slider = {{3, 4}, 0, true, -50, 50, motor_speed, 1e9F}});
            run_for(world, 1, rate);
            EXPECT_NEAR(world.joint_status(rail)->travel, std::copysign(50, motor_speed), 0.3) << rate;
            EXPECT_TRUE(is_near(position(world, ram), Vec2{30, 40} * std::copysign(1.0F, motor_speed), 0.3F));
        }
    }
}

TEST(Sliders, AHugeMotorStallsAgainstAWall) {
    for (const auto& [force, motor_speed] :
         {std::pair{1e4F, 200.0F}, {1e6F, 200.0F}, {1e9F, 200.0F}, {1e9F, 2000.0F}}) {
        World world;
        add_fixed(world, box(10, 100), at(100, 0));
        const ObjectId ram = add_rigid(world, box(10, 10), {});
        ASSERT_TRUE(world.create_joint({.kind = JointKind::slider,
                                        .body_b = ram,
                                        .slider = {.motor_speed = motor_speed, .max_motor_force = force}}));
        run(world, 120);
        EXPECT_TRUE(is_near(position(world, ram), {80, 0}, 3)) << force;
    }
}

TEST(Motors, APinWithAHugeTorqueStallsAgainstTheLevelAndHolds) {
    for (const auto& [torque, motor_speed] :
         {std::pair{1e5F, 2.0F}, {1e7F, 2.0F}, {1e9F, 2.0F}, {1e8F, 10.0F}, {1e12F, 10.0F}}) {
        World world = weightless_world();
        const ObjectId arm = add_rigid(world, box(50, 8), at(50, 0));
        add_fixed(world, box(30, 30), at(80, 70));
        ASSERT_TRUE(world.create_joint({.body_a = add_fixed(world, {}, {}),
                                        .body_b = arm,
                                        .anchor_b = {-50, 0},
                                        .pin = {.motor_enabled = true, .motor_speed = motor_speed},
                                        .max_force = torque}));
        run(world, 240);
        EXPECT_TRUE(is_near(*world.transform(arm) * Vec2{-50, 0}, {}, 2)) << torque;
        EXPECT_NEAR(world.transform(arm)->angle(), 0.33, 0.05) << torque;
    }
}

TEST(Wheels, ACarRollsAtItsWheelsSpeedOverTilesAndSleepsOnceBraked) {
    for (const int rate : tick_rates) {
        World world;
        for (int i = -5; i < 80; ++i) {
            add_fixed(world, box(8, 8), at(16 * static_cast<float>(i), 8));
        }
        const ObjectId chassis = add_rigid(world, box(50, 8), at(0, -40), {}, {.mass = 8});
        std::vector<JointId> axles;
        for (const float x : {-40.0F, 40.0F}) {
            axles.push_back(*world.create_joint({.kind = JointKind::wheel,
                                                 .body_a = chassis,
                                                 .body_b = add_rigid(world, ball(15), at(x, -15)),
                                                 .anchor_a = {x, 25},
                                                 .wheel = {.motor_speed = 20, .max_motor_torque = 5e4F}}));
        }
        run_for(world, 3, rate);
        EXPECT_TRUE(is_near(speed(world, chassis), {300, 0}, 4)) << rate;
        for (const JointId axle : axles) {
            JointDef def = *world.joint(axle);
            def.wheel.motor_speed = 0;
            world.set_joint(axle, def);
        }
        run_for(world, 4, rate);
        EXPECT_TRUE(*world.is_sleeping(chassis)) << rate;
    }
}

TEST(Drags, TheAccelerationIsBoundedAlikeInEveryDirection) {
    for (const Vec2 target : {Vec2{5000, 0}, Vec2{-3000, 4000}}) {
        World world = weightless_world();
        const ObjectId body = add_weight(world, {}, 7);
        ASSERT_TRUE(world.create_joint(
            {.kind = JointKind::drag, .body_b = body, .anchor_a = target, .drag = {.max_acceleration = 600}}));
        run(world, 30);
        EXPECT_TRUE(is_near(speed(world, body), normalized(target) * 300, 3));
    }
}

TEST(JointForces, EachRopeOfAChainCarriesWhatHangsBelowIt) {
    for (const int rate : tick_rates) {
        World world;
        std::vector<JointId> ropes;
        ObjectId last;
        for (int i = 1; i <= 5; ++i) {
            const ObjectId link = add_weight(world, {0, 20 * static_cast<float>(i)}, 2);
            ropes.push_back(tie(world, std::exchange(last, link), link));
        }
        run_for(world, 1, rate);
        for (std::size_t i = 0; i < ropes.size(); ++i) {
            const float weight = 2 * gravity * static_cast<float>(5 - i);
            EXPECT_TRUE(is_near(world.joint_status(ropes[i])->force, {0, -weight}, weight / 100)) << rate;
        }
    }
}

TEST(JointForces, EveryKindBreaksOnceAndARestoreMendsIt) {
    for (const JointKind kind : {JointKind::pin, JointKind::groove, JointKind::spring, JointKind::weld, JointKind::rope,
                                 JointKind::slider, JointKind::wheel, JointKind::drag}) {
        World world;
        const ObjectId body = add_weight(world, {}, 1);
        const JointId joint = *world.create_joint({.kind = kind,
                                                   .body_a = add_fixed(world, {}, {}),
                                                   .body_b = body,
                                                   .groove_end = {9, 0},
                                                   .break_force = gravity / 2});
        Snapshot whole;
        world.save(whole);
        for (const Restore what : {Restore::motion, Restore::everything}) {
            std::vector<JointId> broken;
            for (int step = 0; step < 60; ++step) {
                run(world, 1);
                broken.insert(broken.end(), world.broken_joints().begin(), world.broken_joints().end());
            }
            EXPECT_EQ(broken, std::vector{joint}) << static_cast<int>(kind);
            EXPECT_GT(position(world, body).y, 300) << static_cast<int>(kind);
            world.restore(whole, what);
            EXPECT_TRUE(world.joint_status(joint)->enabled);
        }
    }
}

TEST(JointForces, AHeavyBallSmashesThroughAWeakJointOfAnyKind) {
    for (const JointKind kind :
         {JointKind::pin, JointKind::groove, JointKind::weld, JointKind::rope, JointKind::slider}) {
        for (const int rate : tick_rates) {
            World world = weightless_world();
            const ObjectId ball_body = add_rigid(world, ball(10), at(0, -60), {0, 600}, {.mass = 20});
            ASSERT_TRUE(world.create_joint({.kind = kind,
                                            .body_a = add_fixed(world, {}, {}),
                                            .body_b = add_rigid(world, box(40, 8), {}),
                                            .groove_end = {9, 0},
                                            .break_force = 10}));
            run_for(world, 0.5F, rate);
            EXPECT_NEAR(speed(world, ball_body).y, 600 * 20 / 21.0, 25) << static_cast<int>(kind) << " at " << rate;
        }
    }
}

TEST(Welds, ALightPlankIsNoTrampoline) {
    for (const float mass : {1.0F, 5.0F, 20.0F}) {
        World world = weightless_world();
        const ObjectId ball_body = add_rigid(world, ball(10), at(0, -60), {0, 600}, {.mass = mass});
        ASSERT_TRUE(world.create_joint({.kind = JointKind::weld, .body_b = add_rigid(world, box(40, 8), {})}));
        run(world, 30);
        EXPECT_NEAR(speed(world, ball_body).y, 0, 30) << mass;
    }
}

TEST(Ropes, AWinchGivesItsLoadItsSpeedAndOneJumpInLengthGivesNone) {
    for (const int rate : tick_rates) {
        World world = undamped_world();
        const ObjectId load = add_weight(world, {0, 900}, 5);
        const JointId rope = tie(world, {}, load);
        const auto wind = [&](float length) {
            JointDef def = *world.joint(rope);
            def.rope.max_length -= length;
            world.set_joint(rope, def);
            world.step(1.0F / static_cast<float>(rate));
        };
        wind(0);
        wind(50);
        EXPECT_NEAR(speed(world, load).y, 0, 5) << rate;
        for (int step = 0; step < rate; ++step) {
            wind(300 / static_cast<float>(rate));
        }
        EXPECT_NEAR(speed(world, load).y, -300, 5) << rate;
        EXPECT_NEAR(position(world, load).y, 550, 1) << rate;
    }
}

TEST(Springs, OneWithNoDampingSwingsOn) {
    for (const int rate : tick_rates) {
        World world = weightless_world();
        const ObjectId body = add_rigid(world, ball(4), at(0, 10));
        ASSERT_TRUE(world.create_joint({.kind = JointKind::wheel, .body_b = body, .wheel = {.damping_ratio = 0}}));
        run_for(world, 2, rate);
        const float reach = length({position(world, body).y, speed(world, body).y / (8 * pi)});
        EXPECT_TRUE(reach > 7 && reach < 10.5F) << reach << " at " << rate;
    }
}

TEST(Drags, OneOfZeroHertzKeepsUp) {
    World world;
    const ObjectId body = add_rigid(world, ball(4), {});
    JointDef def{.kind = JointKind::drag, .body_b = body, .drag = {.hertz = 0}};
    const JointId drag = *world.create_joint(def);
    for (int step = 0; step < 75; ++step) {
        def.anchor_a.x += step < 60 ? 10 : 0;
        world.set_joint(drag, def);
        run(world, 1);
    }
    EXPECT_TRUE(is_near(position(world, body), {600, 0}, 0.5F));
}

TEST(Motors, ASlowOneKeepsItsBodyAwakeUntilItStalls) {
    World world = weightless_world();
    const ObjectId mill = add_weight(world, {}, 1);
    const ObjectId gate = add_weight(world, {}, 1);
    set(world, mill, &BodySettings::can_sleep, true);
    set(world, gate, &BodySettings::can_sleep, true);
    ASSERT_TRUE(world.create_joint(
        {.kind = JointKind::wheel, .body_b = mill, .wheel = {.motor_speed = 0.1F, .max_motor_torque = 1e4F}}));
    ASSERT_TRUE(
        world.create_joint({.kind = JointKind::slider, .body_b = gate, .slider = {{1, 0}, 0, true, 0, 6, 1.5F, 1e4F}}));
    run(world, 300);
    EXPECT_NEAR(world.transform(mill)->angle(), 0.5, 0.01);
    EXPECT_NEAR(position(world, gate).x, 6, 0.05);
    EXPECT_TRUE(*world.is_sleeping(gate));
}

TEST(JointSettings, SenselessOnesAreRefused) {
    World world;
    const ObjectId body = add_weight(world, {}, 1);
    for (const JointDef& def : std::initializer_list<JointDef>{
             {.kind = JointKind::weld, .body_b = body, .weld = {.hertz = -1}},
             {.kind = JointKind::rope, .body_b = body, .rope = {.min_length = -1}},
             {.kind = JointKind::slider, .body_b = body, .slider = {.axis = {}}},
             {.kind = JointKind::wheel, .body_b = body, .wheel = {.travel = not_a_number}},
             {.kind = JointKind::drag, .body_b = body, .drag = {.max_acceleration = -1}},
             {.kind = JointKind::weld, .body_b = body, .break_force = -1},
             {.kind = JointKind::weld, .body_a = body, .body_b = body},
             {.kind = JointKind::weld},
         }) {
        EXPECT_STREQ(world.create_joint(def).error().call, "create_joint");
    }
    EXPECT_TRUE(fails_with(world.set_joint_enabled({}, false), ErrorCode::unknown_id));
}

}  // namespace
}  // namespace graze::test
