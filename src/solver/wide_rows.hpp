#pragma once

/// For kernel files: vectors of the target's width, and moving rows of four floats in and out of them.

#include <array>
#include <cstdint>

#include "math/wide.hpp"

HWY_BEFORE_NAMESPACE();
namespace graze::HWY_NAMESPACE {

using Floats = hn::CappedTag<float, max_lanes>;
using Wide = hn::Vec<Floats>;
inline constexpr std::uint32_t lanes = hn::MaxLanes(Floats{});

/// A float for each lane, in memory.
struct alignas(lanes * sizeof(float)) Column {
    std::array<float, lanes> values;
};
using RowNumbers = std::array<std::uint32_t, lanes>;

HWY_INLINE Wide load(const Column& column) {
    return hn::Load(Floats{}, column.values.data());
}
HWY_INLINE void store(Wide value, Column& column) {
    hn::Store(value, Floats{}, column.values.data());
}
HWY_INLINE Wide splat(float value) {
    return hn::Set(Floats{}, value);
}

/// x86 has these very comparisons as instructions; others treat zeros and NaNs in their own way.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR
HWY_INLINE Wide larger(Wide a, Wide b) {
    return hn::Max(a, b);
}
HWY_INLINE Wide smaller(Wide a, Wide b) {
    return hn::Min(a, b);
}
#else
HWY_INLINE Wide larger(Wide a, Wide b) {
    return hn::IfThenElse(a > b, a, b);
}
HWY_INLINE Wide smaller(Wide a, Wide b) {
    return hn::IfThenElse(a < b, a, b);
}
#endif

struct Row {
    Wide x;
    Wide y;
    Wide z;
    Wide w;
};

#if HWY_TARGET == HWY_SCALAR

template <std::size_t stride>
HWY_INLINE Row gather(const void* rows, const RowNumbers& numbers) {
    const auto* row = static_cast<const float*>(rows) + numbers[0] * stride / sizeof(float);
    return {splat(row[0]), splat(row[1]), splat(row[2]), splat(row[3])};
}

HWY_INLINE void scatter(const Row& values, void* rows, const RowNumbers& numbers, std::uint32_t writable) {
    if (writable != 0) {
        float* row = static_cast<float*>(rows) + std::size_t{numbers[0]} * 4;
        row[0] = hn::GetLane(values.x);
        row[1] = hn::GetLane(values.y);
        row[2] = hn::GetLane(values.z);
    }
}

#else

/// Transposes each block of four lanes.
HWY_INLINE Row transposed(const Row& in) {
    const Floats d;
    const Wide low_xz = hn::InterleaveLower(d, in.x, in.z);
    const Wide low_yw = hn::InterleaveLower(d, in.y, in.w);
    const Wide high_xz = hn::InterleaveUpper(d, in.x, in.z);
    const Wide high_yw = hn::InterleaveUpper(d, in.y, in.w);
    return {hn::InterleaveLower(d, low_xz, low_yw), hn::InterleaveUpper(d, low_xz, low_yw),
            hn::InterleaveLower(d, high_xz, high_yw), hn::InterleaveUpper(d, high_xz, high_yw)};
}

/// The rows of every fourth lane, one to a block.
template <std::size_t stride, class Tag>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag d, const float* rows, const std::uint32_t* numbers) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        return hn::LoadU(d, rows + *numbers * (stride / sizeof(float)));
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(d, load_blocks<stride>(half, rows, numbers + hn::MaxLanes(half)),
                           load_blocks<stride>(half, rows, numbers));
    }
}

template <bool all_writable, class Tag>
HWY_INLINE void store_blocks(Tag d, hn::Vec<Tag> blocks, float* rows, const std::uint32_t* numbers,
                             std::uint32_t writable) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        if (all_writable || (writable & 1) != 0) {
            hn::StoreU(blocks, d, rows + std::size_t{*numbers} * 4);
        }
    } else {
        const hn::Half<Tag> half;
        constexpr std::size_t skip = hn::MaxLanes(hn::Half<Tag>{});
        store_blocks<all_writable>(half, hn::LowerHalf(half, blocks), rows, numbers, writable);
        store_blocks<all_writable>(half, hn::UpperHalf(half, blocks), rows, numbers + skip, writable >> skip);
    }
}

/// Row `numbers[lane]` goes to each lane. Rows are `stride` bytes apart.
template <std::size_t stride>
HWY_INLINE Row gather(const void* rows, const RowNumbers& numbers) {
    const Floats d;
    const auto* first = static_cast<const float*>(rows);
    return transposed({load_blocks<stride>(d, first, numbers.data()), load_blocks<stride>(d, first, &numbers[1]),
                       load_blocks<stride>(d, first, &numbers[2]), load_blocks<stride>(d, first, &numbers[3])});
}

template <bool all_writable>
HWY_INLINE void store_rows(const Row& blocks, float* rows, const RowNumbers& numbers, std::uint32_t writable) {
    store_blocks<all_writable>(Floats{}, blocks.x, rows, numbers.data(), writable);
    store_blocks<all_writable>(Floats{}, blocks.y, rows, &numbers[1], writable >> 1);
    store_blocks<all_writable>(Floats{}, blocks.z, rows, &numbers[2], writable >> 2);
    store_blocks<all_writable>(Floats{}, blocks.w, rows, &numbers[3], writable >> 3);
}

/// Writes the lanes whose bit is set. The others may be rows that other threads read.
HWY_INLINE void scatter(const Row& values, void* rows, const RowNumbers& numbers, std::uint32_t writable) {
    if (writable == (1U << lanes) - 1) {
        store_rows<true>(transposed(values), static_cast<float*>(rows), numbers, writable);
    } else if (writable != 0) {
        store_rows<false>(transposed(values), static_cast<float*>(rows), numbers, writable);
    }
}

#endif

}  // namespace graze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
