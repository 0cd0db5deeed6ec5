#include "bytes/links.hpp"

#include <algorithm>
#include <functional>

#include "edit/colliders.hpp"
#include "edit/joints.hpp"
#include "edit/mass.hpp"
#include "relations/contacts.hpp"
#include "state/validate.hpp"

namespace graze {
namespace {

template <class Index>
std::vector<Index> used_slots(const Slots<Index>& slots) {
    std::vector<bool> is_free(slots.size());
    for (const Index index : slots.free()) {
        is_free[number_of(index)] = true;
    }
    std::vector<Index> used;
    for (const Index index : IndexRange<Index>{slots.size()}) {
        if (!is_free[number_of(index)]) {
            used.push_back(index);
        }
    }
    return used;
}

bool is_turn(Vec2 rotation) {
    return std::abs(length_squared(rotation) - 1) < 0.01F;
}

/// Each part returns false at the first thing that is wrong, and relies on those before it.
class Linker {
public:
    Linker(State& state, const ArrayBy<ColliderIndex, Shape>& shapes, std::size_t byte_count)
        : state_(state), shapes_(shapes), vertices_left_(vertices_per_byte * std::uint64_t{byte_count}) {}

    const char* run() {
        if (state_.bodies.empty() || state_.generations.size() != state_.objects.size() ||
            state_.joint_generations.size() != state_.joints.size() || !state_.bodies[BodyIndex::ground].is_fixed()) {
            return "a table has the wrong length";
        }
        if (std::ranges::any_of(state_.departures, [](const Transition& it) { return it.event.entered; })) {
            return "an exit is marked as an entry";
        }
        state_.cover_sets();
        const char* fault = nullptr;
        const auto link = [&](const auto& slots, auto part, const char* cause) {
            for (const auto index : used_slots(slots)) {
                fault = fault == nullptr && !(this->*part)(index) ? cause : fault;
            }
        };
        link(state_.object_slots, &Linker::link_object, "an object is out of range, or claims what is not its own");
        link(state_.collider_slots, &Linker::link_shape, "a shape is out of range, or is stretched in too many ways");
        link(state_.collider_slots, &Linker::link_overlaps, "an overlap names a shape that is not there");
        link(state_.body_slots, &Linker::link_body, "a body is out of range, or names one that is not there");
        link(state_.contact_slots, &Linker::count_contact, "a contact names shapes that cannot touch");
        link(state_.contact_slots, &Linker::place_contact, "a contact is not in its place");
        link(state_.joint_slots, &Linker::link_joint, "a joint names a body that is not there");
        return fault != nullptr ? fault : validate(state_);
    }

private:
    /// Each stretch of a polygon makes a copy of it, so a few bytes could otherwise ask for much memory and time.
    static constexpr std::uint64_t vertices_per_byte = 4;

    [[nodiscard]] bool is_owned(BodyIndex body) const {
        return state_.bodies.covers(body) && state_.bodies[body].object != ObjectIndex::none;
    }
    [[nodiscard]] bool is_live(ColliderIndex collider) const {
        return state_.colliders.covers(collider) && state_.colliders[collider].live;
    }
    template <class Index>
    [[nodiscard]] bool is_rising(const List<Index>& list) const {
        const std::span<const Index> items = state_.lists[list];
        return std::ranges::adjacent_find(items, std::greater_equal<>()) == items.end();
    }

    bool link_object(ObjectIndex index) {
        const Object& it = state_.objects[index];
        const ObjectDetail& detail = state_.object_details[index];
        if (!it.is_area()) {
            if (it.body == BodyIndex::ground || !state_.bodies.covers(it.body) || is_owned(it.body)) {
                return false;
            }
            state_.bodies[it.body].object = index;
        }
        state_.object_details[index].first_user_data = it.user_data;
        std::uint32_t shape_index = 0;
        for (const ColliderIndex collider : state_.lists[it.colliders]) {
            if (!shapes_.covers(collider) || state_.colliders[collider].object != ObjectIndex::none) {
                return false;
            }
            state_.colliders[collider].object = index;
            state_.colliders[collider].shape_index = shape_index++;
            state_.colliders[collider].is_area = it.is_area();
        }
        return is_finite(it.transform) && is_turn(it.rotation) && is_finite(detail.stretch_x * 0.5F) &&
               is_finite(detail.stretch_y * 0.5F) && is_finite(detail.swept_from) && it.monitored <= Monitored::both;
    }

    bool link_shape(ColliderIndex index) {
        if (state_.colliders[index].object == ObjectIndex::none ||
            !is_finite(state_.collider_details[index].transform)) {
            return false;
        }
        const std::size_t forms = state_.forms.size();
        derive_collider(state_, index, shapes_[index]);
        const std::uint32_t baked = state_.forms.size() > forms ? Geometry::of(shapes_[index])->piece.count : 0;
        const Bounds& bounds = state_.bounds[index];
        return std::exchange(vertices_left_, vertices_left_ - baked) >= baked && bounds.min.x <= bounds.max.x &&
               bounds.min.y <= bounds.max.y;
    }

    bool link_overlaps(ColliderIndex area) {
        const List<ColliderIndex>& visitors = state_.colliders[area].visitors;
        for (std::uint32_t place = 0; place < visitors.size; ++place) {
            const ColliderIndex visitor = state_.lists[visitors][place];
            if (!is_live(visitor) || state_.colliders[visitor].object == state_.colliders[area].object) {
                return false;
            }
            state_.lists.push(state_.colliders[visitor].watchers, area);
        }
        state_.overlap_count += visitors.size;
        return is_rising(visitors);
    }

    bool link_body(BodyIndex index) {
        Body& it = state_.bodies[index];
        if (index == BodyIndex::ground) {
            state_.centers[index] = {};
            state_.velocities[index] = {};
            return it.exceptions.size == 0;
        }
        for (std::uint32_t place = 0; place < it.exceptions.size; ++place) {
            const BodyIndex other = state_.lists[it.exceptions][place];
            if (!is_owned(other) || other == index) {
                return false;
            }
            state_.lists.push(state_.bodies[other].excepted_by, index);
        }
        if (!is_owned(index) || !is_rising(it.exceptions) || !is_turn(state_.centers[index].rotation)) {
            return false;
        }
        if (it.lists_contacts()) {
            state_.listing_bodies.add(index);
        }
        weigh(index);
        return true;
    }

    /// What was stored stays, as it can lag behind an edit of the shapes.
    void weigh(BodyIndex body) {
        auto stored = std::tie(state_.centers[body], state_.inertias[body].local_center, state_.reaches[body]);
        const std::tuple<Pose, Vec2, float> values = stored;
        const bool is_unweighed = state_.unweighed.has(body);
        update_mass(state_, body);
        if (!state_.bodies[body].is_fixed()) {
            stored = values;
        }
        if (is_unweighed) {
            state_.unweighed.add(body);
        }
    }

    bool count_contact(ContactIndex index) {
        Contact& it = state_.contacts[index];
        for (const ColliderIndex collider : {it.collider_a, it.collider_b}) {
            if (!is_live(collider) || state_.colliders[collider].is_area) {
                return false;
            }
            state_.lists.push(state_.collider_contacts[collider], index);
        }
        it.body_a = state_.owner(it.collider_a).body;
        it.body_b = state_.owner(it.collider_b).body;
        state_.contact_ends[index] = ContactEnds::of(it);
        const float leeway = it.leeway;
        describe_contact(state_, it);
        it.leeway = leeway;
        return it.body_a != it.body_b && can_touch(state_.geometry(it.collider_a), state_.geometry(it.collider_b));
    }

    bool place_contact(ContactIndex index) {
        const Contact& it = state_.contacts[index];
        const auto place_with = [&](ColliderIndex collider, std::uint32_t place, Body& body) {
            const std::span<ContactIndex> listed = state_.lists.edit(state_.collider_contacts[collider]);
            if (place < listed.size()) {
                listed[place] = index;
            }
            body.colours |= body.is_rigid() && it.colour < colour_count ? 1U << it.colour : 0;
            return place < listed.size();
        };
        return place_with(it.collider_a, it.place_a, state_.bodies[it.body_a]) &&
               place_with(it.collider_b, it.place_b, state_.bodies[it.body_b]);
    }

    bool link_joint(JointIndex index) {
        const JointDef& def = state_.joints[index].def;
        const auto is_end = [&](ObjectId id) {
            return id == ObjectId{} || (state_.has(id) && !state_.objects[index_of(id)].is_area());
        };
        if (!is_end(def.body_a) || !is_end(def.body_b) || def.body_a == def.body_b) {
            return false;
        }
        attach_joint(state_, index);
        return true;
    }

    State& state_;
    const ArrayBy<ColliderIndex, Shape>& shapes_;
    std::uint64_t vertices_left_;
};

}  // namespace

const char* rebuild_links(State& state, const ArrayBy<ColliderIndex, Shape>& shapes, std::size_t byte_count) {
    return Linker(state, shapes, byte_count).run();
}

}  // namespace graze
