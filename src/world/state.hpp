#pragma once

/// Everything that affects the next step, in flat arrays linked by index. A snapshot is a copy of it.

#include <array>
#include <vector>

#include "base/flag_set.hpp"
#include "base/list_pool.hpp"
#include "collide/tolerances.hpp"
#include "graze/events.hpp"
#include "graze/objects.hpp"
#include "solver/contact.hpp"
#include "solver/joint.hpp"
#include "world/forms.hpp"

namespace graze {

/// A body or an area.
struct alignas(64) Object {
    Transform transform;
    Vec2 rotation{1, 0};  ///< The rigid part of the transform. The rest is baked into its colliders' forms.
    List colliders;       ///< By shape index.
    Filter filter;
    std::uint64_t user_data = 0;
    std::uint32_t body = no_index;  ///< `no_index` for an area.
    bool enabled = true;
    bool monitors_bodies : 1 = false;
    bool monitors_areas : 1 = false;
    bool monitorable = false;
    bool has_field = false;  ///< An area that changes gravity or damping.

    [[nodiscard]] bool is_area() const { return body == no_index; }
    [[nodiscard]] Pose pose() const { return {transform.origin, rotation}; }
    [[nodiscard]] bool monitors(bool areas) const { return areas ? monitors_areas : monitors_bodies; }
};

/// What few steps need of an object.
struct ObjectDetail {
    Vec2 stretch_x{1, 0};
    Vec2 stretch_y{0, 1};
    Vec2 swept_from;                     ///< A continuous area's origin at the last step.
    std::uint32_t overrides = no_index;  ///< `no_index` for the defaults.
    /// For bodies, then areas: raised when the area forgets its visitors, which voids the events that were waiting.
    std::array<std::uint16_t, 2> epochs{};
    bool continuous = false;
    bool has_swept_from = false;
    bool lost_shape = false;  ///< Listed in `State::lost_shapes`.

    [[nodiscard]] Transform stretch() const { return {stretch_x, stretch_y, {}}; }
};

/// One shape index of one object.
struct alignas(64) Collider {
    Vec2 center;  ///< With the radii, as in `Geometry`, but in the world.
    float inner_radius = 0;
    float outer_radius = 0;
    std::uint64_t is = 0;  ///< As in `Traits`.
    std::uint64_t seeks = 0;
    std::uint32_t object = no_index;
    std::uint32_t form = no_index;
    List partners;  ///< For an area the colliders that it overlaps, sorted; for a body its contacts.
    List watchers;  ///< The colliders of areas that overlap this one, sorted.
    std::uint32_t shape_index = 0;
    bool live = false;  ///< It has geometry, it and its object are enabled, and so it is in the index.
    bool is_area = false;
    bool continuous = false;
    bool one_way = false;
};

struct ColliderDetail {
    Transform transform;
    float one_way_margin = 0;
    bool disabled = false;
};

/// A body's part beside the solver's rows. The first two cache lines are what each step reads.
struct alignas(64) Body {
    std::uint32_t object = no_index;  ///< `no_index` in a free slot.
    std::uint32_t colours = 0;        ///< A bit for the colour of each of its contacts.
    float still_time = 0;
    /// How far it can move before a collider leaves its bounds; negative if the bounds need a look in any case.
    float room = -1;
    float thickness = 0;  ///< The least inner radius of its colliders.
    bool sleeping = false;
    bool has_target = false;
    bool placed = false;  ///< Placed or stepped since it became kinematic, so that a new transform waits for a step.
    Push force;
    Push constant_force;
    Environment environment;
    BodySettings settings;

    Transform target;
    Velocity surface;                       ///< The velocity that a fixed or kinematic body was given.
    std::uint32_t entered_at = 0;           ///< The step count when it was last enabled.
    std::uint32_t disturbed_at = no_index;  ///< The step count when it last jumped, or changed shape or filter.
    List joints;
    List exceptions;  ///< Sorted entries of twice the other body's index, plus one if the entry is this body's own.
    List reports;

    [[nodiscard]] bool is_rigid() const { return settings.mode >= BodyMode::rigid; }
    [[nodiscard]] bool is_kinematic() const { return settings.mode == BodyMode::kinematic; }
    [[nodiscard]] bool is_fixed() const { return settings.mode == BodyMode::fixed; }
    [[nodiscard]] bool lists_contacts() const { return settings.max_contacts > 0 && !is_fixed(); }
    /// Whether it pairs with bodies that are not rigid.
    [[nodiscard]] bool seeks_all() const { return is_rigid() || lists_contacts(); }
};

/// An area event that has yet to be netted against others and published.
struct Transition {
    AreaEvent event;
    std::uint16_t epoch = 0;
    float order = 0;  ///< How far along its sweep a continuous area met the visitor.
};

/// Stands for the world in joints with one body.
inline constexpr std::uint32_t ground_body = 0;

struct State {
    WorldSettings settings;
    std::uint32_t steps = 0;
    float last_seconds = 0;
    float spring_seconds = 0;  ///< As in `StepParameters`.
    /// Differs between two states unless they have the same objects, shapes, joints and settings.
    std::uint64_t edit_stamp = 0;
    Forms forms;
    ListPool lists;

    Slots object_slots;
    std::vector<std::uint32_t> generations;  ///< Odd while the slot is in use.
    Array<Object> objects;
    std::vector<ObjectDetail> object_details;
    std::uint32_t field_count = 0;
    Slots override_slots;
    std::vector<AreaOverrides> overrides;

    Slots collider_slots;
    Array<Collider> colliders;
    std::vector<ColliderDetail> collider_details;
    Array<Bounds> bounds;  ///< Tight for areas and fixed bodies, padded for those that move.
    FlagSet unsampled;     ///< Colliders whose overlaps with areas may have changed.
    FlagSet unpaired;      ///< Colliders that may have come near other bodies.
    FlagSet watching;      ///< Live colliders of areas that seek something.
    std::uint32_t watching_count = 0;
    std::uint32_t overlap_count = 0;
    /// Swept areas that lost a shape since the last step. One may get another before the next, and sweep on.
    std::vector<std::uint32_t> lost_shapes;
    std::vector<Transition> departures;  ///< Exits of what was destroyed or disabled since the last step.

    Slots body_slots;
    Array<Body> bodies;
    std::vector<Pose> centers;
    std::vector<Motion> velocities;
    std::vector<Inertia> inertias;
    std::vector<float> reaches;  ///< From the centre of mass to the furthest point.
    FlagSet active_bodies;       ///< Awake rigid bodies, and kinematic ones with something to do.
    FlagSet listing_bodies;      ///< Those that list contacts.
    Slots report_slots;
    std::vector<ContactPoint> reports;

    Slots contact_slots;
    Array<Contact> contacts;
    /// The two colliders of each contact, combined by exclusive or: a search for new pairs reads only these.
    std::vector<std::uint32_t> contact_ends;
    FlagSet active_contacts;  ///< Includes all that have an active body.

    Slots joint_slots;
    std::vector<std::uint32_t> joint_generations;
    Array<Joint> joints;

    [[nodiscard]] Tolerances tolerances() const { return {settings.pixel_size}; }
    [[nodiscard]] bool has_object(std::uint32_t index) const {
        return index < generations.size() && generations[index] % 2 == 1;
    }
    [[nodiscard]] bool has(ObjectId id) const { return has_object(id.index) && generations[id.index] == id.generation; }
    [[nodiscard]] bool has(JointId id) const {
        return id.index < joint_generations.size() && joint_generations[id.index] == id.generation &&
               id.generation % 2 == 1;
    }
    [[nodiscard]] ObjectId id_of(std::uint32_t object) const { return {object, generations[object]}; }
    [[nodiscard]] ShapeRef shape_ref(std::uint32_t collider) const {
        const std::uint32_t object = colliders[collider].object;
        return {id_of(object), objects[object].user_data, colliders[collider].shape_index};
    }
    [[nodiscard]] const Object& owner(std::uint32_t collider) const { return objects[colliders[collider].object]; }
    [[nodiscard]] const Geometry& geometry(std::uint32_t collider) const { return forms[colliders[collider].form]; }

    /// Calls `visit(index)` for each live collider of the object. It must not resize any list.
    template <class Visit>
    void for_each_live(const Object& object, const Visit& visit) const {
        for (const std::uint32_t collider : lists[object.colliders]) {
            if (colliders[collider].live) {
                visit(collider);
            }
        }
    }
    /// Calls `visit(geometry, index)` for each collider that is live, or would be if the object were enabled.
    template <class Visit>
    void for_each_solid(const Object& object, const Visit& visit) const {
        for (const std::uint32_t collider : lists[object.colliders]) {
            const Geometry* shape = forms.find(colliders[collider].form);
            if (shape != nullptr && !collider_details[collider].disabled) {
                visit(*shape, collider);
            }
        }
    }
    /// Calls `visit(index)` for each contact of the body. It must not resize any list.
    template <class Visit>
    void for_each_contact(std::uint32_t body, const Visit& visit) const {
        for (const std::uint32_t collider : lists[objects[bodies[body].object].colliders]) {
            for (const std::uint32_t contact : lists[colliders[collider].partners]) {
                visit(contact);
            }
        }
    }
};

/// Makes an unused generation number the current one, and returns it.
inline std::uint32_t next_generation(std::vector<std::uint32_t>& generations, std::uint32_t index) {
    if (index >= generations.size()) {
        generations.resize(index + 1);
    }
    return ++generations[index];
}

}  // namespace graze
