// Uses every public name of the C++ API, as a user's program would. The API only ever grows, so this file does too:
// a change that needs a line here to be edited or removed breaks users.

#include <gtest/gtest.h>

#include <array>
#include <graze/graze.hpp>
#include <vector>

namespace {

using namespace graze;

constexpr float tick = 1.0F / 60;

static_assert(max_magnitude >= 1e15F && max_vertices >= 1U << 22 && max_objects >= 1U << 24);
static_assert(max_contact_pairs >= 1U << 21 && max_overlap_pairs >= 1U << 22 && all_layers == 0xFFFFFFFF);

/// Games store these as numbers.
template <class Enum>
constexpr bool count_from_zero(std::initializer_list<Enum> values) {
    int expected = 0;
    for (const Enum value : values) {
        if (static_cast<int>(value) != expected++) {
            return false;
        }
    }
    return true;
}

static_assert(count_from_zero({ErrorCode::none, ErrorCode::not_finite, ErrorCode::out_of_range, ErrorCode::unknown_id,
                               ErrorCode::id_in_use, ErrorCode::wrong_kind, ErrorCode::size_mismatch,
                               ErrorCode::limit_reached}));
static_assert(count_from_zero({Simd::automatic, Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon}));
static_assert(count_from_zero({BodyMode::fixed, BodyMode::kinematic, BodyMode::rigid, BodyMode::rigid_linear}));
static_assert(count_from_zero({Override::disabled, Override::combine, Override::combine_replace, Override::replace,
                               Override::replace_combine}));
static_assert(count_from_zero({JointKind::pin, JointKind::groove, JointKind::spring}));
static_assert(count_from_zero({Restore::everything, Restore::motion}));
static_assert(count_from_zero({Obstacle::different_spaces, Obstacle::a_has_no_shapes, Obstacle::b_has_no_shapes,
                               Obstacle::a_mask_misses_b, Obstacle::b_mask_misses_a, Obstacle::a_not_monitoring,
                               Obstacle::b_not_monitoring, Obstacle::a_not_monitorable, Obstacle::b_not_monitorable,
                               Obstacle::exception, Obstacle::body_cannot_scan_area, Obstacle::both_static}));

// The defaults are part of the promise.
constexpr Gravity default_gravity{.vector = {.x = 0, .y = 1}, .strength = 980, .is_point = false, .unit_distance = 0};
static_assert(Transform{} == Transform{.x = {1, 0}, .y = {0, 1}, .origin = {}});
static_assert(Filter{} == Filter{.layer = 1, .mask = 1});
static_assert(ObjectId{} < ObjectId{.index = 0, .generation = 1} && JointId{} < JointId{.index = 0, .generation = 1});
static_assert(WorldSettings{} == WorldSettings{.gravity = default_gravity,
                                               .linear_damp = 0.1F,
                                               .angular_damp = 1,
                                               .sleep_linear_speed = 2,
                                               .sleep_angular_speed = 0.13962634F,
                                               .time_to_sleep = 0.5F,
                                               .joint_bias = 0.2F,
                                               .sub_steps = 4,
                                               .pixel_size = 1});
static_assert(AreaOverrides{} == AreaOverrides{.priority = 0,
                                               .gravity_mode = Override::disabled,
                                               .gravity = default_gravity,
                                               .linear_damp_mode = Override::disabled,
                                               .linear_damp = 0.1F,
                                               .angular_damp_mode = Override::disabled,
                                               .angular_damp = 1});
static_assert(AreaSettings{} == AreaSettings{.monitors_bodies = true,
                                             .monitors_areas = true,
                                             .monitorable = true,
                                             .continuous = false,
                                             .overrides = {}});
static_assert(PinSettings{} == PinSettings{.softness = 0,
                                           .limit_enabled = false,
                                           .lower_angle = 0,
                                           .upper_angle = 0,
                                           .reference_angle = 0,
                                           .motor_enabled = false,
                                           .motor_speed = 0});
static_assert(JointDef{} == JointDef{.kind = JointKind::pin,
                                     .body_a = {},
                                     .body_b = {},
                                     .anchor_a = {},
                                     .anchor_b = {},
                                     .groove_end = {},
                                     .pin = {},
                                     .spring = SpringSettings{.rest_length = 0, .stiffness = 20, .drag = 8},
                                     .bias = 0,
                                     .max_correction = max_magnitude,
                                     .max_force = max_magnitude,
                                     .disable_collision = true});
static_assert(CharacterSettings{} == CharacterSettings{.floating = false,
                                                       .up = {0, -1},
                                                       .floor_max_angle = 0.78539816F,
                                                       .floor_snap_length = 1,
                                                       .floor_stop_on_slope = true,
                                                       .floor_constant_speed = false,
                                                       .slide_on_ceiling = true,
                                                       .platform_layers = all_layers,
                                                       .inherits_platform_velocity = true,
                                                       .margin = 0.08F,
                                                       .max_slides = 4});
static_assert(WorldSettings{} == WorldSettings{.slowest_bounce = 30,
                                               .fastest_push_out = max_magnitude,
                                               .unmonitorable_areas_see_fixed = true});
static_assert(PinSettings{} == PinSettings{.motor_throttles = false});

class CallingThreadOnly : public Executor {
public:
    [[nodiscard]] int thread_count() const override { return 1; }
    void run(int, Task task, void* context) override { task(context, 0); }
};

/// A ball of radius 10 that rests on a floor, inside a zone.
class Compatibility : public ::testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(world.step(tick).ok()); }

    CallingThreadOnly executor;
    World world{Hardware{.simd = Simd::automatic, .threads = 0, .executor = &executor}};
    Shape disc = *Shape::circle(10);
    ObjectId floor = *world.create_body(BodyDef{.transform = Transform::at({0, 10}),
                                                .shape = *Shape::rectangle({500, 10}),
                                                .filter = {},
                                                .velocity = {},
                                                .settings = {.mode = BodyMode::fixed},
                                                .user_data = 1});
    ObjectId ball = *world.create_body({Transform::at({0, -10}), disc, {}, {}, {.max_contacts = 1}, 2});
    ObjectId zone = *world.create_area(
        AreaDef{.transform = Transform::at({0, -25}), .shape = disc, .filter = {}, .settings = {}, .user_data = 3});
};

TEST_F(Compatibility, Maths) {
    Vec2 v = (Vec2{1, 2} + Vec2{3, 4} - -Vec2{2, 2}) * 2 / 4;
    v += 2 * Vec2{1, 1};
    v -= Vec2{1, 2};
    EXPECT_EQ(Transform::at({1, 0}) * Transform::at({0, 1}) * v, (Vec2{5, 5}));
    EXPECT_NEAR(Transform::at({}, 1).angle(), 1, 1e-6);
}

TEST_F(Compatibility, Errors) {
    const Result<Shape> refused = Shape::circle(-1);
    const Error& error = refused.error();
    EXPECT_FALSE(static_cast<bool>(refused));
    EXPECT_EQ(*refused, Shape());
    EXPECT_EQ(error.code, ErrorCode::out_of_range);
    EXPECT_EQ(error.message(), std::string(error.call) + ": " + error.cause);
    EXPECT_TRUE(Status().ok());
}

TEST_F(Compatibility, Shapes) {
    const std::array<Vec2, 4> points{{{0, -20}, {0, 5}, {9, 0}, {-9, 0}}};
    for (const Result<Shape>& shape :
         {Shape::capsule(2, 8), Shape::segment({}, {1, 0}), Shape::convex(points), Shape::concave(points),
          Shape::world_boundary({0, -1}, 0), Shape::separation_ray(5, true)}) {
        std::vector<PointPair> pairs;
        ASSERT_TRUE(*shapes_touch(ShapeSweep{.shape = *shape, .transform = {}, .motion = {}},
                                  {disc, Transform::at({0, 11}), {0, -0.5F}}, &pairs) ||
                    *shapes_touch({*shape}, {disc}, &pairs));
        EXPECT_NE(pairs.at(0).on_own, pairs.at(0).on_other);
    }
}

TEST_F(Compatibility, Objects) {
    const ShapeInstance instance{
        .shape = disc, .transform = {}, .disabled = false, .one_way = false, .one_way_margin = 1};
    EXPECT_TRUE(world.set_shape(zone, *world.add_shape(zone, {}), instance) && world.remove_shape(zone, 0));
    EXPECT_EQ(*world.shape(zone, *world.shape_count(zone) - 1), ShapeInstance{disc});
    EXPECT_TRUE(world.set_transform(zone, {}) && world.set_positions(std::array{zone}, std::array{Vec2{10, 10}}));
    EXPECT_EQ(*world.transform(zone), *world.target_transform(zone));
    EXPECT_EQ(*world.bounds(zone), (Bounds{.min = {0, 0}, .max = {20, 20}}));
    EXPECT_TRUE(world.set_filter(zone, *world.filter(ball)) && world.set_enabled(zone, *world.is_enabled(ball)));
    EXPECT_TRUE(world.set_area_settings(zone, *world.area_settings(zone)) && world.set_settings(world.settings()));

    World other;
    const ObjectId moved = *world.move_to(other, zone);
    world = std::move(other);
    EXPECT_EQ(*world.user_data(moved), 3U);
    EXPECT_TRUE(world.destroy(moved) && !world.exists(moved));
}

TEST_F(Compatibility, Bodies) {
    const BodySettings settings{.mode = BodyMode::rigid,
                                .mass = 1,
                                .inertia = 0,
                                .center_of_mass = std::nullopt,
                                .friction = 1,
                                .bounce = 0,
                                .gravity_scale = 1,
                                .linear_damp = BodyDamp{.value = 0, .replaces = false},
                                .angular_damp = {},
                                .collision_priority = 1,
                                .max_contacts = 0,
                                .can_sleep = true,
                                .continuous = false,
                                .custom_integrator = false};
    EXPECT_TRUE(world.set_body_settings(ball, settings));
    EXPECT_EQ(*world.body_settings(ball), BodySettings{});
    const MassProperties mass = *world.mass_properties(ball);
    EXPECT_FLOAT_EQ(mass.inverse_mass, mass.inertia * mass.inverse_inertia);
    EXPECT_EQ(mass.local_center, mass.center);
    const Environment environment = *world.environment(ball);
    EXPECT_EQ(environment.gravity, (Vec2{0, 980}));
    EXPECT_LT(environment.linear_damp, environment.angular_damp);

    EXPECT_TRUE(world.set_velocity(ball, Velocity{.linear = {1, 0}, .angular = 0}));
    EXPECT_TRUE(world.apply_impulse(ball, *world.push_at(ball, {1, 0}, {})));
    EXPECT_EQ(*world.velocity_at(ball, {}), world.velocity(ball)->linear);
    EXPECT_TRUE(world.set_constant_force(ball, Push{.linear = {1, 0}, .angular = 2}));
    EXPECT_TRUE(world.apply_force(ball, *world.constant_force(ball)) && world.set_exception(ball, floor, true));
    EXPECT_TRUE(world.set_sleeping(ball, true) && *world.is_sleeping(ball));
    EXPECT_TRUE(world.suspend(ball));

    const JointId joint = *world.create_joint({.body_a = ball});
    EXPECT_TRUE(world.set_joint(joint, *world.joint(joint)) && world.destroy_joint(joint));
}

TEST_F(Compatibility, Events) {
    world.update_area_events();
    ASSERT_EQ(world.area_events().size(), 1U);
    EXPECT_EQ(world.area_events()[0], (AreaEvent{.area = ShapeRef{.object = zone, .user_data = 3, .shape = 0},
                                                 .visitor = {ball, 2, 0},
                                                 .entered = true,
                                                 .visitor_is_area = false,
                                                 .whole_object = true}));
    ASSERT_EQ(world.body_events().size(), 1U);
    const BodyEvent event = world.body_events()[0];
    EXPECT_EQ(*world.user_data(event.body), event.user_data);

    const ContactPoint point = *world.contact(ball, *world.contact_count(ball) - 1);
    EXPECT_EQ(point.other, (ShapeRef{floor, 1, point.own_shape}));
    EXPECT_EQ(point.own_position.x, point.other_position.x);
    EXPECT_EQ(point.own_velocity.x, point.other_velocity.x);
    EXPECT_GT(point.normal.y * point.impulse.y, 0);

    const Statistics statistics = world.statistics();
    EXPECT_EQ(statistics.awake_bodies * statistics.contact_pairs * statistics.islands, 1U);
    std::vector<Vec2> positions;
    world.contact_positions(positions);
    EXPECT_FALSE(positions.empty());
}

TEST_F(Compatibility, Queries) {
    const Accept not_the_ball = [](ObjectId, std::uint64_t user_data) { return user_data != 2; };
    const QueryFilter filter{.mask = all_layers, .bodies = true, .areas = false, .accept = not_the_ball};
    const std::array rays{Ray{.from = {0, -50}, .to = {0, 50}, .hit_from_inside = false}};
    std::array<RayHit, 1> hits{};
    EXPECT_TRUE(world.intersect_rays(rays, filter, hits) && hits[0].hit);
    EXPECT_EQ(hits[0].shape, world.intersect_ray(rays[0], filter)->shape);
    EXPECT_EQ(hits[0].position + hits[0].normal * hits[0].fraction, (Vec2{0, -0.5F}));

    const ShapeQuery query{.shape = disc, .transform = Transform::at({99, -20}), .motion = {0, 15}, .margin = 0};
    std::vector<ShapeRef> found;
    std::vector<PointPair> pairs;
    std::vector<ObjectId> objects;
    EXPECT_TRUE(world.intersect_point({0, 5}, filter, found) && found.size() == 1);
    EXPECT_TRUE(world.intersect_shape(query, filter, found) && found.size() == 1);
    EXPECT_TRUE(world.collide_shape(query, filter, pairs) && !pairs.empty());
    EXPECT_TRUE(world.area_overlaps(zone, objects) && objects.size() == 1);
    const CastResult cast = *world.cast_shape(query, filter);
    EXPECT_LT(cast.safe, cast.unsafe);
    const RestInfo rest = *world.rest_info(query, filter);
    EXPECT_TRUE(rest.hit && rest.shape.object == floor && rest.point.x > 98 && rest.normal.y < 0);
    EXPECT_EQ(rest.velocity, Vec2{});

    const Explanation why =
        *world.explain(zone, ball, ExplanationNames{.a = "Zone", .b = "Ball", .layers = {}}, &world);
    EXPECT_TRUE(why.overlapping && why.a_scans_b && !why.b_scans_a && !why.obstacles.empty() && !why.text.empty());
}

TEST_F(Compatibility, Characters) {
    const MotionResult result = *world.test_motion(ball, MotionQuery{.from = Transform::at({0, -20}),
                                                                     .motion = {0, 20},
                                                                     .margin = 0.08F,
                                                                     .collide_separation_ray = false,
                                                                     .recovery_as_collision = false,
                                                                     .accept = {}});
    EXPECT_TRUE(result.hit && result.depth > 0 && result.fractions.safe < 1);
    EXPECT_EQ(result.collider, (ShapeRef{floor, 1, result.own_shape}));
    EXPECT_NEAR((result.travel + result.remainder + result.point + result.normal + result.collider_velocity).y, 19,
                0.1);

    Character character{.body = ball, .settings = {}, .velocity = {0, 60}, .contacts = {}};
    std::vector<MotionResult> hits;
    EXPECT_TRUE(move_and_slide(world, character, tick, &hits));
    EXPECT_EQ(character.contacts, (CharacterContacts{.on_floor = true,
                                                     .on_wall = false,
                                                     .on_ceiling = false,
                                                     .floor_normal = hits.at(0).normal,
                                                     .wall_normal = {},
                                                     .floor = floor}));
}

TEST_F(Compatibility, Rollback) {
    Snapshot snapshot;
    world.save(snapshot);
    const std::uint64_t hash = world.hash();
    EXPECT_TRUE(world.step(tick) && world.restore(snapshot, Restore::motion) && world.restore(snapshot));
    EXPECT_EQ(world.hash(), hash);
    EXPECT_GT(snapshot.bytes(), 0U);
}

TEST_F(Compatibility, OneWayDirectionAndWebSimd) {
    static_assert(static_cast<int>(Simd::wasm) == 6);
    EXPECT_TRUE(world.set_shape(zone, 0, {.shape = disc, .one_way = true, .one_way_direction = {2, 0}}));
    EXPECT_EQ(world.shape(zone, 0)->one_way_direction, (Vec2{2, 0}));
}

TEST_F(Compatibility, MovedShapesCappedQueriesAndPicksFromTheGamesArray) {
    std::vector<ShapeRef> found;
    EXPECT_TRUE(world.set_shape_transform(zone, 0, Transform::at({1, 0})));
    EXPECT_TRUE(world.intersect_point({}, {.areas = true, .max_results = 0}, found) && found.empty());
    EXPECT_EQ(*Picker().pick_among({}, {}, all_layers), std::optional<UnitId>());
}

TEST_F(Compatibility, Picking) {
    const std::vector<Vec2> square{{0, 0}, {2, 0}, {2, 2}, {0, 2}};
    const std::array<std::uint8_t, 1> pixel{255};
    Picker picker{Hardware{}};
    const OutlineId outline = *picker.add_outline(square, {});
    const OutlineId speck = *picker.add_alpha_outline(
        AlphaMask{.bytes = pixel, .width = 1, .height = 1, .pixel_stride = 1, .row_stride = 0, .threshold = 128});
    const UnitId id = 7;
    EXPECT_EQ(picker.outline_edges(outline)->size(), 8U);
    EXPECT_TRUE(picker.add_unit(id, speck, {}) && picker.set_unit_outline(id, outline) && picker.remove_outline(speck));
    EXPECT_TRUE(picker.set_unit_position(id, {}) && picker.set_unit_transform(id, {}));
    EXPECT_TRUE(picker.set_unit_layer(id, 2) && picker.set_unit_z_index(id, 1));
    EXPECT_TRUE(picker.set_positions(std::array{Vec2{}}) && picker.set_transforms(std::array{Transform{}}));

    EXPECT_EQ(picker.pick({1, 1}, 2, 0), picker.ids()[0]);
    EXPECT_EQ(picker.pick_many(square, 2).at(0), id);
    EXPECT_EQ(picker.pick_near({5, 1}, 4, 2).at(0), (NearUnit{.id = id, .distance = 3}));
    for (const auto& picked :
         {picker.pick_all({1, 1}, 2), picker.pick_rect({{}, {1, 1}}, 2), picker.pick_polygon(square, 2)}) {
        EXPECT_EQ(picked, std::vector{id});
    }
    EXPECT_TRUE(picker.remove_unit(id) && picker.add_unit(id, outline, {}));
    picker.clear();
    EXPECT_FALSE(picker.has_unit(id));
}

static_assert(max_swarms >= 1U << 12 && max_members >= 1U << 22 && no_member == -1);
static_assert(max_path_cells >= 1U << 23 && max_route_cells >= 1U << 27);

TEST(SwarmCompatibility, Crowds) {
    World world;
    const CrowdSettings settings{
        .radius = 8, .speed = 60, .weight = 2, .filter = {1, 1}, .path_cell = 0, .target = Vec2{}};
    const SwarmId crowd = *world.create_crowd({});
    EXPECT_TRUE(crowd.index == 0 && crowd.generation != 0 && crowd != SwarmId{});
    EXPECT_TRUE(world.set_crowd_settings(crowd, settings) && *world.crowd_settings(crowd) == settings);
    const std::array places{Vec2{100, 0}};
    const std::vector<MemberId> ids{*world.spawn(crowd, places, 7)};
    EXPECT_TRUE(world.set_velocities(crowd, ids, places) && world.stop(crowd, ids) && world.chase(crowd, ids));
    EXPECT_TRUE(world.set_colors(crowd, ids, Tint{1, 0, 0, 1}) && world.set_rows(crowd, ids, 2));
    EXPECT_TRUE(world.push(crowd, ids, {}, 0) && world.send(crowd, ids, {99, 0}) && world.step(tick));
    EXPECT_EQ(world.arrivals(crowd)[0], ids[0]);

    std::vector<MemberState> drawn;
    std::vector<Vec2> positions;
    EXPECT_TRUE(world.members_to_draw(crowd, {{}, {200, 1}}, drawn) && world.member_positions(crowd, positions));
    const MemberState member = *world.member(crowd, drawn.at(0).id);
    EXPECT_TRUE(member.position == positions[0] && member.last_position == places[0] && member.heading.x == -1);
    EXPECT_TRUE(member.age > 0 && member.user_data == 7 && member.color[1] == 0 && member.row == 2);

    const ObjectId zone = *world.create_area({.shape = *Shape::circle(1)});
    std::array<std::vector<MemberId>, 7> found;
    EXPECT_TRUE(world.member_ids(crowd, found[0]) && world.find_in_circle(crowd, {}, 100, found[1]));
    EXPECT_TRUE(world.find_in_rect(crowd, {{}, places[0]}, found[2]) &&
                world.find_nearest(crowd, places, 9, 0, found[3]));
    EXPECT_TRUE(world.find_touching(
        crowd, TouchQuery{.object = zone, .margin = 1, .transform = Transform::at(places[0])}, found[4]));
    EXPECT_TRUE(world.pick_members(crowd, places[0], {}, found[5]) &&
                world.pick_members_in(crowd, {{}, places[0]}, {}, found[6]));
    for (const std::vector<MemberId>& each : found) {
        EXPECT_EQ(each, ids);
    }
    EXPECT_TRUE(world.remove_members(crowd, ids) && world.clear_members(crowd) && *world.member_count(crowd) == 0);
    EXPECT_TRUE(world.set_swarm_enabled(crowd, false) && world.destroy_swarm(crowd));
}

TEST(SwarmCompatibility, Bullets) {
    World world;
    const ObjectId door =
        *world.create_body({.shape = *Shape::circle(6), .settings = {.mode = BodyMode::kinematic, .is_wall = true}});
    const BulletSettings settings{.radius = 4,
                                  .mask = 1,
                                  .hits_areas = true,
                                  .lifetime = 1,
                                  .pierce = 2,
                                  .bounces = 0,
                                  .acceleration = 0,
                                  .turn_speed = 0,
                                  .gravity = {},
                                  .target = Vec2{},
                                  .homing_range = 0,
                                  .homing_speed = 0};
    const SwarmId bullets = *world.create_bullets({});
    EXPECT_TRUE(world.set_bullet_settings(bullets, settings) && *world.bullet_settings(bullets) == settings);
    const MemberId id = *world.fire(bullets, std::array{Vec2{8, 0}}, std::array{Vec2{}}, 7);
    EXPECT_TRUE(world.step(tick));
    EXPECT_EQ(
        world.bullet_hits(bullets)[0],
        (BulletHit{
            .bullet = id, .position = {8, 0}, .normal = {1, 0}, .shape = {door}, .crowd = {}, .member = no_member}));
}

TEST(BytesCompatibility, WritingReadingAndListing) {
    World world;
    const ObjectId area = *world.create_area({.user_data = 1});
    const auto twice = [](std::uint64_t value) { return 2 * value; };
    const std::vector<std::uint8_t> bytes = world.to_bytes(UserDataMap{.objects = twice, .members = twice});
    World other;
    EXPECT_TRUE(other.from_bytes(world.to_bytes()) && other.from_bytes(bytes, {.objects = twice}));
    std::vector<ObjectId> objects;
    std::vector<JointId> joints;
    std::vector<SwarmId> swarms;
    other.list_objects(objects);
    other.list_joints(joints);
    other.list_swarms(swarms);
    EXPECT_TRUE(objects == std::vector{area} && joints.empty() && swarms.empty());
    EXPECT_TRUE(*other.is_area(area) && *other.user_data(area) == 4);
}

static_assert(count_from_zero({JointKind::pin, JointKind::groove, JointKind::spring, JointKind::weld, JointKind::rope,
                               JointKind::slider, JointKind::wheel, JointKind::drag}));
static_assert(count_from_zero({ShapeKind::empty, ShapeKind::circle, ShapeKind::capsule, ShapeKind::rectangle,
                               ShapeKind::segment, ShapeKind::convex, ShapeKind::concave, ShapeKind::world_boundary,
                               ShapeKind::separation_ray}));

TEST(JointCompatibility, SettingsForcesAndBreaking) {
    World world;
    const JointDef def{
        .kind = JointKind::weld,
        .body_b = *world.create_body({}),
        .weld = WeldSettings{.reference_angle = 0, .hertz = 0, .damping_ratio = 1},
        .rope = RopeSettings{.min_length = 0, .max_length = 9},
        .slider = SliderSettings{.axis = {1, 0},
                                 .reference_angle = 0,
                                 .limit_enabled = true,
                                 .lower = -1,
                                 .upper = 1,
                                 .motor_speed = 2,
                                 .max_motor_force = 3},
        .wheel =
            WheelSettings{
                .axis = {0, 1}, .hertz = 4, .damping_ratio = 1, .travel = 9, .motor_speed = 2, .max_motor_torque = 3},
        .drag = DragSettings{.hertz = 5, .damping_ratio = 1, .max_acceleration = 9},
        .break_force = 1,
        .break_torque = 1};
    const JointId joint = *world.create_joint(def);
    EXPECT_TRUE(*world.joint(joint) == def && world.step(tick) && world.broken_joints()[0] == joint);
    const JointStatus status = *world.joint_status(joint);
    EXPECT_TRUE(!status.enabled && status.force.y < 0 && status.torque == 0 && status.travel < 1);
    EXPECT_TRUE(world.set_joint_enabled(joint, true) && world.joint_status(joint)->enabled);
}

TEST(ContactCompatibility, EventsFiltersAndMaterials) {
    World world;
    WorldSettings settings = WorldSettings::for_pixel_size(1);
    settings.all_contact_events = true;
    const ObjectId floor = *world.create_body({.settings = {.mode = BodyMode::fixed}});
    EXPECT_TRUE(world.set_settings(settings) && world.set_user_data(floor, 5));
    EXPECT_TRUE(world.add_shape(
        floor, {.shape = *Shape::circle(5), .filter = Filter{1, 0}, .material = Material{.friction = 0, .bounce = 0}}));
    EXPECT_TRUE(world.create_body(
        {Transform::at({0, -9}), *Shape::circle(5), {}, {{0, 9}}, BodySettings{.contact_events = true}}));
    ASSERT_TRUE(world.step(tick) && world.contact_events().size() == 1);
    const ContactEvent event = world.contact_events()[0];
    EXPECT_TRUE(event.began && event.a.user_data + event.b.user_data == 5 && event == world.contact_events()[0]);
    EXPECT_TRUE(event.position.y < 0 && event.normal.x == 0 && event.speed > 0 && event.impulse > 0);
}

TEST(QueryCompatibility, RaysBoundsDistancesAndDescriptions) {
    World world;
    const Shape disc = *Shape::circle(5);
    EXPECT_TRUE(world.create_body({.shape = disc}));
    std::vector<RayHit> hits;
    std::vector<ShapeRef> found;
    const std::optional<RayHit> hit = world.cast_ray({{-9, 0}, {}});
    EXPECT_TRUE(hit && world.cast_ray_all({{-9, 0}, {}}, {}, hits) && world.intersect_bounds({}, {}, found));
    EXPECT_EQ(hits.at(0).shape, found.at(0));
    const ShapeDistance apart = *distance_between(disc, {}, disc, Transform::at({16, 0}));
    EXPECT_TRUE(apart.distance == 6 && apart.points.on_own.x == 5);
    const ShapeDescription it = disc.describe();
    EXPECT_TRUE(it.kind == ShapeKind::circle && it.points.size() == 1 && it.radius == 5 && !it.slide_on_slope);
}

/// A game's own, which a function of Graze's with this name would make ambiguous.
float dot(Vec2 a, Vec2 b) {
    return a.dot(b);
}

TEST(MathCompatibility, VectorsAndTheErrorHandler) {
    const Vec2 v{3, 4};
    EXPECT_TRUE(dot(v, v) == 25 && v.cross({0, 1}) == 3 && v.length() == 5 && v.normalized() == v / 5);
    EXPECT_EQ(Vec2{}.normalized(), Vec2{});
    const ErrorHandler handler = [](const Error&) {};
    EXPECT_EQ(set_error_handler(set_error_handler(handler)), handler);
}

}  // namespace
