#include "broadphase/index.hpp"

namespace graze {
namespace {

/// A search with a full mask pays for each tree, so further layers of a category share its last.
constexpr std::uint32_t most_groups_in_category = 12;

}  // namespace

std::uint32_t Index::group_for(const Traits& traits) {
    std::uint32_t unused = no_index;
    std::uint32_t last = no_index;
    std::uint32_t in_category = 0;
    for (std::uint32_t number = 0; number < groups_.size(); ++number) {
        const Group& group = *groups_[number];
        if (group.tree.size() == 0) {
            unused = std::min(unused, number);
        } else if (group.traits.category == traits.category) {
            if (group.traits.layers == traits.layers) {
                return number;
            }
            last = number;
            ++in_category;
        }
    }
    if (in_category >= most_groups_in_category) {
        return last;
    }
    if (unused == no_index) {
        unused = static_cast<std::uint32_t>(groups_.size());
        groups_.push_back(std::make_unique<Group>(kernels_));
    }
    groups_[unused]->traits = traits;
    return unused;
}

void Index::put(ColliderIndex item, ItemLinks links, const Traits& traits) {
    if (!places_.covers(item)) {
        places_.resize(number_of(item) + 1);
        links_.resize(number_of(item) + 1);
    }
    links_[item] = links;
    const std::uint32_t number = group_for(traits);
    Group& group = *groups_[number];
    if (places_[item].group != number) {
        remove(item);
        places_[item] = {number, group.tree.add(item)};
    }
    group.traits.layers |= traits.layers;
    group.traits.is |= traits.is;
    group.traits.seeks |= traits.seeks;
}

void Index::remove(ColliderIndex item) {
    if (has(item)) {
        groups_[places_[item].group]->tree.remove(places_[item].member);
        places_[item] = {};
    }
}

void Index::touch_if_changed(ColliderIndex item, const Bounds& bounds) {
    if (!groups_[places_[item].group]->tree.is_current(places_[item].member, bounds)) {
        touch(item);
    }
}

}  // namespace graze
