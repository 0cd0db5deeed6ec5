#include "base/flag_set.hpp"

#include <bit>
#include <cstring>

namespace graze {
namespace {

static_assert(std::endian::native == std::endian::little);

/// Eight bytes of 0 or 1, as eight bits.
std::uint64_t pack_eight(const std::uint8_t* flags) {
    std::uint64_t word = 0;
    std::memcpy(&word, flags, sizeof word);
    return word * 0x0102040810204080ULL >> 56;
}

}  // namespace

void FlagSet::grow(std::size_t size) {
    const std::size_t blocks = (size / block_size / 8 + 1) * 8;
    blocks_.resize(blocks);
    flags_.resize(blocks * block_size);
}

template <class Visit>
void FlagSet::for_each_block(const Visit& visit) const {
    for (std::uint32_t first = 0; any_ != 0 && first < blocks_.size(); first += 8) {
        for (std::uint64_t bits = pack_eight(&blocks_[first]); bits != 0; bits &= bits - 1) {
            visit(first + static_cast<std::uint32_t>(std::countr_zero(bits)));
        }
    }
}

std::uint64_t FlagSet::bits_of(std::uint32_t block) const {
    std::uint64_t bits = 0;
    for (std::uint32_t offset = 0; offset < block_size; offset += 8) {
        bits |= pack_eight(&flags_[block * block_size + offset]) << offset;
    }
    return bits;
}

void FlagSet::list(std::vector<std::uint32_t>& members) const {
    std::size_t count = 0;
    for_each_block([&](std::uint32_t block) {
        if (members.size() < count + block_size) {
            members.resize(count + block_size);
        }
        std::uint32_t* next = members.data() + count;
        std::uint64_t bits = bits_of(block);
        if (bits == ~0ULL) {
            for (std::uint32_t offset = 0; offset < block_size; ++offset) {
                *next++ = block * block_size + offset;
            }
            bits = 0;
        }
        for (; bits != 0; bits &= bits - 1) {
            *next++ = block * block_size + static_cast<std::uint32_t>(std::countr_zero(bits));
        }
        count = static_cast<std::size_t>(next - members.data());
    });
    members.resize(count);
}

void FlagSet::list_without(std::span<const std::uint32_t> known, std::vector<std::uint32_t>& members) const {
    list(members);
    std::size_t place = 0;
    std::size_t kept = 0;
    for (const std::uint32_t member : members) {
        while (place < known.size() && known[place] < member) {
            ++place;
        }
        if (place == known.size() || known[place] != member) {
            members[kept++] = member;
        }
    }
    members.resize(kept);
}

std::size_t FlagSet::most_members() const {
    std::size_t count = 0;
    for_each_block([&](std::uint32_t) { count += block_size; });
    return count;
}

void FlagSet::tidy() {
    std::uint8_t any = 0;
    for_each_block([&](std::uint32_t block) {
        blocks_[block] = bits_of(block) == 0 ? 0 : 1;
        any |= blocks_[block];
    });
    any_ = any;
}

void FlagSet::clear() {
    for_each_block([&](std::uint32_t block) {
        blocks_[block] = 0;
        std::memset(&flags_[std::size_t{block} * block_size], 0, block_size);
    });
    __atomic_store_n(&any_, 0, __ATOMIC_RELEASE);
}

}  // namespace graze
