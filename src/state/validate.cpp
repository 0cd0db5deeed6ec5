#include "state/validate.hpp"

#include <algorithm>
#include <functional>

#include "state/rules.hpp"
#include "state/validate_swarms.hpp"

namespace graze {
namespace {

template <class Index>
bool is_rising(std::span<const Index> items) {
    return std::adjacent_find(items.begin(), items.end(), std::greater_equal<>()) == items.end();
}

class Validator {
public:
    explicit Validator(const State& state) : state_(state) {}

    /// Each part relies on those before it.
    const char* run() {
        for (const auto part : {&Validator::check_sizes, &Validator::check_ranges, &Validator::check_slots,
                                &Validator::check_objects, &Validator::check_colliders, &Validator::check_bodies,
                                &Validator::check_contacts, &Validator::check_joints, &Validator::check_flags}) {
            if (broken_ == nullptr) {
                (this->*part)();
            }
        }
        return broken_;
    }

private:
    bool require(bool holds, const char* rule) {
        broken_ = holds || broken_ != nullptr ? broken_ : rule;
        return holds;
    }

    [[nodiscard]] bool exists(ObjectIndex index) const {
        return state_.objects.covers(index) && state_.has_object(index);
    }
    [[nodiscard]] bool exists(BodyIndex index) const {
        return index == BodyIndex::ground ||
               (state_.bodies.covers(index) && state_.bodies[index].object != ObjectIndex::none);
    }
    [[nodiscard]] bool exists(ColliderIndex index) const {
        return state_.colliders.covers(index) && state_.colliders[index].object != ObjectIndex::none;
    }
    [[nodiscard]] bool exists(ContactIndex index) const {
        return state_.contacts.covers(index) && state_.contacts[index].body_a != BodyIndex::none;
    }
    [[nodiscard]] bool exists(JointIndex index) const {
        return state_.joints.covers(index) && state_.joints[index].body_a != BodyIndex::none;
    }
    [[nodiscard]] bool exists(FormIndex index) const {
        return state_.forms.uses().covers(index) && state_.forms.uses()[index] > 0;
    }
    [[nodiscard]] bool exists(OverrideIndex index) const { return state_.overrides.covers(index); }
    [[nodiscard]] bool exists(ReportIndex index) const { return state_.reports.covers(index); }

    template <class Index>
    [[nodiscard]] bool exists_or_none(Index index) const {
        return index == Index::none || exists(index);
    }
    template <class Index>
    [[nodiscard]] bool exists(const List<Index>& list) const {
        return state_.lists.holds(list) &&
               std::ranges::all_of(state_.lists[list], [&](Index item) { return exists(item); });
    }
    [[nodiscard]] bool overlaps_exist(ColliderIndex owner, const List<ColliderIndex>& list) const {
        const bool may_be_struck = list.size > longest_shifted_list && state_.untidy.has(owner);
        return state_.lists.holds(list) && std::ranges::all_of(state_.lists[list], [&](ColliderIndex entry) {
                   return is_struck(entry) ? may_be_struck : exists(entry);
               });
    }

    template <class... Links>
    void require_links(const char* rule, const Links&... links) {
        require((exists(links) && ...), rule);
    }

    /// Calls `visit(index, record)` for each slot that is in use.
    template <class Index, class Record, class Visit>
    void for_each(const ArrayBy<Index, Record>& records, const Visit& visit) const {
        for (const Index index : records.indices()) {
            if (exists(index)) {
                visit(index, records[index]);
            }
        }
    }

    void check_sizes() {
        const State& it = state_;
        const auto alike = [](const auto& slots, const auto&... arrays) {
            return ((arrays.size() == slots.size()) && ...);
        };
        require(alike(it.object_slots, it.objects, it.object_details) && alike(it.override_slots, it.overrides) &&
                    alike(it.collider_slots, it.colliders, it.collider_details, it.collider_contacts, it.bounds) &&
                    alike(it.body_slots, it.bodies, it.centers, it.velocities, it.inertias, it.reaches) &&
                    alike(it.report_slots, it.reports) && alike(it.contact_slots, it.contacts, it.contact_ends) &&
                    alike(it.joint_slots, it.joints),
                "parallel arrays are equally long");
        require(alike(it.objects, it.generations) && alike(it.joints, it.joint_generations),
                "each slot has a generation");
        require(it.unsampled.covers(it.colliders.size()) && it.unpaired.covers(it.colliders.size()) &&
                    it.watching.covers(it.colliders.size()) && it.offset_shapes.covers(it.colliders.size()) &&
                    it.untidy.covers(it.colliders.size()) && it.unweighed.covers(it.bodies.size()) &&
                    it.active_bodies.covers(it.bodies.size()) && it.listing_bodies.covers(it.bodies.size()) &&
                    it.active_contacts.covers(it.contacts.size()),
                "sets cover their arrays");
        require(!it.bodies.empty() && it.bodies[BodyIndex::ground].is_fixed(), "the ground is a fixed body");
    }

    void check_ranges() {
        for_each(state_.objects, [&](ObjectIndex index, const Object& it) {
            require(exists(it.colliders) && exists_or_none(it.body) &&
                        exists_or_none(state_.object_details[index].overrides),
                    "an object's links exist");
        });
        for_each(state_.colliders, [&](ColliderIndex index, const Collider& it) {
            require_links("a collider's links exist", it.object, state_.collider_contacts[index]);
            require(overlaps_exist(index, it.visitors) && overlaps_exist(index, it.watchers),
                    "a collider's links exist");
            require(exists_or_none(it.form), "a collider's form exists");
        });
        for_each(state_.bodies, [&](BodyIndex index, const Body& it) {
            require_links("a body's links exist", it.joints, it.exceptions, it.excepted_by, it.reports);
            require(index == BodyIndex::ground ? it.object == ObjectIndex::none : exists(it.object),
                    "each body but the ground has an object");
        });
        for_each(state_.contacts, [&](ContactIndex, const Contact& it) {
            require_links("a contact's links exist", it.body_a, it.body_b, it.collider_a, it.collider_b);
        });
        for_each(state_.joints,
                 [&](JointIndex, const Joint& it) { require_links("a joint's bodies exist", it.body_a, it.body_b); });
        require(std::ranges::all_of(state_.lost_shapes, [&](ObjectIndex area) { return state_.objects.covers(area); }),
                "lost shapes name objects");
    }

    template <class Index, class IsUsed>
    void check_free_list(const Slots<Index>& slots, const IsUsed& is_used) {
        std::vector<bool> free(slots.size());
        for (const Index index : slots.free()) {
            if (require(number_of(index) < free.size() && !free[number_of(index)], "a slot is free only once")) {
                free[number_of(index)] = true;
            }
        }
        for (const Index index : IndexRange<Index>{slots.size()}) {
            require(free[number_of(index)] != is_used(index), "a slot is either free or in use");
        }
    }

    void check_slots() {
        const auto is_used = [&](auto index) { return exists(index); };
        check_free_list(state_.object_slots, is_used);
        check_free_list(state_.collider_slots, is_used);
        check_free_list(state_.body_slots, is_used);
        check_free_list(state_.contact_slots, is_used);
        check_free_list(state_.joint_slots, is_used);
        std::vector<std::uint32_t> overrides(state_.overrides.size());
        for_each(state_.objects, [&](ObjectIndex index, const Object&) {
            count_use(overrides, state_.object_details[index].overrides);
        });
        check_free_list(state_.override_slots, [&](OverrideIndex index) { return overrides[number_of(index)] == 1; });
        std::vector<std::uint32_t> reports(state_.reports.size());
        for_each(state_.bodies, [&](BodyIndex, const Body& it) {
            std::ranges::for_each(state_.lists[it.reports], [&](ReportIndex report) { count_use(reports, report); });
        });
        check_free_list(state_.report_slots, [&](ReportIndex index) { return reports[number_of(index)] == 1; });
        std::vector<std::uint32_t> forms(state_.forms.uses().size());
        for_each(state_.colliders, [&](ColliderIndex, const Collider& it) { count_use(forms, it.form); });
        require(std::ranges::equal(forms, state_.forms.uses()), "a form counts its uses");
    }

    template <class Index>
    static void count_use(std::vector<std::uint32_t>& uses, Index index) {
        if (index != Index::none) {
            ++uses[number_of(index)];
        }
    }

    void check_objects() {
        std::uint32_t fields = 0;
        for_each(state_.objects, [&](ObjectIndex index, const Object& it) {
            fields += it.has_field ? 1 : 0;
            require(!it.has_field || state_.object_details[index].overrides != OverrideIndex::none,
                    "an area with a field has overrides");
            require(it.is_area() || state_.bodies[it.body].object == index, "an object and its body name each other");
            require(is_finite(it.transform), "transforms are finite");
            std::uint32_t shape = 0;
            for (const ColliderIndex collider : state_.lists[it.colliders]) {
                require(state_.colliders[collider].object == index && state_.colliders[collider].shape_index == shape++,
                        "an object lists its own colliders in order");
            }
        });
        require(fields == state_.field_count, "areas with a field are counted");
    }

    void check_colliders() {
        std::size_t overlaps = 0;
        for_each(state_.colliders, [&](ColliderIndex index, const Collider& it) {
            const Object& owner = state_.objects[it.object];
            require(it.shape_index < owner.colliders.size && state_.lists[owner.colliders][it.shape_index] == index &&
                        it.is_area == owner.is_area(),
                    "a collider is listed by its object");
            require(it.live == (state_.forms.find(it.form) != nullptr && owner.enabled &&
                                !state_.collider_details[index].disabled),
                    "a collider is live if it has geometry and is enabled");
            const Traits traits = traits_of(state_, index);
            require(!it.live || (it.is == traits.is && it.seeks == traits.seeks), "a collider has its filter");
            require(state_.watching.has(index) == (it.live && it.is_area && it.seeks != 0),
                    "areas that seek something are watching");
            require(it.live || it.visitors.size + it.watchers.size + state_.collider_contacts[index].size == 0,
                    "only live colliders touch anything");
            require((it.is_area ? state_.collider_contacts[index].size : it.visitors.size) == 0,
                    "only areas have visitors, and only bodies contacts");
            check_overlaps(index, it);
            require(state_.offset_shapes.has(index) == (state_.collider_details[index].offset != Pose{}),
                    "shapes with an offset are flagged");
            state_.for_each_overlap(it.visitors, [&](ColliderIndex) { ++overlaps; });
        });
        require(overlaps == state_.overlap_count, "overlaps are counted");
    }

    void check_overlaps(ColliderIndex index, const Collider& it) {
        for (const auto& [own, theirs] :
             {std::pair(it.visitors, &Collider::watchers), std::pair(it.watchers, &Collider::visitors)}) {
            const std::span<const ColliderIndex> entries = state_.lists[own];
            require(std::ranges::adjacent_find(entries, std::greater_equal<>(), unstruck) == entries.end(),
                    "overlaps are sorted");
            state_.for_each_overlap(own, [&, mirror = theirs](ColliderIndex other) {
                require(state_.lists_overlap(state_.colliders[other].*mirror, index),
                        "an overlap is listed on both sides");
            });
        }
    }

    /// Each record in one of the two lists of `index` has `index` in its other list.
    template <class Index, class Record>
    void require_mirrored(const ArrayBy<Index, Record>& records, Index index, List<Index> Record::*first,
                          List<Index> Record::*second, const char* rule) {
        for (const auto& [own, theirs] : {std::pair(first, second), std::pair(second, first)}) {
            for (const Index other : state_.lists[records[index].*own]) {
                require(state_.lists.has_sorted(records[other].*theirs, index), rule);
            }
        }
    }

    void check_bodies() {
        for_each(state_.bodies, [&](BodyIndex index, const Body& it) {
            require(is_rising(state_.lists[it.joints]) && is_rising(state_.lists[it.exceptions]) &&
                        is_rising(state_.lists[it.excepted_by]),
                    "a body's lists are sorted");
            require_mirrored(state_.bodies, index, &Body::exceptions, &Body::excepted_by,
                             "an exception is listed on both sides");
            for (const JointIndex joint : state_.lists[it.joints]) {
                require(state_.joints[joint].body_a == index || state_.joints[joint].body_b == index,
                        "a body lists only its own joints");
            }
            if (index != BodyIndex::ground) {
                check_activity(index, it);
            }
        });
    }

    void check_activity(BodyIndex index, const Body& it) {
        const Object& object = state_.objects[it.object];
        const bool active = state_.active_bodies.has(index);
        require(object.body == index, "an object and its body name each other");
        require(it.is_rigid() ? active == (object.enabled && !it.sleeping) : !it.sleeping,
                "a rigid body is active or asleep, and no other sleeps");
        require(!active || (object.enabled && !it.is_fixed()), "fixed and disabled bodies are not active");
        require(it.is_rigid() == (state_.inertias[index].inverse_mass > 0), "only rigid bodies have an inverse mass");
        require(state_.listing_bodies.has(index) == it.lists_contacts() && it.reports.size <= it.settings.max_contacts,
                "a body lists the contacts that it asks for");
        require(!it.has_target || it.is_kinematic(), "only kinematic bodies have targets");
    }

    void check_contacts() {
        std::size_t listed = 0;
        for_each(state_.colliders,
                 [&](ColliderIndex index, const Collider&) { listed += state_.collider_contacts[index].size; });
        require(listed == 2 * std::size_t{state_.contact_slots.in_use()}, "a contact is listed twice");
        std::vector<std::uint32_t> colours(state_.bodies.size());
        for_each(state_.contacts, [&](ContactIndex index, const Contact& it) {
            require(it.point_count <= 2 && it.touching >> it.point_count == 0 && it.colour <= no_colour &&
                        it.passage <= Passage::open,
                    "a contact's counts are in range");
            require(state_.contact_ends[index] == ContactEnds::of(it), "a contact's ends are its own");
            check_side(index, it.collider_a, it.body_a, it.place_a, colours);
            check_side(index, it.collider_b, it.body_b, it.place_b, colours);
            if (broken_ == nullptr) {
                const Relation how = relation(state_, it.collider_a, it.collider_b);
                require(how && how.a_responds == it.a_responds && how.b_responds == it.b_responds &&
                            (how.reported || gives_events(state_, it.body_a, it.body_b)) == it.reported,
                        "a contact follows the filters");
            }
        });
        for_each(state_.bodies, [&](BodyIndex index, const Body& it) {
            require(it.colours == colours[number_of(index)], "a body knows its contacts' colours");
        });
    }

    void check_side(ContactIndex index, ColliderIndex collider, BodyIndex body, std::uint32_t place,
                    std::vector<std::uint32_t>& colours) {
        const Contact& contact = state_.contacts[index];
        const std::span<const ContactIndex> listed = state_.lists[state_.collider_contacts[collider]];
        if (!require(place < listed.size() && listed[place] == index && state_.owner(collider).body == body,
                     "a contact is in its place with both colliders")) {
            return;
        }
        const Geometry& geometry = state_.geometry(collider);
        require(!geometry.segments || contact.piece < geometry.segments->size_with_chords(),
                "a contact's piece exists");
        require(!state_.is_awake(body) || state_.active_contacts.has(index), "the contacts of awake bodies are active");
        if (contact.colour < colour_count && state_.bodies[body].is_rigid()) {
            require((colours[number_of(body)] >> contact.colour & 1) == 0,
                    "no two contacts of a rigid body share a colour");
            colours[number_of(body)] |= 1U << contact.colour;
        }
    }

    void check_joints() {
        for (const JointIndex index : state_.joint_generations.indices()) {
            require(exists(index) == (state_.joint_generations[index] % 2 == 1),
                    "a joint's generation is odd while it exists");
        }
        for_each(state_.joints, [&](JointIndex index, const Joint& it) {
            for (const auto& [body, id] : {std::pair(it.body_a, it.def.body_a), std::pair(it.body_b, it.def.body_b)}) {
                require(state_.lists.has_sorted(state_.bodies[body].joints, index), "a joint is listed by both bodies");
                require(id == (body == BodyIndex::ground ? ObjectId{} : state_.id_of(state_.bodies[body].object)),
                        "a joint links the bodies that it names");
            }
        });
    }

    /// Returns the number of members.
    template <class Index, class Fits>
    std::size_t check_members(const FlagSet<Index>& set, const Fits& fits) {
        std::vector<Index> members;
        set.list(members);
        require(std::ranges::all_of(members, [&](Index member) { return exists(member) && fits(member); }),
                "sets hold only what exists and is live");
        return members.size();
    }

    void check_flags() {
        const auto is_live = [&](ColliderIndex collider) { return state_.colliders[collider].live; };
        const auto any = [](auto) { return true; };
        check_members(state_.unsampled, is_live);
        check_members(state_.unpaired, is_live);
        require(check_members(state_.watching, is_live) == state_.watching_count, "watching areas are counted");
        check_members(state_.untidy, is_live);
        check_members(state_.offset_shapes, any);
        check_members(state_.unweighed, any);
        check_members(state_.active_bodies, any);
        check_members(state_.listing_bodies, any);
        check_members(state_.active_contacts, any);
    }

    const State& state_;
    const char* broken_ = nullptr;
};

}  // namespace

const char* validate(const State& state) {
    const char* const broken = Validator(state).run();
    return broken != nullptr ? broken : validate(state.swarms);
}

const char* validate(const Core& core) {
    const State& state = core.state;
    const auto count = std::max(static_cast<std::uint32_t>(state.colliders.size()), core.index.item_range());
    for (const ColliderIndex collider : IndexRange<ColliderIndex>{count}) {
        if (core.index.has(collider) != (state.colliders.covers(collider) && state.colliders[collider].live)) {
            return "the index holds just the live colliders";
        }
    }
    return validate(state);
}

}  // namespace graze
