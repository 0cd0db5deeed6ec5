#include <algorithm>
#include <bit>

#include "graze/limits.hpp"
#include "picking/scan_kernels.hpp"

#include "math/wide.hpp"

HWY_BEFORE_NAMESPACE();
namespace graze::picking {
namespace {

using Wide = hn::ScalableTag<float>;
using Single = hn::CappedTag<float, 1>;

template <class Floats>
HWY_INLINE void list_lanes(Floats floats, hn::Mask<Floats> chosen, std::uint32_t first_slot, std::uint32_t*& found) {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(floats, chosen, bytes);
    for (unsigned bits = bytes[0] | bytes[1] << 8U; bits != 0; bits &= bits - 1) {
        *found++ = first_slot + static_cast<std::uint32_t>(std::countr_zero(bits));
    }
}

/// Takes as many whole vectors as fit from `slot` to `end`, and advances `slot` and `found` past what it did.
template <class Floats>
HWY_INLINE void find_by_bounds(Floats floats, const FlatBounds& units, std::uint32_t& slot, std::uint32_t end,
                               const Bounds& box, std::uint32_t*& found) {
    const auto lanes = static_cast<std::uint32_t>(hn::Lanes(floats));
    for (; slot + lanes <= end; slot += lanes) {
        hn::Vec<Floats> x;
        hn::Vec<Floats> y;
        hn::Vec<Floats> to_x;
        hn::Vec<Floats> to_y;
        hn::LoadInterleaved2(floats, &units.positions[slot].x, x, y);
        hn::LoadInterleaved2(floats, &units.lows[slot].x, to_x, to_y);
        const auto starts_before =
            hn::And(x + to_x <= hn::Set(floats, box.max.x), y + to_y <= hn::Set(floats, box.max.y));
        hn::LoadInterleaved2(floats, &units.highs[slot].x, to_x, to_y);
        const auto ends_after = hn::And(x + to_x >= hn::Set(floats, box.min.x), y + to_y >= hn::Set(floats, box.min.y));
        list_lanes(floats, hn::And(starts_before, ends_after), slot, found);
    }
}

std::uint32_t find(const FlatBounds& units, std::uint32_t begin, std::uint32_t end, const Bounds& box, TagRange range,
                   std::uint32_t* slots) {
    static_assert(std::endian::native == std::endian::little, "x must be a tag's low byte");
    const hn::ScalableTag<std::uint16_t> pairs;
    const auto lanes = static_cast<std::uint32_t>(hn::Lanes(pairs));
    const auto* tags = reinterpret_cast<const std::uint16_t*>(units.tags);
    const auto high_byte = [&](int value) HWY_ATTR { return hn::Set(pairs, static_cast<std::uint16_t>(value << 8)); };
    const auto first_x = high_byte(range.first.x);
    const auto first_y = high_byte(range.first.y);
    const auto span_x = high_byte(range.span.x);
    const auto span_y = hn::Or(high_byte(range.span.y), hn::Set(pairs, 0xFF));
    std::uint32_t* found = slots;
    for (; begin + lanes <= end; begin += lanes) {
        const auto tag = hn::LoadU(pairs, tags + begin);
        const auto excess =
            hn::Or(hn::SaturatedSub(hn::ShiftLeft<8>(tag) - first_x, span_x), hn::SaturatedSub(tag - first_y, span_y));
        if (HWY_UNLIKELY(!hn::AllFalse(pairs, excess == hn::Zero(pairs)))) {
            std::uint32_t slot = begin;
            find_by_bounds(Wide(), units, slot, begin + lanes, box, found);
        }
    }
    find_by_bounds(Single(), units, begin, end, box, found);
    return static_cast<std::uint32_t>(found - slots);
}

/// As `find_by_bounds`, by the positions alone. The window is copied, as `found` might otherwise point into it.
template <class Floats>
HWY_INLINE void find_by_positions(Floats floats, const Vec2* positions, std::uint32_t& slot, std::uint32_t end,
                                  const Bounds window, std::uint32_t*& found) {
    const auto lanes = static_cast<std::uint32_t>(hn::Lanes(floats));
    for (; slot + lanes <= end; slot += lanes) {
        hn::Vec<Floats> x;
        hn::Vec<Floats> y;
        hn::LoadInterleaved2(floats, &positions[slot].x, x, y);
        const auto inside = hn::And(hn::And(x >= hn::Set(floats, window.min.x), x <= hn::Set(floats, window.max.x)),
                                    hn::And(y >= hn::Set(floats, window.min.y), y <= hn::Set(floats, window.max.y)));
        if (HWY_UNLIKELY(!hn::AllFalse(floats, inside))) {
            list_lanes(floats, inside, slot, found);
        }
    }
}

std::uint32_t find_inside(const Vec2* positions, std::uint32_t begin, std::uint32_t end, const Bounds& window,
                          std::uint32_t* slots) {
    std::uint32_t* found = slots;
    find_by_positions(Wide(), positions, begin, end, window, found);
    find_by_positions(Single(), positions, begin, end, window, found);
    return static_cast<std::uint32_t>(found - slots);
}

/// Copies coordinates, which need not come in pairs.
struct Copier {
    const float* from;
    float strides_per_pixel;
    float* to;
    std::uint8_t* tags;
    std::size_t done = 0;

    /// Takes as many whole vectors as fit before `end`.
    template <class Floats>
    HWY_INLINE bool copy_finite(Floats floats, std::size_t end) {
        const hn::Rebind<std::uint8_t, Floats> bytes;
        const auto limit = hn::Set(floats, max_magnitude);
        const auto scale = hn::Set(floats, strides_per_pixel);
        auto finite = hn::Zero(floats) <= limit;
        for (; done + hn::Lanes(floats) <= end; done += hn::Lanes(floats)) {
            const auto value = hn::LoadU(floats, from + done);
            const auto is_finite = hn::Abs(value) <= limit;
            finite = hn::And(finite, is_finite);
            hn::StoreU(value, floats, to + done);
            const auto strides =
                hn::ConvertTo(hn::RebindToSigned<Floats>(), hn::IfThenElseZero(is_finite, value * scale));
            hn::StoreU(hn::TruncateTo(bytes, hn::BitCast(hn::RebindToUnsigned<Floats>(), strides)), bytes, tags + done);
        }
        return hn::AllTrue(floats, finite);
    }
};

bool copy_finite(const Vec2* from, std::size_t count, float strides_per_pixel, Vec2* to, Tag* tags) {
    Copier copier{reinterpret_cast<const float*>(from), strides_per_pixel, reinterpret_cast<float*>(to),
                  reinterpret_cast<std::uint8_t*>(tags)};
    // A store that straddles two cache lines costs two.
    const std::size_t unaligned = (0 - reinterpret_cast<std::uintptr_t>(to) / sizeof(float)) % hn::Lanes(Wide());
    return copier.copy_finite(Single(), std::min(unaligned, 2 * count)) && copier.copy_finite(Wide(), 2 * count) &&
           copier.copy_finite(Single(), 2 * count);
}

}  // namespace
}  // namespace graze::picking
HWY_AFTER_NAMESPACE();

template <>
const graze::picking::ScanKernels& graze::kernels_of<graze::picking::ScanKernels, graze::GRAZE_SIMD_TARGET>() {
    static constexpr picking::ScanKernels kernels{picking::find, picking::find_inside, picking::copy_finite};
    return kernels;
}
