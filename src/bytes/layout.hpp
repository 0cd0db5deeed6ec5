#pragma once

/// The order of the state's parts in the stored format, for writing and reading alike. It holds what cannot be worked
/// out again; links.cpp makes the rest. docs/bytes.md describes it.

#include "bytes/records.hpp"

namespace graze::stored {

/// `Whole` is a State, which is const for writing.
template <class Stream, class Whole>
class Layout {
public:
    Layout(Stream& stream, Whole& state) : stream_(stream), it_(state) {}

    void run() {
        fields(it_.settings, it_.steps, it_.last_seconds, it_.spring_seconds, it_.generations, it_.joint_generations,
               it_.swarms.generations, it_.swarms.last_member, it_.lost_shapes, it_.departures, it_.partings);
        rows(it_.object_slots, max_objects, it_.objects, it_.object_details);
        rows(it_.collider_slots, max_objects, it_.colliders, it_.collider_details, it_.collider_contacts, it_.bounds);
        rows(it_.body_slots, max_objects + 1, it_.bodies, it_.centers, it_.velocities, it_.inertias, it_.reaches);
        rows(it_.contact_slots, max_objects, it_.contacts, it_.contact_ends);
        rows(it_.joint_slots, max_objects, it_.joints);
        rows(it_.swarms.slots, max_swarms, it_.swarms.settings, it_.swarms.populations);
    }

private:
    void fields(auto&... values) { transfer(stream_, values...); }

    /// The free slots in the order of their use, the number of the others, and then a row for each of those.
    template <class Index>
    void rows(const Slots<Index>& slots, std::uint32_t most, auto&... arrays) {
        constexpr std::size_t shortest_row = 40;
        std::vector<Index> free(slots.free().begin(), slots.free().end());
        fields(free);
        const std::size_t size = stream_.count(slots.in_use(), shortest_row) + free.size();
        std::vector<bool> is_free(size);
        for (const Index index : free) {
            if (!stream_.require(number_of(index) < size && !is_free[number_of(index)], "a slot is free twice")) {
                return;
            }
            is_free[number_of(index)] = true;
        }
        if (!stream_.require(size <= most, "there are more of something than a world can hold")) {
            return;
        }
        if constexpr (Stream::reads) {
            const_cast<Slots<Index>&>(slots) = {static_cast<std::uint32_t>(size), std::move(free)};
            (arrays.resize(size), ...);
        }
        for (std::uint32_t number = 0; number < size; ++number) {
            if (!is_free[number]) {
                row(Index{number});
            }
        }
    }

    template <class Index>
    void flag(auto& set, Index index) {
        if constexpr (Stream::reads) {
            bool is_member = false;
            fields(is_member);
            set.cover(std::size_t{number_of(index)} + 1);
            is_member ? set.add(index) : set.remove(index);
        } else {
            stream_.number(set.has(index));
        }
    }

    /// Struck entries are left out.
    void list(auto& list) {
        using Index = decltype(list.head);
        std::vector<Index> items;
        std::ranges::copy_if(it_.lists[list], std::back_inserter(items),
                             [](Index item) { return (number_of(item) & struck_bit) == 0; });
        fields(items);
        if constexpr (Stream::reads) {
            it_.lists.resize(list, static_cast<std::uint32_t>(items.size()));
            std::ranges::copy(items, it_.lists.edit(list).begin());
        }
    }

    void row(ObjectIndex index) {
        auto& it = it_.objects[index];
        auto& detail = it_.object_details[index];
        fields(it.transform, it.rotation, detail.stretch_x, detail.stretch_y, it.filter, it.enabled, it.body);
        stream_.user_data(it.user_data);
        list(it.colliders);
        if (it.is_area()) {
            fields(it.monitored, it.monitorable, detail.continuous, detail.has_swept_from, detail.swept_from,
                   detail.lost_shape, detail.epochs);
            stream_.overrides(it_, index);
        }
    }

    void row(ColliderIndex index) {
        auto& it = it_.colliders[index];
        auto& detail = it_.collider_details[index];
        stream_.shape(it_, index);
        fields(detail.transform, detail.disabled, it.one_way, detail.one_way_margin, detail.one_way_direction,
               detail.filter, detail.material, it_.bounds[index]);
        flag(it_.unsampled, index);
        flag(it_.unpaired, index);
        list(it.visitors);
    }

    void row(BodyIndex index) {
        auto& it = it_.bodies[index];
        fields(it.settings, it_.centers[index], it_.velocities[index].linear, it_.velocities[index].angular,
               it.constant_force, it.environment, it.surface, it.placed, it.entered_at, it.disturbed_at,
               it.latest_fields);
        list(it.exceptions);
        if (!it.is_fixed()) {
            fields(it_.inertias[index].local_center, it_.reaches[index], it.still_time, it.sleeping, it.force,
                   it.has_target, it.target);
            flag(it_.active_bodies, index);
            flag(it_.unweighed, index);
            reports(it.reports);
        }
    }

    void reports(auto& list) {
        std::vector<ContactPoint> points;
        for (const ReportIndex report : it_.lists[list]) {
            points.push_back(it_.reports[report]);
        }
        fields(points);
        if constexpr (Stream::reads) {
            for (const ContactPoint& point : points) {
                it_.lists.push(list, it_.report_slots.take(it_.reports));
                it_.reports.back() = point;
            }
        }
    }

    void row(ContactIndex index) {
        auto& it = it_.contacts[index];
        fields(it.collider_a, it.collider_b, it.place_a, it.place_b, it.piece, it.normal, it.points, it.point_count,
               it.touching, it.impulses, it.totals, it.found_at, it.leeway, it.colour, it.passage);
        flag(it_.active_contacts, index);
        flag(it_.announced, index);
    }

    void row(JointIndex index) {
        auto& it = it_.joints[index];
        fields(it.def, it.impulses, it.load, it.slack, it.last_length, it.last_payout, it.turns_freely, it.enabled);
    }

    void row(SwarmIndex index) { fields(it_.swarms.settings[index], it_.swarms.populations[index]); }

    static_assert(member_count<Object> == 10 && member_count<ObjectDetail> == 9 && member_count<Collider> == 14 &&
                      member_count<ColliderDetail> == 8 && member_count<Body> == 22 && member_count<Contact> == 23 &&
                      member_count<Joint> == 14,
                  "Store the new field under a new version, or work it out in links.cpp.");

    Stream& stream_;
    Whole& it_;
};

}  // namespace graze::stored
