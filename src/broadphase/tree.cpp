#include "broadphase/tree.hpp"

#include <algorithm>
#include <bit>

namespace graze {
namespace {

constexpr std::uint32_t all_lanes = (1U << node_width) - 1;
/// The mean growth of nodes at which searching a worn tree costs more than rebuilding it.
constexpr float most_wear = 0.35F;
/// Below this depth the build halves by count, which bounds the depth whatever the spread.
constexpr std::uint32_t deepest_uneven = 8;

float size_of(const Bounds& bounds) {
    return greater(bounds.max.x - bounds.min.x + bounds.max.y - bounds.min.y, 0);
}

float growth(float added, float built_size) {
    return added > 0 ? lesser(added / built_size, 3) : 0;
}

/// As std::partition, with no branch on the answer, which is a coin toss here.
template <class T, class Predicate>
std::size_t partition_blindly(std::span<T> items, const Predicate& goes_first) {
    std::size_t count = 0;
    for (T& slot : items) {
        const T item = slot;
        slot = items[count];
        items[count] = item;
        count += goes_first(item) ? 1 : 0;
    }
    return count;
}

}  // namespace

std::uint32_t Tree::add(ColliderIndex item) {
    const std::uint32_t member = slots_.take(items_, places_);
    items_[member] = item;
    places_[member] = no_index;
    stale_.cover(items_.size());
    stale_.add(member);
    return member;
}

void Tree::remove(std::uint32_t member) {
    assert(items_[member] != ColliderIndex::none);
    if (places_[member] != no_index) {
        clear_lane(places_[member]);
        wear_ += 1.0F / node_width;
    }
    items_[member] = ColliderIndex::none;
    stale_.remove(member);
    slots_.release(member);
}

bool Tree::is_current(std::uint32_t member, const Bounds& bounds) const {
    return places_[member] != no_index && bounds_at(places_[member]) == bounds;
}

void Tree::refresh(ItemBounds bounds) {
    const std::scoped_lock lock(refreshing_);
    if (!stale_.may_have_members()) {
        return;
    }
    stale_.list(changed_);
    const auto is_new = [this](std::uint32_t member) { return places_[member] == no_index; };
    const auto newcomers = static_cast<std::size_t>(std::count_if(changed_.begin(), changed_.end(), is_new));
    bool rebuilding = nodes_.empty() || newcomers > size() / 3 + 4;
    const bool in_bulk = changed_.size() > size() / 8 + 4;
    for (std::size_t index = 0; index < changed_.size() && !rebuilding; ++index) {
        const std::uint32_t member = changed_[index];
        if (in_bulk && !is_new(member)) {
            set_bounds(places_[member], bounds[items_[member]]);
        } else {
            patch(member, bounds[items_[member]]);
            rebuilding = too_deep_;
        }
    }
    // Patches only ever enlarge, so much of their wear goes with a refit.
    const auto nodes = static_cast<float>(nodes_.size());
    if (!rebuilding && (in_bulk || wear_ > 2 * most_wear * nodes)) {
        refit();
        rebuilding = wear_ > most_wear * nodes || nodes_.size() > size() / 3 + 2;
    }
    if (rebuilding) {
        rebuild(bounds);
    }
    stale_.clear();
}

void Tree::patch(std::uint32_t member, const Bounds& bounds) {
    const std::uint32_t place = places_[member];
    if (place != no_index) {
        const Bounds old = bounds_at(place);
        if (overlap(grown(old, size_of(old)), bounds)) {
            set_bounds(place, bounds);
            enlarge_above(place / node_width, bounds);
            return;
        }
        clear_lane(place);
        wear_ += 1.0F / node_width;
    }
    insert(member, bounds);
}

void Tree::enlarge_above(std::uint32_t node, const Bounds& bounds) {
    for (; node != 0; node = links_[node].place / node_width) {
        const Bounds old = bounds_at(links_[node].place);
        if (encloses(old, bounds)) {
            return;
        }
        const Bounds larger = merged(old, bounds);
        set_bounds(links_[node].place, larger);
        wear_ += growth(size_of(larger) - size_of(old), links_[node].built_size);
    }
}

/// Descends into the child that grows least, until it reaches a node of items.
void Tree::insert(std::uint32_t member, const Bounds& bounds) {
    std::uint32_t node = 0;
    while (true) {
        std::uint32_t best = no_index;
        float least = infinity;
        for (std::uint32_t lanes = links_[node].used; lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<std::uint32_t>(std::countr_zero(lanes));
            if ((nodes_[node].children[lane] & node_bit) == 0) {
                continue;
            }
            const Bounds child = bounds_at(node * node_width + lane);
            const float cost = size_of(merged(child, bounds)) - 0.9F * size_of(child);
            if (cost < least) {
                least = cost;
                best = nodes_[node].children[lane] & ~node_bit;
            }
        }
        if (best != no_index) {
            node = best;
        } else if (links_[node].used == all_lanes) {
            split(node);
            node = node == 0 ? 0 : links_[node].place / node_width;
        } else {
            put_member(free_place(node), member, bounds);
            enlarge_above(node, bounds);
            return;
        }
    }
}

/// Moves half of a full node of items to a new sibling or, if the parent is full too, each half to a new child.
void Tree::split(std::uint32_t node) {
    std::array<Entry, node_width> entries;
    for (std::uint32_t lane = 0; lane < node_width; ++lane) {
        const Bounds bounds = bounds_at(node * node_width + lane);
        entries[lane] = {(bounds.min + bounds.max) * 0.5F, 0, members_[node * node_width + lane]};
    }
    const std::size_t half = divide(entries, true);
    const bool to_sibling = node != 0 && links_[links_[node].place / node_width].used != all_lanes;
    const auto move_out = [&](std::span<const Entry> part) {
        std::array<Bounds, node_width> bounds;
        for (std::size_t index = 0; index < part.size(); ++index) {
            bounds[index] = bounds_at(places_[part[index].member]);
            clear_lane(places_[part[index].member]);
        }
        const std::uint32_t added = add_node(free_place(to_sibling ? links_[node].place / node_width : node));
        for (std::size_t index = 0; index < part.size(); ++index) {
            put_member(free_place(added), part[index].member, bounds[index]);
        }
        set_bounds(links_[added].place, kernels_.enclose(nodes_[added]));
        links_[added].built_size = size_of(bounds_at(links_[added].place));
    };
    move_out(std::span(entries).first(half));
    if (to_sibling) {
        set_bounds(links_[node].place, kernels_.enclose(nodes_[node]));
    } else {
        move_out(std::span(entries).subspan(half));
    }
    wear_ += 1;
}

void Tree::refit() {
    wear_ = 0;
    for (auto node = static_cast<std::uint32_t>(nodes_.size()); node-- > 1;) {
        const Bounds bounds = kernels_.enclose(nodes_[node]);
        set_bounds(links_[node].place, bounds);
        wear_ += growth(size_of(bounds) - links_[node].built_size, links_[node].built_size);
    }
}

void Tree::rebuild(ItemBounds bounds) {
    entries_.clear();
    for (std::uint32_t member = 0; member < items_.size(); ++member) {
        if (items_[member] != ColliderIndex::none) {
            const Bounds& box = bounds[items_[member]];
            entries_.push_back({(box.min + box.max) * 0.5F, size_of(box), member});
        }
    }
    nodes_.clear();
    links_.clear();
    members_.clear();
    // With room to spare, so that the steps after the first need no more.
    const std::size_t expected = entries_.size() / 6 + 1;
    nodes_.reserve(expected);
    links_.reserve(expected);
    members_.reserve(expected * node_width);
    wear_ = 0;
    too_deep_ = false;
    build(add_node(no_index), entries_, bounds);
}

/// Splits the largest part again and again, until each lane has one or all fit in a node.
Bounds Tree::build(std::uint32_t node, std::span<Entry> entries, ItemBounds bounds) {
    std::array<std::span<Entry>, node_width> parts{entries};
    std::size_t count = 1;
    const auto smaller = [](std::span<Entry> a, std::span<Entry> b) { return a.size() < b.size(); };
    for (; count < node_width; ++count) {
        std::span<Entry>& largest = *std::max_element(parts.begin(), parts.begin() + count, smaller);
        if (largest.size() <= node_width) {
            break;
        }
        const std::size_t first = divide(largest, links_[node].depth >= deepest_uneven);
        parts[count] = largest.subspan(first);
        largest = largest.first(first);
    }
    for (const std::span<Entry> part : std::span(parts).first(count)) {
        if (count == 1 || part.size() == 1) {
            for (const Entry& entry : part) {
                put_member(free_place(node), entry.member, bounds[items_[entry.member]]);
            }
        } else {
            const std::uint32_t place = free_place(node);
            set_bounds(place, build(add_node(place), part, bounds));
        }
    }
    const Bounds all = kernels_.enclose(nodes_[node]);
    links_[node].built_size = size_of(all);
    return all;
}

/// Cuts through the middle of the longer side, which sets outliers and clusters apart at once. Items about as large
/// as the whole spread are taken out first, as they would bloat both halves. Returns the size of the first part.
std::size_t Tree::divide(std::span<Entry> entries, bool evenly) {
    Bounds centers = no_bounds;
    float largest = 0;
    float smallest = infinity;
    for (const Entry& entry : entries) {
        centers = merged(centers, entry.center);
        largest = greater(entry.size, largest);
        smallest = lesser(entry.size, smallest);
    }
    const Vec2 spread = centers.max - centers.min;
    const Vec2 axis = spread.x > spread.y ? Vec2{1, 0} : Vec2{0, 1};
    const float middle = dot(centers.min + centers.max, axis) / 2;
    std::size_t first = 0;
    if (!evenly && largest > 0.5F * size_of(centers) && largest > 4 * smallest) {
        first = partition_blindly(entries, [&](const Entry& entry) { return entry.size > largest / 3; });
    } else if (!evenly) {
        first = partition_blindly(entries, [&](const Entry& entry) { return dot(entry.center, axis) < middle; });
    }
    if (first == 0 || first == entries.size()) {
        first = entries.size() / 2;
        std::nth_element(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(first), entries.end(),
                         [&](const Entry& a, const Entry& b) { return dot(a.center, axis) < dot(b.center, axis); });
    }
    return first;
}

std::uint32_t Tree::add_node(std::uint32_t place) {
    const auto node = static_cast<std::uint32_t>(nodes_.size());
    TreeNode& added = nodes_.emplace_back();
    added.min_x.fill(infinity);
    added.min_y.fill(infinity);
    added.max_x.fill(-infinity);
    added.max_y.fill(-infinity);
    members_.resize(nodes_.size() * node_width);
    links_.push_back({.place = place});
    if (place != no_index) {
        const std::uint32_t parent = place / node_width;
        nodes_[parent].children[place % node_width] = node | node_bit;
        links_[parent].used |= 1U << place % node_width;
        links_[node].depth = links_[parent].depth + 1;
        too_deep_ |= links_[node].depth >= max_tree_depth;
    }
    return node;
}

void Tree::put_member(std::uint32_t place, std::uint32_t member, const Bounds& bounds) {
    nodes_[place / node_width].children[place % node_width] = number_of(items_[member]);
    links_[place / node_width].used |= 1U << place % node_width;
    members_[place] = member;
    places_[member] = place;
    set_bounds(place, bounds);
}

void Tree::clear_lane(std::uint32_t place) {
    links_[place / node_width].used &= ~(1U << place % node_width);
    set_bounds(place, no_bounds);
}

void Tree::set_bounds(std::uint32_t place, const Bounds& bounds) {
    TreeNode& node = nodes_[place / node_width];
    const std::uint32_t lane = place % node_width;
    node.min_x[lane] = bounds.min.x;
    node.min_y[lane] = bounds.min.y;
    node.max_x[lane] = bounds.max.x;
    node.max_y[lane] = bounds.max.y;
}

Bounds Tree::bounds_at(std::uint32_t place) const {
    const TreeNode& node = nodes_[place / node_width];
    const std::uint32_t lane = place % node_width;
    return {{node.min_x[lane], node.min_y[lane]}, {node.max_x[lane], node.max_y[lane]}};
}

std::uint32_t Tree::free_place(std::uint32_t node) const {
    assert(links_[node].used != all_lanes);
    return node * node_width + static_cast<std::uint32_t>(std::countr_one(links_[node].used));
}

}  // namespace graze
