#include "picking/unit_bounds.hpp"

#include "math/simd.hpp"

namespace graze::picking {

UnitBounds::UnitBounds(Simd simd) : kernels_(kernels_for<ScanKernels>(choose_simd(simd))) {}

void UnitBounds::add(Vec2 position, const Bounds& extent) {
    positions_.push_back(position);
    lows_.emplace_back();
    highs_.emplace_back();
    set_extent(static_cast<std::uint32_t>(positions_.size() - 1), extent);
}

void UnitBounds::remove(std::uint32_t slot) {
    for (std::vector<Vec2>* column : {&positions_, &lows_, &highs_}) {
        (*column)[slot] = column->back();
        column->pop_back();
    }
    drop_index();
}

void UnitBounds::clear() {
    positions_.clear();
    lows_.clear();
    highs_.clear();
    reach_ = no_bounds;
    drop_index();
}

bool UnitBounds::set_positions(std::span<const Vec2> positions) {
    spare_positions_.resize(positions.size());
    if (!kernels_.copy_finite(positions.data(), spare_positions_.data(), positions.size())) {
        return false;
    }
    positions_.swap(spare_positions_);
    drop_index();
    return true;
}

void UnitBounds::set_extent(std::uint32_t slot, const Bounds& extent) {
    lows_[slot] = extent.min;
    highs_[slot] = extent.max;
    reach_ = merged(reach_, extent);
    drop_index();
}

void UnitBounds::expect_queries(std::size_t count) const {
    constexpr std::size_t scans_per_build = 32;
    if (is_indexed_.load(std::memory_order_acquire) ||
        queries_since_edit_.fetch_add(count, std::memory_order_relaxed) + count < scans_per_build) {
        return;
    }
    const std::scoped_lock lock(building_);
    if (!is_indexed_.load(std::memory_order_relaxed)) {
        grid_.build(flat());
        is_indexed_.store(true, std::memory_order_release);
    }
}

}  // namespace graze::picking
