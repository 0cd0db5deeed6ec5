#pragma once

/// The order in which constraints are solved. It follows from the state alone, and leaves threads free to share it.

#include <algorithm>
#include <bit>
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

/// Nested dissection by body index. The leaves of a binary tree each hold a range of bodies, and a constraint belongs
/// to the lowest region that holds both of its own. Regions are numbered from 1, as in a heap.
///
/// Bodies that were made together mostly lie together. A thread can then solve all colours of a subtree with no wait
/// and no shared cache line, either of which costs more than solving a few hundred contacts.
class Regions {
public:
    Regions() = default;
    /// `bodies` is sorted.
    explicit Regions(std::span<const std::uint32_t> bodies) {
        constexpr std::size_t least_in_leaf = 768;
        constexpr std::size_t most_leaves = 16;
        leaves_ = static_cast<std::uint32_t>(
            std::bit_floor(std::clamp<std::size_t>(bodies.size() / least_in_leaf, 1, most_leaves)));
        if (leaves_ > 1) {
            first_ = bodies.front();
            scale_ = (std::uint64_t{leaves_} << 32) / (bodies.back() - first_ + 1);
        }
    }

    /// Also the number of the first leaf.
    [[nodiscard]] std::uint32_t leaves() const { return leaves_; }
    [[nodiscard]] std::uint32_t bucket_count() const { return 2 * leaves_ * buckets_per_region; }

    [[nodiscard]] std::uint32_t leaf_of(std::uint32_t body) const {
        return leaves_ +
               std::min(static_cast<std::uint32_t>((std::max(body, first_) - first_) * scale_ >> 32), leaves_ - 1);
    }

    /// For a constraint between two rigid bodies, or with one of them given twice.
    [[nodiscard]] Bucket bucket_of(std::uint32_t body, std::uint32_t other, std::uint8_t colour) const {
        const std::uint32_t leaf = leaf_of(body);
        return static_cast<Bucket>((leaf >> std::bit_width(leaf ^ leaf_of(other))) * buckets_per_region + colour);
    }

private:
    std::uint32_t leaves_ = 1;
    std::uint32_t first_ = 0;
    std::uint64_t scale_ = 0;
};

/// The indices of constraints, sorted by bucket.
class Schedule {
public:
    /// Leaves out the items whose bucket is not below `bucket_count`.
    void sort(std::span<const std::uint32_t> items, std::span<const Bucket> buckets, std::uint32_t bucket_count);

    [[nodiscard]] std::span<const std::uint32_t> all() const { return std::span(items_).first(starts_[bucket_count_]); }
    [[nodiscard]] std::uint32_t start_of(std::uint32_t bucket) const {
        return starts_[std::min(bucket, bucket_count_)];
    }
    [[nodiscard]] std::span<const std::uint32_t> operator[](std::uint32_t bucket) const {
        return std::span(items_).subspan(start_of(bucket), start_of(bucket + 1) - start_of(bucket));
    }

private:
    std::vector<std::uint32_t> items_;
    std::vector<std::uint32_t> starts_{0};
    std::uint32_t bucket_count_ = 0;
};

}  // namespace graze
