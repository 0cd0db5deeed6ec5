#include "server/journal.hpp"

#include <algorithm>

#include "server/table.hpp"

namespace graze::gd {

void Journal::note(Rid object, Change change) {
    if (index_of(object) >= places_.size()) {
        places_.resize(index_of(object) + 1);
    }
    std::uint32_t& place = places_[index_of(object)];
    if (place < objects.size() && objects[place].object == object) {
        objects[place].change = std::max(objects[place].change, change);
    } else {
        place = static_cast<std::uint32_t>(objects.size());
        objects.push_back({object, change});
    }
}

void Journal::clear() {
    objects.clear();
    shapes.clear();
    joints.clear();
}

bool Journal::admit(Crossing& crossing) {
    const Overlap& overlap = crossing.overlap;
    if (kind_of(overlap.area) != Kind::area) {
        return false;
    }
    Listing& listing = listings[overlap.area.id];
    const auto known = std::ranges::find_if(listing, [&](const Listed& it) {
        return it.other == overlap.visitor && it.other_shape == overlap.visitor_shape &&
               it.own_shape == overlap.area_shape;
    });
    if (crossing.entered == (known != listing.end())) {
        return false;
    }
    if (crossing.entered) {
        const auto sibling =
            std::ranges::find(listing.rbegin(), listing.rend(), crossing.instance_id, &Listed::instance_id);
        listing.insert(sibling != listing.rend() ? sibling.base() : listing.end(),
                       {overlap.visitor, crossing.instance_id, overlap.visitor_shape, overlap.area_shape});
    } else {
        crossing.instance_id = known->instance_id;
        listing.erase(known);
    }
    note(overlap.area, Change::moved);
    return true;
}

void Journal::forget_listed(Rid area, bool areas) {
    if (const auto found = listings.find(area.id); found != listings.end() && kind_of(area) == Kind::area) {
        std::erase_if(found->second, [&](const Listed& it) { return (kind_of(it.other) == Kind::area) == areas; });
    }
}

/// RigidBody2D drops the pairs that have ended before it adds the new ones. So an object keeps its place only if one of
/// its pairs goes on.
void Journal::note_contacts(Rid body, const Listing& contacts) {
    if (contacts.empty() && listing_of(body).empty()) {
        return;
    }
    Listing& listing = listings[body.id];
    ranks_.clear();
    for (const Listed& contact : contacts) {
        const auto goes_on = [&](const Listed& it) {
            return it.instance_id == contact.instance_id && std::ranges::any_of(contacts, [&](const Listed& now) {
                       return now.instance_id == it.instance_id && now.other_shape == it.other_shape &&
                              now.own_shape == it.own_shape;
                   });
        };
        auto rank = std::ranges::find_if(listing, goes_on) - listing.begin();
        if (rank == std::ssize(listing)) {
            rank += std::ranges::find(contacts, contact.instance_id, &Listed::instance_id) - contacts.begin();
        }
        ranks_.emplace_back(rank, ranks_.size());
    }
    std::ranges::sort(ranks_);
    listing.clear();
    for (const auto& [rank, place] : ranks_) {
        listing.push_back(contacts[place]);
    }
}

const Listing& Journal::listing_of(Rid object) const {
    static const Listing none;
    const auto found = listings.find(object.id);
    return found != listings.end() ? found->second : none;
}

}  // namespace graze::gd
