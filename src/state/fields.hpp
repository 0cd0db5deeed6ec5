#pragma once

/// The one list of the state's fields. Its size, its fingerprint and the copy of a body's motion follow from here.
/// A field that is added to a record and not to its list does not compile.

#include <concepts>
#include <tuple>
#include <type_traits>

#include "base/members.hpp"
#include "state/state.hpp"

namespace graze {

/// References to all fields of a record, by their role.
template <class Motion, class Settings, class Derived>
struct Fields {
    Motion motion;      ///< What steps change.
    Settings settings;  ///< What only edits change.
    Derived derived;    ///< Links and caches, which follow from the other two.
};

template <class Record, class... Motion, class... Settings, class... Derived>
auto all_fields(Record& /*record*/, std::tuple<Motion...> motion, std::tuple<Settings...> settings,
                std::tuple<Derived...> derived) {
    static_assert(sizeof...(Motion) + sizeof...(Settings) + sizeof...(Derived) == member_count<Record>,
                  "Name each field of the record once, in state/fields.hpp.");
    return Fields<decltype(motion), decltype(settings), decltype(derived)>{motion, settings, derived};
}

template <class Self, class Record>
concept RecordOf = std::same_as<std::remove_const_t<Self>, Record>;

namespace roles {

auto motion(auto&... fields) {
    return std::tie(fields...);
}
auto settings(auto&... fields) {
    return std::tie(fields...);
}
auto derived(auto&... fields) {
    return std::tie(fields...);
}

auto fields_of(RecordOf<Object> auto& it) {
    return all_fields(it, motion(it.transform),
                      settings(it.filter, it.user_data, it.enabled, it.monitored, it.monitorable),
                      derived(it.rotation, it.colliders, it.body, it.has_field));
}

auto fields_of(RecordOf<ObjectDetail> auto& it) {
    return all_fields(it, motion(it.swept_from, it.has_swept_from), settings(it.epochs, it.continuous),
                      derived(it.stretch_x, it.stretch_y, it.overrides, it.lost_shape, it.first_user_data));
}

auto fields_of(RecordOf<Collider> auto& it) {
    return all_fields(it, motion(it.visitors), settings(it.form, it.one_way),
                      derived(it.center, it.inner_radius, it.outer_radius, it.is, it.seeks, it.object, it.watchers,
                              it.shape_index, it.live, it.is_area, it.continuous));
}

auto fields_of(RecordOf<Body> auto& it) {
    return all_fields(it,
                      motion(it.sleeping, it.has_target, it.placed, it.force, it.constant_force, it.environment,
                             it.target, it.surface),
                      settings(it.settings, it.exceptions),
                      derived(it.object, it.colours, it.still_time, it.swing, it.latest_fields, it.thickness,
                              it.entered_at, it.disturbed_at, it.joints, it.excepted_by, it.reports, it.layout));
}

auto fields_of(RecordOf<Contact> auto& it) {
    return all_fields(it,
                      motion(it.normal, it.points, it.impulses, it.found_at, it.leeway, it.totals, it.point_count,
                             it.touching, it.colour, it.passage, it.piece, it.collider_a, it.collider_b),
                      settings(),
                      derived(it.friction, it.bounce, it.body_a, it.body_b, it.place_a, it.place_b, it.a_responds,
                              it.b_responds, it.reported, it.one_way));
}

auto fields_of(RecordOf<Joint> auto& it) {
    return all_fields(
        it, motion(it.impulses, it.load, it.slack, it.last_length, it.last_payout, it.enabled), settings(it.def),
        derived(it.body_a, it.body_b, it.anchor_a, it.anchor_b, it.groove_end, it.turns_freely, it.can_break));
}

/// An array of the records above has the role of most of their fields.
auto fields_of(RecordOf<State> auto& it) {
    return all_fields(it,
                      motion(it.steps, it.last_seconds, it.spring_seconds, it.objects, it.bounds, it.unsampled,
                             it.unpaired, it.lost_shapes, it.departures, it.bodies, it.centers, it.velocities,
                             it.active_bodies, it.report_slots, it.reports, it.contact_slots, it.contacts,
                             it.active_contacts, it.announced, it.partings, it.joints, it.swarms),
                      settings(it.settings, it.edit_stamp, it.forms, it.object_slots, it.generations, it.object_details,
                               it.override_slots, it.overrides, it.collider_slots, it.collider_details, it.body_slots,
                               it.joint_slots, it.joint_generations),
                      derived(it.lists, it.field_count, it.colliders, it.collider_contacts, it.watching,
                              it.watching_count, it.overlap_count, it.inertias, it.reaches, it.listing_bodies,
                              it.contact_ends, it.offset_shapes, it.own_filters, it.untidy, it.unweighed, it.changes));
}

}  // namespace roles

using roles::fields_of;

/// References to all parts of a record above, of a container in base/, or of any other plain struct.
template <class Whole>
auto parts_of(const Whole& whole) {
    if constexpr (requires { fields_of(whole); }) {
        const auto [motion, settings, derived] = fields_of(whole);
        return std::tuple_cat(motion, settings, derived);
    } else if constexpr (requires { whole.members(); }) {
        return whole.members();
    } else {
        return tie_members(whole);
    }
}

}  // namespace graze
