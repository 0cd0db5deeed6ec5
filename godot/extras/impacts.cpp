#include "extras/impacts.hpp"

#include <map>

#include "extras/preconditions.hpp"

namespace graze::gd {
namespace {

struct Impact {
    std::int64_t a_id = 0;
    std::int64_t b_id = 0;
    Vec2 position;
    Vec2 normal;
    float impulse = 0;
    float speed = 0;
};

/// All new contacts of two bodies count as one, with the mean of their places and normals by impulse.
std::vector<Impact> impacts_of(const Space& space) {
    std::map<std::pair<ObjectId, ObjectId>, Impact> by_pair;
    for (ContactEvent event : space.world.contact_events()) {
        if (!event.began || event.impulse <= 0) {
            continue;
        }
        if (event.b.object < event.a.object) {
            std::swap(event.a, event.b);
            event.normal = -event.normal;
        }
        Impact& impact = by_pair[{event.a.object, event.b.object}];
        impact.a_id = static_cast<std::int64_t>(store->instance_id(space, {event.a.user_data}));
        impact.b_id = static_cast<std::int64_t>(store->instance_id(space, {event.b.user_data}));
        impact.impulse += event.impulse;
        impact.speed = std::max(impact.speed, event.speed);
        const float share = event.impulse / impact.impulse;
        impact.position += (event.position - impact.position) * share;
        const Vec2 normal = impact.normal + (event.normal - impact.normal) * share;
        impact.normal = normal.normalized() != Vec2{} ? normal : event.normal;
    }
    std::vector<Impact> impacts;
    for (auto& [pair, impact] : by_pair) {
        impact.normal = impact.normal.normalized();
        impacts.push_back(impact);
    }
    return impacts;
}

}  // namespace

Dictionary space_get_impacts(Rid space, float min_impulse) {
    if (!is_selected()) {
        return {};
    }
    const Call call(Intent::write);
    Space* const found = call.space(space);
    if (found == nullptr || !call.require(!std::isnan(min_impulse), "min_impulse is not a number")) {
        return {};
    }
    found->records_impacts = true;
    std::vector<Impact> impacts = impacts_of(*found);
    std::erase_if(impacts, [&](const Impact& it) { return it.impulse <= min_impulse; });
    Dictionary result;
    result.set("position", PackedVector2Array(impacts, &Impact::position));
    result.set("normal", PackedVector2Array(impacts, &Impact::normal));
    result.set("impulse", PackedFloat32Array(impacts, &Impact::impulse));
    result.set("speed", PackedFloat32Array(impacts, &Impact::speed));
    result.set("a_id", PackedInt64Array(impacts, &Impact::a_id));
    result.set("b_id", PackedInt64Array(impacts, &Impact::b_id));
    return result;
}

}  // namespace graze::gd
