#pragma once

#include <memory>
#include <span>
#include <vector>

#include "broadphase/tree.hpp"

namespace graze {

enum class Category : std::uint8_t {
    fixed,
    kinematic,
    active_body,  ///< Rigid, or kinematic and listing contacts: a body that pairs with all others.
    area,
};

/// What a search can know of items without looking at them.
struct Traits {
    Category category = Category::fixed;
    std::uint32_t layers = 0;
    /// Layers again, in the low half for bodies and in the high half for areas that can be detected.
    std::uint64_t is = 0;
    std::uint64_t seeks = 0;  ///< Masks, in the same two halves.
};

/// A tree for each category and layer. A search skips whole trees by their traits, so items that nothing looks for
/// are never even sorted into one. It is derived from the state, and no part of a snapshot.
class Index {
public:
    struct Group {
        explicit Group(const TreeKernels& kernels) : tree(kernels) {}

        Traits traits;  ///< The union over all that joined since it was last empty.
        Tree tree;
    };

    explicit Index(const TreeKernels& kernels) : kernels_(kernels) {}

    /// Adds `item`, or moves it to the group for its new traits.
    void put(ColliderIndex item, ItemLinks links, const Traits& traits);
    /// Does nothing if it is not there.
    void remove(ColliderIndex item);
    /// Notes that the bounds of an item changed. Threads may do this at once for different items.
    void touch(ColliderIndex item) {
        assert(has(item));
        groups_[places_[item].group]->tree.touch(places_[item].member);
    }
    [[nodiscard]] bool has(ColliderIndex item) const { return places_.covers(item) && places_[item].group != no_group; }
    [[nodiscard]] ObjectIndex owner_of(ColliderIndex item) const { return links_[item].owner; }
    /// As `touch`, unless the index knows these bounds already.
    void touch_if_changed(ColliderIndex item, const Bounds& bounds);
    /// One more than the highest item that was ever added.
    [[nodiscard]] std::uint32_t item_range() const { return static_cast<std::uint32_t>(places_.size()); }

    /// Calls `visit(Group&)` for each group with items whose traits are `wanted`.
    template <class Wanted, class Visit>
    void for_each_group(const Wanted& wanted, const Visit& visit) const {
        for (const std::unique_ptr<Group>& group : groups_) {
            if (wanted(group->traits) && group->tree.size() > 0) {
                visit(*group);
            }
        }
    }

    /// Appends, in no order, the items of wanted groups whose `bounds` meet `region`; a group may hold items that lack
    /// its traits. Gives up once `found` is longer than `most`.
    template <class Wanted>
    void collect(ItemBounds bounds, const Wanted& wanted, const Bounds& region, Found& found,
                 std::uint32_t most = no_index) const {
        for_each_group(wanted, [&](Group& group) { kernels_.collect(group.tree.root(bounds), region, found, most); });
    }

    template <class Wanted>
    void trace(ItemBounds bounds, const Wanted& wanted, RaySearch& search) const {
        search.links = links_;
        for_each_group(wanted, [&](Group& group) { kernels_.trace(group.tree.root(bounds), search); });
    }

private:
    static constexpr std::uint32_t no_group = 0xFF;
    static_assert(max_objects <= 1U << 24);

    struct Place {
        std::uint32_t group : 8 = no_group;
        std::uint32_t member : 24 = 0;
    };

    std::uint32_t group_for(const Traits& traits);

    const TreeKernels& kernels_;
    std::vector<std::unique_ptr<Group>> groups_;
    ArrayBy<ColliderIndex, Place> places_;
    ArrayBy<ColliderIndex, ItemLinks> links_;
};

}  // namespace graze
