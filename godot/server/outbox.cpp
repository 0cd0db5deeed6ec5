#include "server/outbox.hpp"

#include <algorithm>
#include <map>
#include <span>

namespace graze::gd {

void Departures::advance() {
    earlier_.swap(recent_);
    recent_.clear();
    std::ranges::sort(earlier_, {}, &Departure::object);
}

std::uint64_t Departures::instance_id(Rid object) const {
    const auto earlier = std::ranges::lower_bound(earlier_, object, {}, &Departure::object);
    if (earlier != earlier_.end() && earlier->object == object) {
        return earlier->instance_id;
    }
    const auto recent = std::ranges::find(recent_, object, &Departure::object);
    return recent != recent_.end() ? recent->instance_id : 0;
}

/// A flush reports the difference from what has been reported, so an entry that still waits and its exit are silent.
void Outbox::cancel_opposites(std::size_t first_new) {
    std::map<Overlap, Crossing*> waiting;
    for (Crossing& crossing : std::span(crossings).first(first_new)) {
        waiting[crossing.overlap] = &crossing;
    }
    for (Crossing& crossing : std::span(crossings).subspan(first_new)) {
        const auto earlier = waiting.find(crossing.overlap);
        if (earlier != waiting.end() && earlier->second->entered != crossing.entered) {
            crossing.overlap.area = earlier->second->overlap.area = Rid{};
            waiting.erase(earlier);
        }
    }
    std::erase_if(crossings, [](const Crossing& crossing) { return !crossing.overlap.area; });
}

}  // namespace graze::gd
