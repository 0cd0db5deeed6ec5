#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "base/flag_set.hpp"
#include "base/slots.hpp"
#include "broadphase/tree_kernels.hpp"

namespace graze {

using ItemBounds = SpanBy<ColliderIndex, const Bounds>;

/// A 16-wide tree of bounds that does its upkeep only when it is searched: a few changes are patched in, many are
/// refitted in one pass, and it is rebuilt once it has worn. Its shape therefore depends on when it was searched,
/// so no result may depend on the order in which it gives items.
class Tree {
public:
    explicit Tree(const TreeKernels& kernels) : kernels_(kernels) {}

    /// Returns the item's member number.
    std::uint32_t add(ColliderIndex item);
    void remove(std::uint32_t member);
    /// Notes that a member's bounds changed. Threads may do this at once for different members.
    void touch(std::uint32_t member) { stale_.add(member); }
    /// Whether the tree already knows these bounds for the member.
    [[nodiscard]] bool is_current(std::uint32_t member, const Bounds& bounds) const;

    [[nodiscard]] std::uint32_t size() const { return slots_.in_use(); }
    /// Items by member number, with none in the gaps.
    [[nodiscard]] std::span<const ColliderIndex> items() const { return items_; }

    /// The root, brought up to date with `bounds`. Threads may call this at once.
    const TreeNode* root(ItemBounds bounds) {
        if (stale_.may_have_members()) [[unlikely]] {
            refresh(bounds);
        }
        return nodes_.data();
    }

private:
    struct NodeLink {
        std::uint32_t place = no_index;  ///< Its lane in its parent, as node * node_width + lane.
        std::uint32_t used = 0;          ///< A bit for each lane.
        float built_size = 0;
        std::uint32_t depth = 0;
    };
    struct Entry {
        Vec2 center;
        float size;
        std::uint32_t member;
    };

    void refresh(ItemBounds bounds);
    void patch(std::uint32_t member, const Bounds& bounds);
    void insert(std::uint32_t member, const Bounds& bounds);
    void split(std::uint32_t node);
    void enlarge_above(std::uint32_t node, const Bounds& bounds);
    void refit();
    void rebuild(ItemBounds bounds);
    Bounds build(std::uint32_t node, std::span<Entry> entries, ItemBounds bounds);
    static std::size_t divide(std::span<Entry> entries, bool evenly);

    std::uint32_t add_node(std::uint32_t place);
    void put_member(std::uint32_t place, std::uint32_t member, const Bounds& bounds);
    void clear_lane(std::uint32_t place);
    void set_bounds(std::uint32_t place, const Bounds& bounds);
    [[nodiscard]] Bounds bounds_at(std::uint32_t place) const;
    [[nodiscard]] std::uint32_t free_place(std::uint32_t node) const;

    const TreeKernels& kernels_;
    Array<TreeNode> nodes_;  ///< A parent comes before its children.
    FlagSet<std::uint32_t> stale_;
    std::vector<NodeLink> links_;
    std::vector<std::uint32_t> members_;  ///< By place; the member in that lane, if it holds an item.
    Slots<std::uint32_t> slots_;
    std::vector<ColliderIndex> items_;
    std::vector<std::uint32_t> places_;  ///< By member; `no_index` until it is inserted.
    /// The sum over nodes of how much each has grown, as a share of its size when built. Shares, because in a sum of
    /// sizes one far outlier would hide all the rest.
    float wear_ = 0;
    bool too_deep_ = false;
    std::mutex refreshing_;
    std::vector<std::uint32_t> changed_;
    std::vector<Entry> entries_;
};

}  // namespace graze
