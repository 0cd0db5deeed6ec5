#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/slots.hpp"

namespace graze {

/// A set of indices that is read back in rising order, at a cost that follows its members rather than its range.
/// Each flag is a byte, so threads may add different members at once.
class FlagSet {
public:
    /// Makes room for indices below `size`.
    void cover(std::size_t size) {
        if (size > flags_.size()) {
            grow(size);
        }
    }

    void add(std::uint32_t index) {
        flags_[index] = 1;
        raise(blocks_[index / block_size]);
        raise(any_);
    }
    void remove(std::uint32_t index) { flags_[index] = 0; }
    [[nodiscard]] bool has(std::uint32_t index) const { return flags_[index] != 0; }
    /// False only if the set is empty.
    [[nodiscard]] bool may_have_members() const { return __atomic_load_n(&any_, __ATOMIC_ACQUIRE) != 0; }

    /// An upper bound that costs less than a count.
    [[nodiscard]] std::size_t most_members() const;

    /// Replaces `members`.
    void list(std::vector<std::uint32_t>& members) const;
    /// As `list`, but leaves out the sorted `known`.
    void list_without(std::span<const std::uint32_t> known, std::vector<std::uint32_t>& members) const;
    /// Notes the blocks that `remove` has emptied, so that `list` skips them.
    void tidy();
    void clear();

    [[nodiscard]] std::size_t bytes() const { return bytes_of(flags_) + bytes_of(blocks_); }

private:
    static constexpr std::uint32_t block_size = 64;

    /// Reads first: a write would take the cache line from the other threads.
    static void raise(std::uint8_t& flag) {
        if (__atomic_load_n(&flag, __ATOMIC_RELAXED) == 0) {
            __atomic_store_n(&flag, 1, __ATOMIC_RELAXED);
        }
    }
    void grow(std::size_t size);
    template <class Visit>
    void for_each_block(const Visit& visit) const;
    [[nodiscard]] std::uint64_t bits_of(std::uint32_t block) const;

    std::vector<std::uint8_t> flags_;
    std::vector<std::uint8_t> blocks_;  ///< Zero where a block of flags is sure to be empty.
    std::uint8_t any_ = 0;
};

}  // namespace graze
