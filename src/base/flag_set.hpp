#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>
#include <tuple>
#include <vector>

#include "base/indices.hpp"
#include "base/platform.hpp"

namespace graze {

/// A set of indices that is read back in rising order, at a cost that follows its members rather than its range.
/// Each flag is a byte, so threads may add different members at once.
template <class Index>
class FlagSet {
public:
    /// Makes room for indices below `size`.
    void cover(std::size_t size) {
        if (size > flags_.size()) [[unlikely]] {
            const std::size_t blocks = (size / block_size / 8 + 1) * 8;
            blocks_.resize(blocks);
            flags_.resize(blocks * block_size);
        }
    }
    [[nodiscard]] bool covers(std::size_t size) const { return size <= flags_.size(); }

    void add(Index index) {
        flags_[place_of(index)] = 1;
        raise(blocks_[place_of(index) / block_size]);
        raise(any_);
    }
    void remove(Index index) { flags_[place_of(index)] = 0; }
    [[nodiscard]] bool has(Index index) const { return flags_[place_of(index)] != 0; }
    /// False only if the set is empty.
    [[nodiscard]] bool may_have_members() const { return load_byte<std::memory_order_acquire>(any_) != 0; }

    /// An upper bound that costs less than a count.
    [[nodiscard]] std::size_t most_members() const {
        std::size_t count = 0;
        for_each_block([&](std::uint32_t) { count += block_size; });
        return count;
    }

    /// Replaces `members`.
    void list(std::vector<Index>& members) const;
    /// As `list`, but leaves out the sorted `known`.
    void list_without(std::span<const Index> known, std::vector<Index>& members) const;

    /// Notes the blocks that `remove` has emptied, so that `list` skips them.
    void tidy() {
        std::uint8_t any = 0;
        for_each_block([&](std::uint32_t block) {
            blocks_[block] = bits_of(block) == 0 ? 0 : 1;
            any |= blocks_[block];
        });
        any_ = any;
    }

    void clear() {
        for_each_block([&](std::uint32_t block) {
            blocks_[block] = 0;
            std::memset(&flags_[std::size_t{block} * block_size], 0, block_size);
        });
        store_byte<std::memory_order_release>(any_, 0);
    }

    /// As `Slots::members`.
    [[nodiscard]] auto members() const {
        const auto& [flags, blocks, any] = *this;
        return std::tie(flags, blocks, any);
    }

private:
    static constexpr std::uint32_t block_size = 64;

    [[nodiscard]] std::uint32_t place_of(Index index) const {
        assert(number_of(index) < flags_.size());
        return number_of(index);
    }

    /// Reads first: a write would take the cache line from the other threads.
    static void raise(std::uint8_t& flag) {
        if (load_byte<std::memory_order_relaxed>(flag) == 0) {
            store_byte<std::memory_order_relaxed>(flag, 1);
        }
    }

    /// Eight bytes of 0 or 1, as eight bits.
    static std::uint64_t pack_eight(const std::uint8_t* flags) {
        static_assert(std::endian::native == std::endian::little);
        std::uint64_t word = 0;
        std::memcpy(&word, flags, sizeof word);
        return word * 0x0102040810204080ULL >> 56;
    }

    template <class Visit>
    void for_each_block(const Visit& visit) const {
        for (std::uint32_t first = 0; any_ != 0 && first < blocks_.size(); first += 8) {
            for (std::uint64_t bits = pack_eight(&blocks_[first]); bits != 0; bits &= bits - 1) {
                visit(first + static_cast<std::uint32_t>(std::countr_zero(bits)));
            }
        }
    }

    [[nodiscard]] std::uint64_t bits_of(std::uint32_t block) const {
        std::uint64_t bits = 0;
        for (std::uint32_t offset = 0; offset < block_size; offset += 8) {
            bits |= pack_eight(&flags_[block * block_size + offset]) << offset;
        }
        return bits;
    }

    std::vector<std::uint8_t> flags_;
    std::vector<std::uint8_t> blocks_;  ///< Zero where a block of flags is sure to be empty.
    std::uint8_t any_ = 0;
};

template <class Index>
void FlagSet<Index>::list(std::vector<Index>& members) const {
    std::size_t count = 0;
    for_each_block([&](std::uint32_t block) {
        if (members.size() < count + block_size) {
            members.resize(count + block_size);
        }
        Index* next = members.data() + count;
        std::uint64_t bits = bits_of(block);
        if (bits == ~0ULL) {
            for (std::uint32_t offset = 0; offset < block_size; ++offset) {
                *next++ = Index{block * block_size + offset};
            }
            bits = 0;
        }
        for (; bits != 0; bits &= bits - 1) {
            *next++ = Index{block * block_size + static_cast<std::uint32_t>(std::countr_zero(bits))};
        }
        count = static_cast<std::size_t>(next - members.data());
    });
    members.resize(count);
}

template <class Index>
void FlagSet<Index>::list_without(std::span<const Index> known, std::vector<Index>& members) const {
    list(members);
    std::size_t place = 0;
    std::size_t kept = 0;
    for (const Index member : members) {
        while (place < known.size() && known[place] < member) {
            ++place;
        }
        if (place == known.size() || known[place] != member) {
            members[kept++] = member;
        }
    }
    members.resize(kept);
}

}  // namespace graze
