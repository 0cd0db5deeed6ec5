#pragma once

/// The order in which constraints are solved. It follows from the state alone, and leaves threads free to share it.

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <vector>

#include "solver/contact.hpp"

namespace graze {

/// A constraint's region and colour in one number.
using Bucket = std::uint16_t;
inline constexpr std::uint32_t buckets_per_region = colour_count + 1;

/// The first colour that is not among the bits of `taken`.
inline std::uint8_t first_free_colour(std::uint32_t taken) {
    return static_cast<std::uint8_t>(std::min<int>(std::countr_one(taken), overflow_colour));
}

/// The last such colour. Contacts with the level take these, so that it has the last word in each pass.
inline std::uint8_t last_free_colour(std::uint32_t taken) {
    const int above = std::countl_one(taken << (32 - colour_count));
    return static_cast<std::uint8_t>(above < colour_count ? colour_count - 1 - above : overflow_colour);
}

/// As many awake bodies and joints as this are work for more than one thread.
inline constexpr std::size_t many_joints = 320;

/// Nested dissection by body index. The leaves of a binary tree each hold a range of bodies, and a constraint belongs
/// to the lowest region that holds both of its own. Regions are numbered from 1, as in a heap.
///
/// Bodies that were made together mostly lie together. A thread can then solve all colours of a subtree with no wait
/// and no shared cache line, either of which costs more than solving a few hundred contacts.
class Regions {
public:
    Regions() = default;
    /// `bodies` is sorted. Many joints are worth two leaves on fewer bodies.
    Regions(std::span<const BodyIndex> bodies, std::size_t joint_count) {
        constexpr std::size_t least_in_leaf = 768;
        constexpr std::size_t most_leaves = 16;
        const std::size_t fewest_leaves = std::min(bodies.size(), joint_count) >= many_joints ? 2 : 1;
        leaves_ = static_cast<std::uint32_t>(
            std::bit_floor(std::clamp(bodies.size() / least_in_leaf, fewest_leaves, most_leaves)));
        if (leaves_ > 1) {
            first_ = number_of(bodies.front());
            scale_ = (std::uint64_t{leaves_} << 32) / (number_of(bodies.back()) - first_ + 1);
        }
    }

    /// Also the number of the first leaf.
    [[nodiscard]] std::uint32_t leaves() const { return leaves_; }
    [[nodiscard]] std::uint32_t bucket_count() const { return 2 * leaves_ * buckets_per_region; }

    [[nodiscard]] std::uint32_t leaf_of(BodyIndex body) const {
        const std::uint32_t offset = std::max(number_of(body), first_) - first_;
        return leaves_ + std::min(static_cast<std::uint32_t>(offset * scale_ >> 32), leaves_ - 1);
    }

    /// For a constraint between two rigid bodies, or with one of them given twice.
    [[nodiscard]] Bucket bucket_of(BodyIndex body, BodyIndex other, std::uint8_t colour) const {
        const std::uint32_t leaf = leaf_of(body);
        return static_cast<Bucket>((leaf >> std::bit_width(leaf ^ leaf_of(other))) * buckets_per_region + colour);
    }

private:
    std::uint32_t leaves_ = 1;
    std::uint32_t first_ = 0;
    std::uint64_t scale_ = 0;
};

/// The indices of constraints, sorted by bucket.
template <class Index>
class Schedule {
public:
    /// Leaves out the items whose bucket is not below `bucket_count`.
    void sort(std::span<const Index> items, std::span<const Bucket> buckets, std::uint32_t bucket_count);

    [[nodiscard]] std::span<const Index> all() const { return std::span(items_).first(starts_[bucket_count_]); }
    [[nodiscard]] std::uint32_t start_of(std::uint32_t bucket) const {
        return starts_[std::min(bucket, bucket_count_)];
    }
    [[nodiscard]] std::span<const Index> operator[](std::uint32_t bucket) const {
        return std::span(items_).subspan(start_of(bucket), start_of(bucket + 1) - start_of(bucket));
    }

private:
    std::vector<Index> items_;
    std::vector<std::uint32_t> starts_{0};
    std::uint32_t bucket_count_ = 0;
};

/// A counting sort, with one more bucket for what is left out.
template <class Index>
void Schedule<Index>::sort(std::span<const Index> items, std::span<const Bucket> buckets, std::uint32_t bucket_count) {
    assert(items.size() == buckets.size());
    bucket_count_ = items.empty() ? 0 : bucket_count;
    starts_.assign(bucket_count_ + 3, 0);
    items_.resize(items.size());
    std::uint32_t* const next = starts_.data() + 1;
    for (const Bucket bucket : buckets) {
        ++next[std::min<std::uint32_t>(bucket, bucket_count) + 1];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t place = 0; place < items.size(); ++place) {
        items_[next[std::min<std::uint32_t>(buckets[place], bucket_count)]++] = items[place];
    }
}

}  // namespace graze
