#pragma once

/// How a snapshot divides the state. What can grow with the level is kept in pages, and only those that changed are
/// copied. The rest is as large as what moves, and is copied whole.

#include <algorithm>
#include <array>
#include <tuple>

#include "base/members.hpp"
#include "state/state.hpp"

namespace graze {

/// Arrays of one length, with the notes of their changes. The first gives the length.
template <class Changed, class... Columns>
struct Table {
    Changed& changed;
    std::tuple<Columns&...> columns;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(std::get<0>(columns).size()); }
};

template <class Changed, class... Columns>
Table<Changed, Columns...> table(Changed& changed, Columns&... columns) {
    return {changed, {columns...}};
}

template <class Index>
auto table_of(ListPool<Index>& pool) {
    return table(pool.changed(), pool.items());
}

/// Places in `tables_of`.
enum TableNumber : std::uint8_t { object_table, body_table, collider_table, contact_table, joint_table };

inline auto tables_of(State& it) {
    Changes& changes = it.changes;
    return std::tuple(
        table(changes.objects, it.objects, it.object_details, it.generations),
        table(changes.bodies, it.bodies, it.centers, it.velocities, it.inertias, it.reaches, it.listing_bodies),
        table(changes.colliders, it.colliders, it.collider_details, it.collider_contacts, it.bounds, it.watching,
              it.offset_shapes, it.own_filters),
        table(changes.contacts, it.contacts, it.contact_ends, it.announced),
        table(changes.joints, it.joints, it.joint_generations), table(changes.overrides, it.overrides),
        table(it.forms.changed(), it.forms), table_of<ColliderIndex>(it.lists), table_of<ContactIndex>(it.lists),
        table_of<BodyIndex>(it.lists), table_of<JointIndex>(it.lists), table_of<ReportIndex>(it.lists));
}

/// Sets that a step empties, or that hold what moves. They are kept as lists of their members.
inline auto passing_sets_of(State& it) {
    return std::tie(it.unsampled, it.unpaired, it.untidy, it.unweighed, it.active_bodies, it.active_contacts);
}

/// Without the swarms.
inline auto whole_parts_of(State& it) {
    const auto free_blocks = [&]<class Index>(Index) -> auto& {
        return static_cast<ListPool<Index>&>(it.lists).free_blocks();
    };
    return std::tie(it.settings, it.steps, it.last_seconds, it.spring_seconds, it.edit_stamp, it.field_count,
                    it.watching_count, it.overlap_count, it.lost_shapes, it.departures, it.partings, it.reports,
                    it.object_slots, it.override_slots, it.collider_slots, it.body_slots, it.report_slots,
                    it.contact_slots, it.joint_slots, it.forms.slots(), free_blocks(ColliderIndex{}),
                    free_blocks(ContactIndex{}), free_blocks(BodyIndex{}), free_blocks(JointIndex{}),
                    free_blocks(ReportIndex{}));
}

static_assert(member_count<State> == 51, "Give the new field of State its place above, and in the stored format.");

/// How each kind of column is copied from and to a page.
template <class Column>
struct Paging {
    using Item = typename Column::value_type;

    static void resize(Column& column, std::uint32_t /*from*/, std::uint32_t to) { column.resize(to); }
    static void read(const Column& column, std::uint32_t first, std::span<Item> items) {
        std::copy_n(column.data() + first, items.size(), items.data());
    }
    static void write(Column& column, std::uint32_t first, std::span<const Item> items) {
        std::copy_n(items.data(), items.size(), column.data() + first);
    }
};

template <class Index>
struct Paging<FlagSet<Index>> {
    using Item = bool;

    static void resize(FlagSet<Index>& set, std::uint32_t from, std::uint32_t to) {
        set.cover(to);
        for (std::uint32_t number = to; number < from; ++number) {
            set.remove(Index{number});
        }
    }
    static void read(const FlagSet<Index>& set, std::uint32_t first, std::span<bool> items) {
        for (bool& item : items) {
            item = set.has(Index{first++});
        }
    }
    static void write(FlagSet<Index>& set, std::uint32_t first, std::span<const bool> items) {
        for (const bool item : items) {
            item ? set.add(Index{first++}) : set.remove(Index{first++});
        }
    }
};

template <>
struct Paging<Forms> {
    using Item = Forms::Saved;

    static void resize(Forms& forms, std::uint32_t /*from*/, std::uint32_t to) { forms.resize(to); }
    static void read(const Forms& forms, std::uint32_t first, std::span<Item> items) {
        for (Item& item : items) {
            item = forms.saved(FormIndex{first++});
        }
    }
    static void write(Forms& forms, std::uint32_t first, std::span<const Item> items) {
        for (const Item& item : items) {
            forms.put_back(FormIndex{first++}, item);
        }
    }
};

}  // namespace graze
