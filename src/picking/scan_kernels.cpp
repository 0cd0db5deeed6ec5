#include <algorithm>
#include <bit>

#include "graze/limits.hpp"
#include "picking/scan.hpp"

#include "math/wide.hpp"

HWY_BEFORE_NAMESPACE();
namespace graze::picking {
namespace {

using Wide = hn::ScalableTag<float>;
using Single = hn::CappedTag<float, 1>;

/// Takes as many whole vectors as fit from `slot` to `end`, and advances `slot` and `found` past what it did.
template <class Tag>
HWY_INLINE void find_in(Tag tag, const FlatBounds& units, std::uint32_t& slot, std::uint32_t end, const Bounds box,
                        std::uint32_t*& found) {
    const auto lanes = static_cast<std::uint32_t>(hn::Lanes(tag));
    const Vec2* const positions = units.positions;
    const auto left = hn::Set(tag, box.min.x - units.reach.max.x);
    const auto right = hn::Set(tag, box.max.x - units.reach.min.x);
    const auto top = hn::Set(tag, box.min.y - units.reach.max.y);
    const auto bottom = hn::Set(tag, box.max.y - units.reach.min.y);
    for (; slot + lanes <= end; slot += lanes) {
        hn::Vec<Tag> x;
        hn::Vec<Tag> y;
        hn::LoadInterleaved2(tag, &positions[slot].x, x, y);
        if (HWY_LIKELY(hn::AllFalse(tag, hn::And(hn::And(x >= left, x <= right), hn::And(y >= top, y <= bottom))))) {
            continue;
        }
        hn::Vec<Tag> to_x;
        hn::Vec<Tag> to_y;
        hn::LoadInterleaved2(tag, &units.lows[slot].x, to_x, to_y);
        auto touches = hn::And(x + to_x <= hn::Set(tag, box.max.x), y + to_y <= hn::Set(tag, box.max.y));
        hn::LoadInterleaved2(tag, &units.highs[slot].x, to_x, to_y);
        touches = hn::And(touches, hn::And(x + to_x >= hn::Set(tag, box.min.x), y + to_y >= hn::Set(tag, box.min.y)));
        std::uint8_t bytes[8] = {};
        hn::StoreMaskBits(tag, touches, bytes);
        for (unsigned bits = bytes[0] | bytes[1] << 8U; bits != 0; bits &= bits - 1) {
            *found++ = slot + static_cast<std::uint32_t>(std::countr_zero(bits));
        }
    }
}

std::uint32_t find(const FlatBounds& units, std::uint32_t begin, std::uint32_t end, const Bounds& box,
                   std::uint32_t* slots) {
    std::uint32_t* found = slots;
    find_in(Wide(), units, begin, end, box, found);
    find_in(Single(), units, begin, end, box, found);
    return static_cast<std::uint32_t>(found - slots);
}

/// As `find_in`, it advances `index` by whole vectors.
template <class Tag>
HWY_INLINE bool copy_finite_in(Tag tag, const float* from, float* to, std::size_t& index, std::size_t end) {
    const auto limit = hn::Set(tag, max_magnitude);
    auto finite = hn::Zero(tag) <= limit;
    for (; index + hn::Lanes(tag) <= end; index += hn::Lanes(tag)) {
        const auto value = hn::LoadU(tag, from + index);
        finite = hn::And(finite, hn::Abs(value) <= limit);
        hn::StoreU(value, tag, to + index);
    }
    return hn::AllTrue(tag, finite);
}

bool copy_finite(const Vec2* from, Vec2* to, std::size_t count) {
    const auto* source = reinterpret_cast<const float*>(from);
    auto* target = reinterpret_cast<float*>(to);
    // A store that straddles two cache lines costs two.
    const std::size_t unaligned = (0 - reinterpret_cast<std::uintptr_t>(to) / sizeof(float)) % hn::Lanes(Wide());
    std::size_t index = 0;
    return copy_finite_in(Single(), source, target, index, std::min(unaligned, 2 * count)) &&
           copy_finite_in(Wide(), source, target, index, 2 * count) &&
           copy_finite_in(Single(), source, target, index, 2 * count);
}

}  // namespace
}  // namespace graze::picking
HWY_AFTER_NAMESPACE();

template <>
const graze::picking::ScanKernels& graze::kernels_of<graze::picking::ScanKernels, graze::GRAZE_SIMD_TARGET>() {
    static constexpr picking::ScanKernels kernels{picking::find, picking::copy_finite};
    return kernels;
}
