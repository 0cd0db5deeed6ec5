#include "picking/unit_bounds.hpp"

#include <algorithm>
#include <array>

#include "math/pose.hpp"
#include "math/simd.hpp"

namespace graze::picking {

/// How many slots a kernel scans in one call.
constexpr std::uint32_t stretch = 2048;

UnitBounds::UnitBounds(Simd simd) : kernels_(kernels_for<ScanKernels>(choose_simd(simd))) {}

void UnitBounds::add(Vec2 position, const Bounds& extent) {
    tags_.push_back(tag_of(position));
    positions_.push_back(position);
    lows_.emplace_back();
    highs_.emplace_back();
    set_extent(static_cast<std::uint32_t>(positions_.size() - 1), extent);
}

void UnitBounds::remove(std::uint32_t slot) {
    const auto fill_gap = [slot](auto&... columns) { ((columns[slot] = columns.back(), columns.pop_back()), ...); };
    fill_gap(tags_, positions_, lows_, highs_);
    is_classified_ = false;
    drop_index();
}

void UnitBounds::clear() {
    tags_.clear();
    positions_.clear();
    lows_.clear();
    highs_.clear();
    reach_ = no_bounds;
    is_classified_ = false;
    drop_index();
}

void UnitBounds::set_position(std::uint32_t slot, Vec2 position) {
    tags_[slot] = tag_of(position);
    positions_[slot] = position;
    drop_index();
}

bool UnitBounds::set_positions(std::span<const Vec2> positions) {
    const Vec2 size = reach_.max - reach_.min;
    const float strides_per_pixel = 1 / clamped(greater(size.x, size.y), 1 / max_magnitude, max_magnitude);
    spare_tags_.resize(positions.size());
    spare_positions_.resize(positions.size());
    if (!kernels_.copy_finite(positions.data(), positions.size(), strides_per_pixel, spare_positions_.data(),
                              spare_tags_.data())) {
        return false;
    }
    tags_.swap(spare_tags_);
    positions_.swap(spare_positions_);
    strides_per_pixel_ = strides_per_pixel;
    drop_index();
    return true;
}

void UnitBounds::set_extent(std::uint32_t slot, const Bounds& extent) {
    lows_[slot] = extent.min;
    highs_[slot] = extent.max;
    reach_ = merged(reach_, extent);
    is_classified_ = false;
    drop_index();
}

void UnitBounds::expect_queries(std::size_t count) const {
    constexpr std::size_t scans_per_build = 128;
    if (is_indexed_.load(std::memory_order_acquire) ||
        queries_since_edit_.fetch_add(count, std::memory_order_relaxed) + count < scans_per_build) {
        return;
    }
    const std::scoped_lock lock(building_);
    if (!is_indexed_.load(std::memory_order_relaxed)) {
        if (!is_classified_) {
            grid_.classify(flat());
            is_classified_ = true;
        }
        grid_.file(flat());
        is_indexed_.store(true, std::memory_order_release);
    }
}

std::int64_t UnitBounds::strides_to(float coordinate) const {
    return static_cast<std::int64_t>(std::clamp<double>(coordinate * strides_per_pixel_, -0x1p31, 0x1p31 - 1));
}

Tag UnitBounds::tag_of(Vec2 position) const {
    return {static_cast<std::uint8_t>(strides_to(position.x)), static_cast<std::uint8_t>(strides_to(position.y))};
}

TagRange UnitBounds::tags_that_reach(const Bounds& box) const {
    const Bounds window{box.min - reach_.max, box.max - reach_.min};
    const auto span = [&](float from, float to) {
        return static_cast<std::uint8_t>(std::clamp<std::int64_t>(strides_to(to) - strides_to(from), 0, 0xFF));
    };
    return {tag_of(window.min), {span(window.min.x, window.max.x), span(window.min.y, window.max.y)}};
}

bool UnitBounds::is_index_quicker(std::span<const Bounds> boxes) const {
    constexpr double units_scanned_per_cell = 64;
    const double most_cells = static_cast<double>(positions_.size()) / units_scanned_per_cell;
    // A batch holds points, which cover about four cells of each level wherever they are.
    return !boxes.empty() && is_indexed_.load(std::memory_order_acquire) && grid_.cells_in(boxes[0]) <= most_cells;
}

std::vector<std::uint32_t> UnitBounds::find_among(std::span<const Vec2> positions, Vec2 point) const {
    const float doubt =
        4 * rounding_at(graze::extent_of(point) + graze::extent_of(reach_.min) + graze::extent_of(reach_.max));
    const Bounds window = grown({point - reach_.max, point - reach_.min}, doubt);
    const auto total = static_cast<std::uint32_t>(positions.size());
    std::array<std::uint32_t, stretch> slots;
    std::vector<std::uint32_t> found;
    for (std::uint32_t begin = 0; begin < total; begin += stretch) {
        const std::uint32_t count =
            kernels_.find_inside(positions.data(), begin, std::min(total, begin + stretch), window, slots.data());
        std::copy_if(slots.begin(), slots.begin() + count, std::back_inserter(found), [&](std::uint32_t slot) {
            return is_finite(positions[slot]) &&
                   encloses(moved({lows_[slot], highs_[slot]}, positions[slot]), {point, point});
        });
    }
    return found;
}

void UnitBounds::scan(const Bounds& box, std::uint32_t number, std::vector<Touch>& touches) const {
    const FlatBounds units = flat();
    const TagRange range = tags_that_reach(box);
    std::array<std::uint32_t, stretch> slots;
    touches.clear();
    for (std::uint32_t begin = 0; begin < units.count; begin += stretch) {
        const std::uint32_t count =
            kernels_.find(units, begin, std::min(units.count, begin + stretch), box, range, slots.data());
        std::for_each_n(slots.begin(), count, [&](std::uint32_t slot) { touches.push_back({number, slot}); });
    }
}

}  // namespace graze::picking
