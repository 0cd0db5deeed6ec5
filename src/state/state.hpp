#pragma once

/// Everything that affects the next step, in flat arrays linked by index. Whoever writes to a record notes that,
/// as a snapshot copies only what has changed.

#include <array>
#include <vector>

#include "base/flag_set.hpp"
#include "base/list_pool.hpp"
#include "base/slots.hpp"
#include "collide/tolerances.hpp"
#include "graze/events.hpp"
#include "graze/objects.hpp"
#include "solver/contact.hpp"
#include "solver/joint.hpp"
#include "state/forms.hpp"
#include "state/swarm.hpp"

namespace graze {

enum class Monitored : std::uint8_t { nothing = 0, bodies = 1, areas = 2, both = bodies | areas };

constexpr ObjectIndex index_of(ObjectId id) {
    return ObjectIndex{id.index};
}
constexpr JointIndex index_of(JointId id) {
    return JointIndex{id.index};
}

/// A body or an area.
struct alignas(64) Object {
    Transform transform;
    Vec2 rotation{1, 0};            ///< The rigid part of the transform. The rest is baked into its colliders' forms.
    List<ColliderIndex> colliders;  ///< By shape index.
    Filter filter;
    std::uint64_t user_data = 0;
    BodyIndex body = BodyIndex::none;  ///< None for an area.
    bool enabled = true;
    Monitored monitored = Monitored::nothing;
    bool monitorable = false;
    bool has_field = false;  ///< An area that changes gravity or damping.

    [[nodiscard]] bool is_area() const { return body == BodyIndex::none; }
    [[nodiscard]] Pose pose() const { return {transform.origin, rotation}; }
    [[nodiscard]] bool monitors(bool areas) const {
        return monitored == Monitored::both || monitored == (areas ? Monitored::areas : Monitored::bodies);
    }
};
static_assert(sizeof(Object) == 64, "Rays prefetch an object as one cache line.");

/// What few steps need of an object.
struct ObjectDetail {
    Vec2 stretch_x{1, 0};
    Vec2 stretch_y{0, 1};
    Vec2 swept_from;                                ///< A continuous area's origin at the last step.
    OverrideIndex overrides = OverrideIndex::none;  ///< None for the defaults.
    /// For bodies, then areas: raised when the area forgets its visitors, which voids the events that were waiting.
    std::array<std::uint16_t, 2> epochs{};
    bool continuous = false;
    bool has_swept_from = false;
    bool lost_shape = false;  ///< Listed in `State::lost_shapes`.
    /// The user data that it came with, which tells it from another that had its id before a restore.
    std::uint64_t first_user_data = 0;

    [[nodiscard]] Transform stretch() const { return {stretch_x, stretch_y, {}}; }
};

/// In a longer list of overlaps, an entry that has ended stays until the list is tidied, with `struck_bit` set.
inline constexpr std::uint32_t longest_shifted_list = 256;
inline constexpr std::uint32_t struck_bit = 1U << 31;

constexpr bool is_struck(ColliderIndex entry) {
    return (number_of(entry) & struck_bit) != 0;
}

constexpr ColliderIndex unstruck(ColliderIndex entry) {
    return ColliderIndex{number_of(entry) & ~struck_bit};
}

/// One shape of one object.
struct alignas(64) Collider {
    Vec2 center;  ///< With the radii, as in `Geometry`, but in the world.
    float inner_radius = 0;
    float outer_radius = 0;
    std::uint64_t is = 0;  ///< As in `Traits`.
    std::uint64_t seeks = 0;
    ObjectIndex object = ObjectIndex::none;
    FormIndex form = FormIndex::none;
    List<ColliderIndex> visitors;  ///< For an area: the colliders that it overlaps, sorted.
    List<ColliderIndex> watchers;  ///< The colliders of areas that overlap this one, sorted.
    std::uint32_t shape_index = 0;
    bool live = false;  ///< It has geometry, it and its object are enabled, and so it is in the index.
    bool is_area = false;
    bool continuous = false;
    bool one_way = false;
};

struct ColliderDetail {
    Transform transform;
    /// Where the geometry is in the frame of its object's pose: the rigid part of the object's stretch times
    /// `transform`.
    Pose offset;
    float one_way_margin = 0;
    bool disabled = false;
    Vec2 one_way_direction{0, 1};  ///< As it was given.
    Vec2 down{0, 1};               ///< For a one-way shape, the same as a unit vector in the frame of its geometry.
    std::optional<Filter> filter;
    std::optional<Material> material;
};

/// What a body's shapes decide of its mass properties, in the body's coordinates.
struct MassLayout {
    Vec2 center;
    double spread = 0;  ///< The inertia of each unit of mass.
};

/// A body's part beside the solver's rows. The first two cache lines are what each step reads.
struct alignas(64) Body {
    ObjectIndex object = ObjectIndex::none;  ///< None in a free slot.
    std::uint32_t colours = 0;               ///< A bit for the colour of each of its contacts.
    float still_time = 0;
    float thickness = 0;  ///< The least half width of its colliders.
    float swing = 0;      ///< How far a turn of one radian can move its outline.
    bool sleeping = false;
    bool has_target = false;
    bool placed = false;  ///< Placed or stepped since it became kinematic, so that a new transform waits for a step.
    Push force;
    Push constant_force;
    Environment environment;
    BodySettings settings;

    Transform target;
    MassLayout layout;                      ///< Unless it is fixed, or among `State::unweighed`.
    Velocity surface;                       ///< The velocity that a fixed or kinematic body was given.
    std::uint32_t entered_at = 0;           ///< The step count when it was last enabled.
    std::uint32_t disturbed_at = no_index;  ///< The step count when it last jumped, or changed shape or filter.
    List<JointIndex> joints;
    List<BodyIndex> exceptions;   ///< Its own entries, sorted.
    List<BodyIndex> excepted_by;  ///< The bodies that have an entry for it, sorted.
    List<ReportIndex> reports;
    /// The areas with a field that it entered last, the latest first. They decide between equal priorities.
    std::array<ObjectIndex, 4> latest_fields{ObjectIndex::none, ObjectIndex::none, ObjectIndex::none,
                                             ObjectIndex::none};

    [[nodiscard]] bool is_rigid() const { return settings.mode >= BodyMode::rigid; }
    [[nodiscard]] bool is_kinematic() const { return settings.mode == BodyMode::kinematic; }
    [[nodiscard]] bool is_fixed() const { return settings.mode == BodyMode::fixed; }
    [[nodiscard]] bool lists_contacts() const { return settings.max_contacts > 0 && !is_fixed(); }
    /// Whether it pairs with bodies that are not rigid.
    [[nodiscard]] bool seeks_all() const { return is_rigid() || lists_contacts(); }
};

/// A contact's two colliders and two bodies, each pair combined by exclusive or. Those who pass over most contacts of
/// a body read only these, which lie densely.
struct ContactEnds {
    std::uint32_t colliders = 0;
    std::uint32_t bodies = 0;

    static ContactEnds of(const Contact& it) {
        return {number_of(it.collider_a) ^ number_of(it.collider_b), number_of(it.body_a) ^ number_of(it.body_b)};
    }
    [[nodiscard]] ColliderIndex other_than(ColliderIndex own) const {
        return ColliderIndex{colliders ^ number_of(own)};
    }
    [[nodiscard]] BodyIndex other_than(BodyIndex own) const { return BodyIndex{bodies ^ number_of(own)}; }
    friend bool operator==(ContactEnds, ContactEnds) = default;
};

/// An area event that has yet to be netted against others and published.
struct Transition {
    AreaEvent event;
    std::uint16_t epoch = 0;
    float order = 0;  ///< How far along its sweep a continuous area met the visitor.
};

/// The end of a contact that has yet to be published.
struct Parting {
    ShapeRef a;
    ShapeRef b;
};

struct Changes {
    ChangedPages<4> objects;
    ChangedPages<4> bodies;
    ChangedPages<4> colliders;
    ChangedPages<8> contacts;
    ChangedPages<4> joints;
    ChangedPages<8> overrides;
};

/// Each field is listed in fields.hpp, and each link is checked in validate.cpp.
struct State {
    WorldSettings settings;
    std::uint32_t steps = 0;
    float last_seconds = 0;
    float spring_seconds = 0;  ///< As in `StepParameters`.
    /// Differs between two states unless they have the same objects, shapes, joints and settings.
    std::uint64_t edit_stamp = 0;
    Forms forms;
    ListPools<ColliderIndex, ContactIndex, BodyIndex, JointIndex, ReportIndex> lists;

    Slots<ObjectIndex> object_slots;
    ArrayBy<ObjectIndex, std::uint32_t> generations;  ///< Odd while the slot is in use.
    ArrayBy<ObjectIndex, Object> objects;
    ArrayBy<ObjectIndex, ObjectDetail> object_details;
    std::uint32_t field_count = 0;
    Slots<OverrideIndex> override_slots;
    ArrayBy<OverrideIndex, AreaOverrides> overrides;

    Slots<ColliderIndex> collider_slots;
    ArrayBy<ColliderIndex, Collider> colliders;
    ArrayBy<ColliderIndex, ColliderDetail> collider_details;
    ArrayBy<ColliderIndex, List<ContactIndex>> collider_contacts;
    ArrayBy<ColliderIndex, Bounds> bounds;  ///< Tight for areas and fixed bodies, padded for those that move.
    FlagSet<ColliderIndex> unsampled;       ///< Colliders whose overlaps with areas may have changed.
    FlagSet<ColliderIndex> unpaired;        ///< Colliders that may have come near other bodies.
    FlagSet<ColliderIndex> watching;        ///< Live colliders of areas that seek something.
    FlagSet<ColliderIndex> offset_shapes;   ///< Those whose `ColliderDetail::offset` is not the identity.
    FlagSet<ColliderIndex> own_filters;     ///< Those that have a `ColliderDetail::filter`.
    FlagSet<ColliderIndex> untidy;          ///< Those whose lists of overlaps may have struck entries.
    std::uint32_t watching_count = 0;
    std::uint32_t overlap_count = 0;
    /// Swept areas that lost a shape since the last step. One may get another before the next, and sweep on.
    std::vector<ObjectIndex> lost_shapes;
    std::vector<Transition> departures;  ///< Exits of what was destroyed or disabled since the last step.

    Slots<BodyIndex> body_slots;
    ArrayBy<BodyIndex, Body> bodies;
    ArrayBy<BodyIndex, Pose> centers;
    ArrayBy<BodyIndex, Motion> velocities;
    ArrayBy<BodyIndex, Inertia> inertias;
    ArrayBy<BodyIndex, float> reaches;  ///< From the centre of mass to the furthest point.
    FlagSet<BodyIndex> active_bodies;   ///< Awake rigid bodies, and kinematic ones with something to do.
    FlagSet<BodyIndex> listing_bodies;  ///< Those that list contacts.
    FlagSet<BodyIndex> unweighed;       ///< Those whose mass properties have yet to follow an edit of their shapes.
    Slots<ReportIndex> report_slots;
    ArrayBy<ReportIndex, ContactPoint> reports;

    Slots<ContactIndex> contact_slots;
    ArrayBy<ContactIndex, Contact> contacts;
    ArrayBy<ContactIndex, ContactEnds> contact_ends;
    FlagSet<ContactIndex> active_contacts;  ///< Includes all that have an active body.
    FlagSet<ContactIndex> announced;        ///< Those that have begun, as far as events go.
    std::vector<Parting> partings;

    Slots<JointIndex> joint_slots;
    ArrayBy<JointIndex, std::uint32_t> joint_generations;
    ArrayBy<JointIndex, Joint> joints;

    Swarms swarms;  ///< Their edits leave `edit_stamp` as it is.

    Changes changes;

    /// Each covers all arrays of that index. Threads may note at once.
    void note_change(ObjectIndex object) { changes.objects.note(number_of(object)); }
    void note_change(ColliderIndex collider) { changes.colliders.note(number_of(collider)); }
    void note_change(ContactIndex contact) { changes.contacts.note(number_of(contact)); }
    void note_change(JointIndex joint) { changes.joints.note(number_of(joint)); }
    /// Notes its object too, with which a body is hashed.
    void note_change(BodyIndex body) {
        if (changes.bodies.watches(number_of(body))) {
            changes.bodies.note(number_of(body));
            note_change(bodies[body].object);
        }
    }
    /// Whether notes count, which they do from the first save on.
    [[nodiscard]] bool is_watched() const { return changes.bodies.watches(0); }

    /// Makes room in each set for all rows.
    void cover_sets() {
        for (FlagSet<ColliderIndex>* set : {&unsampled, &unpaired, &watching, &offset_shapes, &own_filters, &untidy}) {
            set->cover(colliders.size());
        }
        for (FlagSet<BodyIndex>* set : {&active_bodies, &listing_bodies, &unweighed}) {
            set->cover(bodies.size());
        }
        active_contacts.cover(contacts.size());
        announced.cover(contacts.size());
    }

    [[nodiscard]] Tolerances tolerances() const { return {settings.pixel_size}; }
    [[nodiscard]] bool has_object(ObjectIndex index) const {
        return generations.covers(index) && generations[index] % 2 == 1;
    }
    [[nodiscard]] bool has(ObjectId id) const {
        return has_object(index_of(id)) && generations[index_of(id)] == id.generation;
    }
    [[nodiscard]] bool has(JointId id) const {
        return joint_generations.covers(index_of(id)) && joint_generations[index_of(id)] == id.generation &&
               id.generation % 2 == 1;
    }
    [[nodiscard]] ObjectId id_of(ObjectIndex object) const { return {number_of(object), generations[object]}; }
    [[nodiscard]] ShapeRef shape_ref(ColliderIndex collider) const {
        const ObjectIndex object = colliders[collider].object;
        return {id_of(object), objects[object].user_data, colliders[collider].shape_index};
    }
    [[nodiscard]] bool is_still(const Motion& velocity) const {
        return length_squared(velocity.linear) < settings.sleep_linear_speed * settings.sleep_linear_speed &&
               std::abs(velocity.angular) < settings.sleep_angular_speed;
    }
    /// Whether it is rigid and being simulated.
    [[nodiscard]] bool is_awake(BodyIndex body) const {
        return active_bodies.has(body) && inertias[body].inverse_mass > 0;
    }
    [[nodiscard]] const Object& owner(ColliderIndex collider) const { return objects[colliders[collider].object]; }
    [[nodiscard]] const Geometry& geometry(ColliderIndex collider) const { return forms[colliders[collider].form]; }

    [[nodiscard]] Filter filter_of(ColliderIndex collider, const Object& its_owner) const {
        return own_filters.has(collider) ? collider_details[collider].filter.value_or(Filter{}) : its_owner.filter;
    }
    [[nodiscard]] Filter filter_of(ColliderIndex collider) const { return filter_of(collider, owner(collider)); }

    [[nodiscard]] Pose offset_of(ColliderIndex collider) const {
        return offset_shapes.has(collider) ? collider_details[collider].offset : Pose{};
    }
    /// The tight bounds of the collider when its object is at `pose`.
    [[nodiscard]] Bounds bounds_of(ColliderIndex collider, const Pose& pose) const {
        return bounds_at(geometry(collider), geometry_at(collider, pose));
    }
    /// Where the collider's geometry is when its object is at `pose`.
    [[nodiscard]] Pose geometry_at(ColliderIndex collider, const Pose& pose) const {
        return offset_shapes.has(collider) ? pose * collider_details[collider].offset : pose;
    }
    /// `pose`, which is given in the frame of the collider's object, in that of its geometry.
    [[nodiscard]] Pose seen_by(ColliderIndex collider, const Pose& pose) const {
        return offset_shapes.has(collider) ? relative(collider_details[collider].offset, pose) : pose;
    }
    /// The geometry of `other` in the frame of the geometry of `collider`, with their objects `apart`.
    [[nodiscard]] Pose between(ColliderIndex collider, ColliderIndex other, const Pose& apart) const {
        return seen_by(collider, geometry_at(other, apart));
    }

    /// The place that `other` has or would have in a collider's `visitors` or `watchers`, struck or not.
    [[nodiscard]] std::size_t place_of_overlap(const List<ColliderIndex>& list, ColliderIndex other) const {
        const std::span<const ColliderIndex> entries = lists[list];
        return static_cast<std::size_t>(std::ranges::lower_bound(entries, other, {}, unstruck) - entries.begin());
    }
    [[nodiscard]] bool lists_overlap(const List<ColliderIndex>& list, ColliderIndex other) const {
        const std::size_t place = place_of_overlap(list, other);
        return place < list.size && lists[list][place] == other;
    }

    /// Calls `visit(index)` for each of a collider's `visitors` or `watchers` that is not struck.
    template <class Visit>
    void for_each_overlap(const List<ColliderIndex>& list, const Visit& visit) const {
        for (const ColliderIndex other : lists[list]) {
            if (!is_struck(other)) {
                visit(other);
            }
        }
    }

    /// Calls `visit(index)` for each live collider of the object. It must not resize any list.
    template <class Visit>
    void for_each_live(const Object& object, const Visit& visit) const {
        for (const ColliderIndex collider : lists[object.colliders]) {
            if (colliders[collider].live) {
                visit(collider);
            }
        }
    }
    /// Calls `visit(geometry, index)` for each collider that is live, or would be if the object were enabled.
    template <class Visit>
    void for_each_solid(const Object& object, const Visit& visit) const {
        for (const ColliderIndex collider : lists[object.colliders]) {
            const Geometry* shape = forms.find(colliders[collider].form);
            if (shape != nullptr && !collider_details[collider].disabled) {
                visit(*shape, collider);
            }
        }
    }
    /// Calls `visit(index)` for the other body of each of the body's enabled joints.
    template <class Visit>
    void for_each_jointed(BodyIndex body, const Visit& visit) const {
        for (const JointIndex joint : lists[bodies[body].joints]) {
            if (joints[joint].enabled) {
                visit(joints[joint].other_than(body));
            }
        }
    }
    /// Calls `visit(index)` for each contact of the body. It must not resize any list.
    template <class Visit>
    void for_each_contact(BodyIndex body, const Visit& visit) const {
        for (const ColliderIndex collider : lists[objects[bodies[body].object].colliders]) {
            for (const ContactIndex contact : lists[collider_contacts[collider]]) {
                visit(contact);
            }
        }
    }
};

}  // namespace graze
