#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "graze/hardware.hpp"
#include "picking/grid.hpp"
#include "picking/scan.hpp"

namespace graze::picking {

/// The broad test. An edit only stores; queries scan everything, until they have cost as much as an index would.
class UnitBounds {
public:
    explicit UnitBounds(Simd simd);

    void add(Vec2 position, const Bounds& extent);
    /// The last unit takes the slot.
    void remove(std::uint32_t slot);
    void clear();

    [[nodiscard]] Vec2 position(std::uint32_t slot) const { return positions_[slot]; }
    void set_position(std::uint32_t slot, Vec2 position) {
        positions_[slot] = position;
        drop_index();
    }
    /// False, changing nothing, unless all are finite.
    bool set_positions(std::span<const Vec2> positions);
    /// `extent` is relative to the position.
    void set_extent(std::uint32_t slot, const Bounds& extent);

    /// Announces queries to come, and builds the index if they and those before have paid for it.
    void expect_queries(std::size_t count) const;

    /// Calls `found(slot)`, maybe more than once, for each unit whose bounds touch `box`.
    template <class Found>
    void visit(const Bounds& box, const Found& found) const {
        const FlatBounds units = flat();
        if (is_indexed_.load(std::memory_order_acquire) &&
            grid_.cells_in(box) * units_scanned_per_cell <= static_cast<float>(units.count)) {
            grid_.visit(box, found);
            return;
        }
        std::array<std::uint32_t, batch> slots;
        for (std::uint32_t begin = 0; begin < units.count; begin += batch) {
            const std::uint32_t count =
                kernels_.find(units, begin, std::min(units.count, begin + batch), box, slots.data());
            std::for_each_n(slots.begin(), count, found);
        }
    }

private:
    static constexpr std::uint32_t batch = 1024;
    static constexpr float units_scanned_per_cell = 32;

    [[nodiscard]] FlatBounds flat() const {
        return {positions_.data(), lows_.data(), highs_.data(), static_cast<std::uint32_t>(positions_.size()), reach_};
    }
    void drop_index() {
        is_indexed_.store(false, std::memory_order_relaxed);
        queries_since_edit_.store(0, std::memory_order_relaxed);
    }

    const ScanKernels& kernels_;
    std::vector<Vec2> positions_;
    /// New positions are checked as they are copied here, and swapped in only if all are good.
    std::vector<Vec2> spare_positions_;
    std::vector<Vec2> lows_;
    std::vector<Vec2> highs_;
    /// Only grows. Too large a reach makes a scan read three arrays in place of one, and no worse.
    Bounds reach_ = no_bounds;

    mutable std::atomic<std::size_t> queries_since_edit_{0};
    mutable std::atomic<bool> is_indexed_{false};
    mutable std::mutex building_;
    mutable Grid grid_;
};

}  // namespace graze::picking
