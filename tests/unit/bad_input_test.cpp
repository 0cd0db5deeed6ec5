#include <functional>

#include "graze/character.hpp"
#include "support/fixtures.hpp"

namespace graze::test {
namespace {

using Floats = std::vector<float*>;

// Every float in each type that a call takes.
Floats floats(float& value) {
    return {&value};
}
template <class... Parts>
Floats join(Parts&... parts);
Floats floats(Vec2& v) {
    return {&v.x, &v.y};
}
Floats floats(Transform& map) {
    return {&map.x.x, &map.x.y, &map.y.x, &map.y.y, &map.origin.x, &map.origin.y};
}
Floats floats(Velocity& v) {
    return join(v.linear, v.angular);
}
Floats floats(Push& push) {
    return join(push.linear, push.angular);
}
Floats floats(Gravity& g) {
    return join(g.vector, g.strength, g.unit_distance);
}
Floats floats(ShapeInstance& instance) {
    return join(instance.transform, instance.one_way_margin, instance.one_way_direction);
}
Floats floats(BodySettings& s) {
    return join(s.mass, s.inertia, s.center_of_mass.emplace(), s.friction, s.bounce, s.gravity_scale,
                s.linear_damp.value, s.angular_damp.value, s.collision_priority);
}
Floats floats(BodyDef& def) {
    return join(def.transform, def.velocity, def.settings);
}
Floats floats(AreaSettings& s) {
    return join(s.overrides.gravity, s.overrides.linear_damp, s.overrides.angular_damp);
}
Floats floats(AreaDef& def) {
    return join(def.transform, def.settings);
}
Floats floats(WorldSettings& s) {
    return join(s.gravity, s.linear_damp, s.angular_damp, s.sleep_linear_speed, s.sleep_angular_speed, s.time_to_sleep,
                s.joint_bias, s.pixel_size, s.slowest_bounce, s.fastest_push_out);
}
Floats floats(JointDef& d) {
    return join(d.anchor_a, d.anchor_b, d.groove_end, d.pin.softness, d.pin.lower_angle, d.pin.upper_angle,
                d.pin.reference_angle, d.pin.motor_speed, d.spring.rest_length, d.spring.stiffness, d.spring.drag,
                d.bias, d.max_correction, d.max_force);
}
Floats floats(Ray& ray) {
    return join(ray.from, ray.to);
}
Floats floats(ShapeQuery& query) {
    return join(query.transform, query.motion, query.margin);
}
Floats floats(ShapeSweep& sweep) {
    return join(sweep.transform, sweep.motion);
}
Floats floats(MotionQuery& query) {
    return join(query.from, query.motion, query.margin);
}
Floats floats(Character& c) {
    return join(c.settings.up, c.settings.floor_max_angle, c.settings.floor_snap_length, c.settings.margin, c.velocity,
                c.contacts.floor_normal);
}
Floats floats(std::array<Vec2, 4>& points) {
    return join(points[0], points[1], points[2], points[3]);
}
template <class... Parts>
Floats join(Parts&... parts) {
    Floats all;
    for (const Floats& some : {floats(parts)...}) {
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

/// A world with something of each kind, in which every refusal must change nothing.
class BadInput : public ::testing::Test {
protected:
    void SetUp() override {
        world.destroy(stale);
        run(world, 3);
        state = fingerprint(world);
    }

    void expect_refusal(const Status& status, ErrorCode code, const std::string& call) {
        EXPECT_TRUE(fails_with(status, code)) << call;
        EXPECT_EQ(status.error().call, call);
        EXPECT_EQ(fingerprint(world), state) << call;
    }

    /// Spoils each number in turn, and at last shows that the call is sound without that.
    void spoil_each(const std::string& call, const Floats& numbers, const std::function<Status()>& attempt) {
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            SCOPED_TRACE("float " + std::to_string(i));
            const float good = *numbers[i];
            for (const float bad : {not_a_number, infinity, -infinity, 2 * max_magnitude}) {
                *numbers[i] = bad;
                expect_refusal(attempt(), ErrorCode::not_finite, call);
            }
            *numbers[i] = good;
        }
        EXPECT_TRUE(attempt()) << call;
        state = fingerprint(world);
    }

    World world;
    ObjectId floor = add_floor(world);
    ObjectId body = add_rigid(world, ball(10), at(0, -10));
    ObjectId area = add_area(world, ball(50), {});
    ObjectId stale = add_fixed(world, ball(1), {});
    JointDef hinge{.body_a = body, .anchor_b = {0, -10}};
    JointId joint = *world.create_joint(hinge);
    std::uint64_t state = 0;
    std::vector<ShapeRef> found;
    std::vector<PointPair> pairs;
    std::array<Vec2, 4> points{{{1, 2}, {9, 3}, {5, 8}, {2, 7}}};
    Vec2& a = points[0];
    Vec2& b = points[1];
};

TEST_F(BadInput, EveryFloatOfAShapeIsChecked) {
    spoil_each("circle", join(a.x), [&] { return Shape::circle(a.x); });
    spoil_each("rectangle", join(a), [&] { return Shape::rectangle(a); });
    spoil_each("capsule", join(a), [&] { return Shape::capsule(a.x, a.y); });
    spoil_each("segment", join(a, b), [&] { return Shape::segment(a, b); });
    spoil_each("convex", join(points), [&] { return Shape::convex(points); });
    spoil_each("concave", join(points), [&] { return Shape::concave(points); });
    spoil_each("world_boundary", join(a, b.x), [&] { return Shape::world_boundary(a, b.x); });
    spoil_each("separation_ray", join(a.x), [&] { return Shape::separation_ray(a.x); });
    ShapeSweep own{ball(1)};
    ShapeSweep other{ball(1)};
    spoil_each("shapes_touch", join(own, other), [&] { return shapes_touch(own, other); });
}

TEST_F(BadInput, EveryFloatOfADefinitionOrSettingIsChecked) {
    BodyDef body_def;
    AreaDef area_def;
    WorldSettings settings;
    spoil_each("create_body", join(body_def), [&] { return world.create_body(body_def); });
    spoil_each("create_area", join(area_def), [&] { return world.create_area(area_def); });
    spoil_each("create_joint", join(hinge), [&] { return world.create_joint(hinge); });
    spoil_each("set_joint", join(hinge), [&] { return world.set_joint(joint, hinge); });
    spoil_each("set_settings", join(settings), [&] { return world.set_settings(settings); });
    spoil_each("set_body_settings", join(body_def.settings),
               [&] { return world.set_body_settings(body, body_def.settings); });
    spoil_each("set_area_settings", join(area_def.settings),
               [&] { return world.set_area_settings(area, area_def.settings); });
}

TEST_F(BadInput, EveryFloatOfAnEditIsChecked) {
    Transform pose;
    ShapeInstance instance{ball(1)};
    Velocity velocity;
    Push push;
    for (const ObjectId object : {floor, body, area}) {
        spoil_each("set_transform", join(pose), [&] { return world.set_transform(object, pose); });
        spoil_each("add_shape", join(instance), [&] { return world.add_shape(object, instance); });
        spoil_each("set_shape", join(instance), [&] { return world.set_shape(object, 0, instance); });
    }
    spoil_each("set_positions", join(points), [&] {
        return world.set_positions(Objects{floor, body, area, area}, points);
    });
    spoil_each("set_velocity", join(velocity), [&] { return world.set_velocity(body, velocity); });
    spoil_each("apply_impulse", join(push), [&] { return world.apply_impulse(body, push); });
    spoil_each("apply_force", join(push), [&] { return world.apply_force(body, push); });
    spoil_each("set_constant_force", join(push), [&] { return world.set_constant_force(body, push); });
    spoil_each("step", join(a.x), [&] { return world.step(a.x); });
    Character character{body};
    spoil_each("move_and_slide", join(character, a.x), [&] { return move_and_slide(world, character, a.x); });
}

TEST_F(BadInput, EveryFloatOfAQueryIsChecked) {
    std::array<Ray, 2> rays{};
    std::array<RayHit, 2> hits{};
    ShapeQuery query{ball(5)};
    MotionQuery motion;
    spoil_each("velocity_at", join(a), [&] { return world.velocity_at(body, a); });
    spoil_each("push_at", join(a, b), [&] { return world.push_at(body, a, b); });
    spoil_each("intersect_point", join(a), [&] { return world.intersect_point(a, {}, found); });
    spoil_each("intersect_ray", join(rays[0]), [&] { return world.intersect_ray(rays[0]); });
    spoil_each("intersect_rays", join(rays[0], rays[1]), [&] { return world.intersect_rays(rays, {}, hits); });
    spoil_each("intersect_shape", join(query), [&] { return world.intersect_shape(query, {}, found); });
    spoil_each("cast_shape", join(query), [&] { return world.cast_shape(query); });
    spoil_each("collide_shape", join(query), [&] { return world.collide_shape(query, {}, pairs); });
    spoil_each("rest_info", join(query), [&] { return world.rest_info(query); });
    spoil_each("test_motion", join(motion), [&] { return world.test_motion(body, motion); });
}

TEST_F(BadInput, AQueryThatFailsFindsNothing) {
    found.resize(3);
    EXPECT_FALSE(world.intersect_point({not_a_number, 0}, {}, found));
    EXPECT_TRUE(found.empty());
}

TEST_F(BadInput, FiniteValuesThatMakeNoSenseAreOutOfRange) {
    constexpr ErrorCode code = ErrorCode::out_of_range;
    expect_refusal(Shape::circle(-1), code, "circle");
    expect_refusal(Shape::rectangle({1, -1}), code, "rectangle");
    expect_refusal(Shape::capsule(1, -1), code, "capsule");
    expect_refusal(Shape::concave(std::span(points).first(3)), code, "concave");
    expect_refusal(Shape::world_boundary({}, 1), code, "world_boundary");
    expect_refusal(Shape::separation_ray(-1), code, "separation_ray");
    expect_refusal(world.step(-tick), code, "step");
    expect_refusal(world.create_body({.settings = {.mass = 0}}), code, "create_body");
    expect_refusal(world.create_body({.settings = {.mode = static_cast<BodyMode>(9)}}), code, "create_body");
    expect_refusal(world.set_body_settings(body, {.collision_priority = 0}), code, "set_body_settings");
    expect_refusal(world.set_settings({.sub_steps = 0}), code, "set_settings");
    expect_refusal(world.set_settings({.sub_steps = 65}), code, "set_settings");
    expect_refusal(world.set_settings({.pixel_size = 0}), code, "set_settings");
    expect_refusal(world.set_settings({.slowest_bounce = -1}), code, "set_settings");
    expect_refusal(world.set_settings({.fastest_push_out = -1}), code, "set_settings");
    expect_refusal(world.set_shape(body, 1, {}), code, "set_shape");
    expect_refusal(world.remove_shape(body, 1), code, "remove_shape");
    expect_refusal(world.shape(body, 1), code, "shape");
    expect_refusal(world.contact(body, 0), code, "contact");
    for (const CharacterSettings& settings : {CharacterSettings{.up = {}}, {.margin = 0}, {.max_slides = 0}}) {
        Character character{body, settings};
        expect_refusal(move_and_slide(world, character, tick), code, "move_and_slide");
    }
}

TEST_F(BadInput, AMassTooSmallToInvertIsRefused) {
    EXPECT_FALSE(world.set_body_settings(body, {.mass = 1e-20F}));
}

TEST_F(BadInput, AJointKeepsItsKindAndNeedsTwoDifferentBodies) {
    EXPECT_FALSE(world.set_joint(joint, {.kind = JointKind::spring, .body_a = body}));
    EXPECT_FALSE(world.set_joint(joint, {.body_a = body, .body_b = floor}));
    EXPECT_FALSE(world.create_joint({.body_a = body, .body_b = body}));
    EXPECT_EQ(*world.joint(joint), hinge);
}

TEST_F(BadInput, SpansMustBeEquallyLong) {
    std::array<RayHit, 1> hits{};
    expect_refusal(world.set_positions(Objects{body}, points), ErrorCode::size_mismatch, "set_positions");
    expect_refusal(world.intersect_rays({}, {}, hits), ErrorCode::size_mismatch, "intersect_rays");
}

TEST_F(BadInput, EveryCallForAnObjectRefusesAnIdThatNamesNone) {
    World other;
    for (const ObjectId id : {ObjectId{}, stale, {body.index, body.generation + 1}, {0xFFFFFFFF, 1}}) {
        constexpr ErrorCode code = ErrorCode::unknown_id;
        expect_refusal(world.destroy(id), code, "destroy");
        expect_refusal(world.move_to(other, id), code, "move_to");
        expect_refusal(world.user_data(id), code, "user_data");
        expect_refusal(world.set_enabled(id, false), code, "set_enabled");
        expect_refusal(world.is_enabled(id), code, "is_enabled");
        expect_refusal(world.set_filter(id, {}), code, "set_filter");
        expect_refusal(world.filter(id), code, "filter");
        expect_refusal(world.set_transform(id, {}), code, "set_transform");
        expect_refusal(world.transform(id), code, "transform");
        expect_refusal(world.target_transform(id), code, "target_transform");
        expect_refusal(world.set_positions(Objects{floor, body, area, id}, points), code, "set_positions");
        expect_refusal(world.bounds(id), code, "bounds");
        expect_refusal(world.add_shape(id, {}), code, "add_shape");
        expect_refusal(world.set_shape(id, 0, {}), code, "set_shape");
        expect_refusal(world.remove_shape(id, 0), code, "remove_shape");
        expect_refusal(world.shape(id, 0), code, "shape");
        expect_refusal(world.shape_count(id), code, "shape_count");
        expect_refusal(world.explain(id, body), code, "explain");
        expect_refusal(world.explain(body, id), code, "explain");
    }
}

TEST_F(BadInput, EveryCallForOneKindRefusesTheOtherKindAndAStaleId) {
    for (const ErrorCode code : {ErrorCode::wrong_kind, ErrorCode::unknown_id}) {
        const ObjectId no_area = code == ErrorCode::wrong_kind ? body : stale;
        Objects overlaps;
        expect_refusal(world.set_area_settings(no_area, {}), code, "set_area_settings");
        expect_refusal(world.area_settings(no_area), code, "area_settings");
        expect_refusal(world.area_overlaps(no_area, overlaps), code, "area_overlaps");

        const ObjectId id = code == ErrorCode::wrong_kind ? area : stale;
        Character character{id};
        expect_refusal(world.set_body_settings(id, {}), code, "set_body_settings");
        expect_refusal(world.body_settings(id), code, "body_settings");
        expect_refusal(world.mass_properties(id), code, "mass_properties");
        expect_refusal(world.environment(id), code, "environment");
        expect_refusal(world.set_velocity(id, {}), code, "set_velocity");
        expect_refusal(world.velocity(id), code, "velocity");
        expect_refusal(world.velocity_at(id, {}), code, "velocity_at");
        expect_refusal(world.push_at(id, {}, {}), code, "push_at");
        expect_refusal(world.apply_impulse(id, {}), code, "apply_impulse");
        expect_refusal(world.apply_force(id, {}), code, "apply_force");
        expect_refusal(world.set_constant_force(id, {}), code, "set_constant_force");
        expect_refusal(world.constant_force(id), code, "constant_force");
        expect_refusal(world.set_sleeping(id, true), code, "set_sleeping");
        expect_refusal(world.suspend(id), code, "suspend");
        expect_refusal(world.is_sleeping(id), code, "is_sleeping");
        expect_refusal(world.set_exception(id, body, true), code, "set_exception");
        expect_refusal(world.set_exception(body, id, true), code, "set_exception");
        expect_refusal(world.contact_count(id), code, "contact_count");
        expect_refusal(world.contact(id, 0), code, "contact");
        expect_refusal(world.create_joint({.body_a = id}), code, "create_joint");
        expect_refusal(world.create_joint({.body_a = body, .body_b = id}), code, "create_joint");
        expect_refusal(world.test_motion(id, {}), code, "test_motion");
        expect_refusal(move_and_slide(world, character, tick), code, "move_and_slide");
    }
}

TEST_F(BadInput, ShapesWithoutAreaAndSingularTransformsStayFinite) {
    Objects bodies{body};
    for (const Shape& shape :
         {ball(0), box(0, 0), *Shape::capsule(0, 0), line({}, {}), polygon({{}, {1, 1}, {2, 2}})}) {
        bodies.push_back(add_rigid(world, shape, at(0, -1)));
        bodies.push_back(add_rigid(world, ball(3), {{}, {}, {0, -2}}));
        ASSERT_TRUE(world.add_shape(bodies.back(), {shape, {{1, 2}, {2, 4}, {}}}));
        add_fixed(world, box(5, 5), {{1, 0}, {}, {}});
    }
    run(world, 30);
    for (const ObjectId each : bodies) {
        EXPECT_TRUE(is_finite(*world.transform(each)) && is_finite(speed(world, each)));
    }
}

TEST(ErrorHandler, HearsOfWhatTheCallerDoesNotLookAt) {
    static Log heard;
    const ErrorHandler before = set_error_handler([](const Error& error) { heard.emplace_back(error.call); });
    World world;
    const ObjectId body = *world.create_body({.shape = *Shape::circle(-1)});
    const ObjectId refused = *world.create_body({.settings = {.mass = -1}});
    static_cast<void>(world.create_joint({.body_a = body, .body_b = refused}));
    EXPECT_FALSE(world.cast_ray({{not_a_number, 0}}));
    run(world, 2);
    EXPECT_NE(set_error_handler(before), nullptr);
    EXPECT_EQ(heard, (Log{"circle", "create_body", "cast_ray"}));
}

}  // namespace
}  // namespace graze::test
