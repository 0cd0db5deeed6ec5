#include "extras/areas.hpp"

#include <algorithm>

#include "extras/preconditions.hpp"
#include "server/object_call.hpp"

namespace graze::gd {

TypedArray<Rid> area_get_overlaps(Rid area) {
    TypedArray<Rid> result;
    if (!is_selected()) {
        return result;
    }
    if (const ObjectCall call = read_area(area); call.space_rid()) {
        const World& world = call.record().home->world;
        std::vector<ObjectId> found;
        call.check(world.area_overlaps(call.record().id, found));
        std::ranges::transform(found, result.resize(found.size()).begin(),
                               [&world](ObjectId id) { return Rid{*world.user_data(id)}; });
    }
    return result;
}

void area_set_continuous(Rid area, bool enabled) {
    if (is_selected()) {
        edit_area(area).set_field(&AreaSettings::continuous, enabled);
    }
}

}  // namespace graze::gd
