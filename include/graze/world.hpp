#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "graze/events.hpp"
#include "graze/hardware.hpp"
#include "graze/ids.hpp"
#include "graze/joints.hpp"
#include "graze/objects.hpp"
#include "graze/queries.hpp"
#include "graze/result.hpp"
#include "graze/swarms.hpp"

namespace graze {

namespace detail {
struct Engine;
struct SavedState;
}  // namespace detail

/// A world's state at one moment. It lives in memory, and can be restored any number of times. A world's snapshots
/// share all in which they agree, so saving and restoring cost what has changed.
class Snapshot {
public:
    /// The size of the saved state; 0 before a save. It counts what other snapshots share, and not the shapes.
    [[nodiscard]] std::size_t bytes() const;

private:
    friend class World;
    std::shared_ptr<detail::SavedState> state_;
};

enum class Restore : std::uint8_t {
    /// Also undoes every creation, destruction and edit, so that later calls give the same ids again.
    everything,
    /// Poses, velocities, forces, sleep, contacts and overlaps. Objects and joints made since stay as they are, those
    /// destroyed since stay destroyed, and all keep their present shapes, filters and settings. Each swarm gets just
    /// the members that it had, which for one made since is none.
    motion,
};

/// Translates user data on its way into or out of bytes, as a pointer means nothing in another process. An empty
/// function leaves it as it is.
struct UserDataMap {
    std::function<std::uint64_t(std::uint64_t)> objects = {};  ///< Also asked about objects that have just gone.
    std::function<std::uint64_t(std::uint64_t)> members = {};  ///< Of crowds and bullets.
};

/// Bodies, areas and joints, and all that touches among them. Units are pixels, seconds and radians; Y points down.
///
/// Failure: a call given a stale id, the wrong kind of object, a bad index or a value that is not finite returns an
/// error and changes nothing.
///
/// Threads: const calls are safe together on any threads. Any other call needs the world to itself.
///
/// Determinism: the same calls in the same order give the same bits, the order of events and results included, on
/// every platform and with any `Hardware`. Const calls have no effect on that. It needs the default rounding and
/// no flush-to-zero on each thread, `-ffp-contract=off` (which the CMake target sets), and no step past a limit on
/// pairs.
class World {
public:
    /// Starts with the default `WorldSettings`.
    explicit World(const Hardware& hardware = {});
    /// A world that has been moved from may only be assigned to or destroyed.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    [[nodiscard]] WorldSettings settings() const;
    Status set_settings(const WorldSettings& settings);

    // ---- Bodies and areas alike. Queries see each change at once; events follow in the next step.

    Result<ObjectId> create_body(const BodyDef& def);
    Result<ObjectId> create_area(const AreaDef& def);
    /// Its joints go with it, and what it held up wakes. Areas that it was in get exits; an area itself gets none.
    Status destroy(ObjectId object);
    /// Destroys the object here, with its joints and exceptions, and makes its like in `other`. Returns the id there.
    Result<ObjectId> move_to(World& other, ObjectId object);
    [[nodiscard]] bool exists(ObjectId object) const;
    Result<std::uint64_t> user_data(ObjectId object) const;
    Status set_user_data(ObjectId object, std::uint64_t user_data);
    Result<bool> is_area(ObjectId object) const;
    /// Each replaces `ids` with all that the world has, sorted.
    void list_objects(std::vector<ObjectId>& ids) const;
    void list_joints(std::vector<JointId>& ids) const;
    void list_swarms(std::vector<SwarmId>& ids) const;

    /// A disabled object keeps its id and all its values, but is otherwise as if destroyed. If it sleeps, no push wakes
    /// it.
    Status set_enabled(ObjectId object, bool enabled);
    Result<bool> is_enabled(ObjectId object) const;

    Status set_filter(ObjectId object, Filter filter);
    Result<Filter> filter(ObjectId object) const;

    /// A kinematic body gets there in the next step, unless it is disabled or has not been placed or stepped since it
    /// became kinematic. All else moves at once. A rigid body drops scale and skew, and keeps its velocity.
    Status set_transform(ObjectId object, const Transform& transform);
    Result<Transform> transform(ObjectId object) const;
    /// Where the object will be placed: its `transform`, or the one that a kinematic body has yet to reach.
    Result<Transform> target_transform(ObjectId object) const;
    /// As `set_transform` with a new origin for each object, but faster; fastest with ids in rising order.
    Status set_positions(std::span<const ObjectId> objects, std::span<const Vec2> positions);
    /// Around the enabled shapes; a point at the origin if there are none. A world boundary reaches to 1e18.
    Result<Bounds> bounds(ObjectId object) const;

    /// Returns the new shape's index, which is the last.
    Result<std::uint32_t> add_shape(ObjectId object, const ShapeInstance& instance);
    /// A shape that was made anew from the same numbers disturbs nothing.
    Status set_shape(ObjectId object, std::uint32_t index, const ShapeInstance& instance);
    /// As `set_shape` with a new transform and all else as it is, but faster.
    Status set_shape_transform(ObjectId object, std::uint32_t index, const Transform& transform);
    /// Later indices shift down.
    Status remove_shape(ObjectId object, std::uint32_t index);
    Result<ShapeInstance> shape(ObjectId object, std::uint32_t index) const;
    Result<std::uint32_t> shape_count(ObjectId object) const;

    // ---- Areas

    Status set_area_settings(ObjectId area, const AreaSettings& settings);
    Result<AreaSettings> area_settings(ObjectId area) const;

    // ---- Bodies. Pushing a rigid body, or changing what it can touch, wakes it. Only speed keeps it awake.

    /// Turning fixed or kinematic clears the velocity, and turning rigid_linear the spin.
    Status set_body_settings(ObjectId body, const BodySettings& settings);
    Result<BodySettings> body_settings(ObjectId body) const;
    Result<MassProperties> mass_properties(ObjectId body) const;
    Result<Environment> environment(ObjectId body) const;

    /// A fixed or kinematic body is not moved by this, but its surface carries others, as a conveyor does.
    Status set_velocity(ObjectId body, const Velocity& velocity);
    /// For a kinematic body: what was set, and the speed of its move in the last step.
    Result<Velocity> velocity(ObjectId body) const;
    /// The velocity of the point at `offset` from the body's origin, along the world's axes.
    Result<Vec2> velocity_at(ObjectId body, Vec2 offset) const;

    /// The push that `linear` gives when it acts at `offset` from the body's origin, along the world's axes.
    Result<Push> push_at(ObjectId body, Vec2 linear, Vec2 offset) const;
    /// Changes the velocity at once.
    Status apply_impulse(ObjectId body, const Push& impulse);
    /// Adds to the force of the next step.
    Status apply_force(ObjectId body, const Push& force);
    /// Acts in every step.
    Status set_constant_force(ObjectId body, const Push& force);
    Result<Push> constant_force(ObjectId body) const;

    /// Sleep clears the velocity and holds the body, even in mid-air. Only rigid bodies sleep.
    Status set_sleeping(ObjectId body, bool sleeping);
    /// Puts the body to sleep, but leaves it its velocity for when it wakes.
    Status suspend(ObjectId body);
    Result<bool> is_sleeping(ObjectId body) const;

    /// Adds or removes `body`'s entry for `other`. While either has one, they pass through each other unreported.
    Status set_exception(ObjectId body, ObjectId other, bool excepted);

    /// The deepest points of the last step in which the body was simulated, up to `BodySettings::max_contacts`. A hit
    /// counts as deep as it would have gone.
    Result<std::uint32_t> contact_count(ObjectId body) const;
    Result<ContactPoint> contact(ObjectId body, std::uint32_t index) const;

    // ---- Joints. Each change wakes both bodies. A joint rests while one of them is disabled.

    Result<JointId> create_joint(const JointDef& def);
    /// Fails if the kind or a body differs from the joint's own.
    Status set_joint(JointId joint, const JointDef& def);
    Result<JointDef> joint(JointId joint) const;
    Status destroy_joint(JointId joint);
    /// A disabled joint holds nothing, and its bodies collide again. Any restore puts this back.
    Status set_joint_enabled(JointId joint, bool enabled);
    Result<JointStatus> joint_status(JointId joint) const;

    // ---- Crowds and bullets. Calls skip the ids of members that are gone, and searches see each change at once.

    Result<SwarmId> create_crowd(const CrowdSettings& settings);
    Result<SwarmId> create_bullets(const BulletSettings& settings);
    Status destroy_swarm(SwarmId swarm);
    /// A disabled swarm keeps its members and can be searched, but it does not move and nothing meets it.
    Status set_swarm_enabled(SwarmId swarm, bool enabled);
    Status set_crowd_settings(SwarmId crowd, const CrowdSettings& settings);
    Result<CrowdSettings> crowd_settings(SwarmId crowd) const;
    Status set_bullet_settings(SwarmId bullets, const BulletSettings& settings);
    Result<BulletSettings> bullet_settings(SwarmId bullets) const;

    /// These two return the first new id. The others follow it, one by one.
    Result<MemberId> spawn(SwarmId crowd, std::span<const Vec2> positions, std::uint64_t user_data = 0);
    Result<MemberId> fire(SwarmId bullets, std::span<const Vec2> positions, std::span<const Vec2> velocities,
                          std::uint64_t user_data = 0);
    Status remove_members(SwarmId swarm, std::span<const MemberId> ids);
    Status clear_members(SwarmId swarm);
    /// For walkers this is an order, which holds until the next.
    Status set_velocities(SwarmId swarm, std::span<const MemberId> ids, std::span<const Vec2> velocities);
    Status set_colors(SwarmId swarm, std::span<const MemberId> ids, const Tint& color);
    Status set_rows(SwarmId swarm, std::span<const MemberId> ids, std::uint32_t row);

    /// Each arrives when it reaches the point, or touches one of this call that has. It then stands.
    Status send(SwarmId crowd, std::span<const MemberId> ids, Vec2 point);
    /// One that stands makes way for those that walk.
    Status stop(SwarmId crowd, std::span<const MemberId> ids);
    /// Ends their orders, so that they chase the crowd's target again.
    Status chase(SwarmId crowd, std::span<const MemberId> ids);
    /// Adds a knock-back away from a point. It fades in half a second, over a quarter of `speed` in pixels.
    Status push(SwarmId crowd, std::span<const MemberId> ids, Vec2 from, float speed);

    Result<std::uint32_t> member_count(SwarmId swarm) const;
    /// Fails for a member that is gone.
    Result<MemberState> member(SwarmId swarm, MemberId id) const;
    /// These five replace what their vector held, and go by rising id. A search finds the members whose circles meet
    /// it.
    Status member_ids(SwarmId swarm, std::vector<MemberId>& ids) const;
    Status member_positions(SwarmId swarm, std::vector<Vec2>& positions) const;
    Status find_in_circle(SwarmId swarm, Vec2 center, float radius, std::vector<MemberId>& found) const;
    Status find_in_rect(SwarmId swarm, const Bounds& rect, std::vector<MemberId>& found) const;
    Status find_touching(SwarmId swarm, const TouchQuery& query, std::vector<MemberId>& found) const;
    /// For each point, the member whose centre is nearest, within `radius` and not hidden by a body of the mask
    /// `blockers`; or `no_member`. A tie goes to the lower id.
    Status find_nearest(SwarmId swarm, std::span<const Vec2> points, float radius, std::uint32_t blockers,
                        std::vector<MemberId>& nearest) const;
    /// Those whose centres are in `region`, back first. In a crowd, the front has the larger Y and then the lower id.
    /// Among bullets it has the higher id.
    Status members_to_draw(SwarmId swarm, const Bounds& region, std::vector<MemberState>& members) const;
    /// By `Picker`'s rule, front first. `outline` is a ring about each member's centre; an empty one is its circle.
    Status pick_members(SwarmId swarm, Vec2 point, std::span<const Vec2> outline, std::vector<MemberId>& found) const;
    Status pick_members_in(SwarmId swarm, const Bounds& rect, std::span<const Vec2> outline,
                           std::vector<MemberId>& found) const;

    /// Of the last step, by rising id. Valid until the next step or restore, or the swarm's end.
    [[nodiscard]] std::span<const MemberId> arrivals(SwarmId crowd) const;
    /// Likewise, with each bullet's in the order of its flight.
    [[nodiscard]] std::span<const BulletHit> bullet_hits(SwarmId bullets) const;

    // ---- The step

    /// Advances by `seconds`, which is at least 0. A steady step allocates nothing, as long as moving shapes have at
    /// most 64 vertices and fewer than 240 neighbours, and swarms neither grow nor seek new paths.
    ///
    /// Past `max_contact_pairs` or `max_overlap_pairs` it returns `limit_reached`. That one error does not undo the
    /// call: the step is taken, but shapes in the thick of the crowd gain no new pairs until there is room. Likewise
    /// past `max_path_cells` or `max_route_cells`, where members walk straight.
    Status step(float seconds);

    /// What changed between the last two steps, or in the last restore; changes that cancel are silent. Sorted by
    /// area, its enters before its exits. Valid until the next step, restore or `update_area_events`.
    [[nodiscard]] std::span<const AreaEvent> area_events() const;
    /// For a game that edits between a step and reading its events; call it before reading. It brings `area_events`
    /// up to date with objects that were destroyed or disabled since and are still gone, whose exits would otherwise
    /// come a step later, and drops the events of areas that have gone or have switched their monitoring.
    void update_area_events();
    /// The bodies of the last step, or the rigid and fixed ones that the last restore changed. Valid until the next of
    /// either.
    [[nodiscard]] std::span<const BodyEvent> body_events() const;
    /// For bodies that ask: the contacts that ended since the step before, and then those that began in the last.
    /// Falling asleep ends none. Valid until the next step or restore, which empties it.
    [[nodiscard]] std::span<const ContactEvent> contact_events() const;
    /// The joints that the last step disabled, sorted. Valid as long.
    [[nodiscard]] std::span<const JointId> broken_joints() const;

    /// Counted anew in each call, in time that grows with the awake bodies.
    [[nodiscard]] Statistics statistics() const;
    /// Replaces `points` with the places where awake bodies touch, for drawing.
    void contact_positions(std::vector<Vec2>& points) const;

    // ---- Queries. Each replaces what its vector held, and sorts by object, then shape.

    Status intersect_point(Vec2 point, const QueryFilter& filter, std::vector<ShapeRef>& found) const;
    /// The nearest hit. A miss is a success, whose `hit` is false.
    Result<RayHit> intersect_ray(const Ray& ray, const QueryFilter& filter = {}) const;
    /// The same, but empty for a miss, and for an error.
    [[nodiscard]] std::optional<RayHit> cast_ray(const Ray& ray, const QueryFilter& filter = {}) const;
    /// Where the ray first hits each shape, sorted by nearness.
    Status cast_ray_all(const Ray& ray, const QueryFilter& filter, std::vector<RayHit>& hits) const;
    /// The shapes whose bounds meet these.
    Status intersect_bounds(const Bounds& bounds, const QueryFilter& filter, std::vector<ShapeRef>& found) const;
    /// A hit for each ray, on several threads unless the filter has an `accept`. The spans must be equally long.
    Status intersect_rays(std::span<const Ray> rays, const QueryFilter& filter, std::span<RayHit> hits) const;
    /// Exact touches count.
    Status intersect_shape(const ShapeQuery& query, const QueryFilter& filter, std::vector<ShapeRef>& found) const;
    /// How far the shape gets. Shapes that it starts in are ignored.
    Result<CastResult> cast_shape(const ShapeQuery& query, const QueryFilter& filter = {}) const;
    /// The contacts of the shape, deepest first. A flat one gives its two ends.
    Status collide_shape(const ShapeQuery& query, const QueryFilter& filter, std::vector<PointPair>& points) const;
    /// The deepest contact of the shape.
    Result<RestInfo> rest_info(const ShapeQuery& query, const QueryFilter& filter = {}) const;
    /// What the area would detect now, monitoring or not, each object once. Events are unaffected.
    Status area_overlaps(ObjectId area, std::vector<ObjectId>& found) const;

    /// Places the body at `query.from`, pushes it out of the bodies that its mask meets, and sweeps it along the
    /// motion. Nothing in the world changes. See character.hpp for walking.
    Result<MotionResult> test_motion(ObjectId body, const MotionQuery& query) const;

    /// Why two objects do or do not collide, by the rules that the step uses. `b` is in `world_of_b`, if that is given.
    Result<Explanation> explain(ObjectId a, ObjectId b, const ExplanationNames& names = {},
                                const World* world_of_b = nullptr) const;

    // ---- Rollback

    /// Overwrites `snapshot`, and reuses its memory unless a copy shares it.
    void save(Snapshot& snapshot) const;
    /// Fails for an empty snapshot or another world's. `area_events` then holds the exits and enters that lead from
    /// the overlaps reported so far to the restored ones. They may name objects that no longer exist.
    Status restore(const Snapshot& snapshot, Restore what = Restore::everything);
    /// Of the simulated state, and not of shapes, filters or settings, which show only once they move something. It is
    /// free of addresses and user data, so peers in a network can compare it.
    [[nodiscard]] std::uint64_t hash() const;

    /// The whole state, with its shapes and settings. The bytes are the same on every platform, and later versions
    /// read them too.
    [[nodiscard]] std::vector<std::uint8_t> to_bytes(const UserDataMap& map = {}) const;
    /// Replaces all that the world holds, under the writer's ids, and then goes on bit for bit with the writer. Events
    /// are as after `restore`. The bytes may come from a stranger: what is damaged or makes no sense is refused.
    Status from_bytes(std::span<const std::uint8_t> bytes, const UserDataMap& map = {});

private:
    friend struct detail::Engine;
    std::unique_ptr<detail::Engine> core_;
};

}  // namespace graze
