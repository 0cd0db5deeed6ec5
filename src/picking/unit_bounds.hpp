#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "base/array.hpp"
#include "graze/hardware.hpp"
#include "math/vector.hpp"
#include "picking/grid.hpp"
#include "picking/scan_kernels.hpp"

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
    void set_position(std::uint32_t slot, Vec2 position);
    /// False, changing nothing, unless all are finite.
    bool set_positions(std::span<const Vec2> positions);
    /// `extent` is relative to the position.
    void set_extent(std::uint32_t slot, const Bounds& extent);

    /// Announces queries to come, and builds the index if they and those before have paid for it.
    void expect_queries(std::size_t count) const;

    /// Calls `found(span<const Touch>)` until it has given every unit whose bounds touch a box, and maybe others
    /// and repeats. It never gives one without an extent. The boxes must be finite.
    template <class Found>
    void visit(std::span<const Bounds> boxes, const Found& found) const {
        if (is_index_quicker(boxes)) {
            grid_.visit(boxes, found);
            return;
        }
        std::vector<Touch> touches;
        for (std::uint32_t box = 0; box < boxes.size(); ++box) {
            scan(boxes[box], box, touches);
            found(touches);
        }
    }

    /// The slots, in rising order, whose bounds would hold `point` if the units were at `positions`, and maybe others.
    /// It never gives one without an extent.
    [[nodiscard]] std::vector<std::uint32_t> find_among(std::span<const Vec2> positions, Vec2 point) const;

    void prefetch(std::uint32_t slot) const { graze::prefetch(&positions_[slot]); }

private:
    [[nodiscard]] std::int64_t strides_to(float coordinate) const;
    [[nodiscard]] Tag tag_of(Vec2 position) const;
    [[nodiscard]] TagRange tags_that_reach(const Bounds& box) const;
    [[nodiscard]] bool is_index_quicker(std::span<const Bounds> boxes) const;
    void scan(const Bounds& box, std::uint32_t number, std::vector<Touch>& touches) const;
    [[nodiscard]] FlatBounds flat() const {
        return {tags_.data(), positions_.data(), lows_.data(), highs_.data(), static_cast<std::uint32_t>(tags_.size())};
    }
    void drop_index() {
        is_indexed_.store(false, std::memory_order_relaxed);
        queries_since_edit_.store(0, std::memory_order_relaxed);
    }

    const ScanKernels& kernels_;
    std::vector<Tag> tags_;
    std::vector<Vec2> positions_;
    std::vector<Vec2> lows_;
    std::vector<Vec2> highs_;
    /// New positions are checked as they are copied here, and swapped in only if all are good.
    std::vector<Tag> spare_tags_;
    std::vector<Vec2> spare_positions_;
    /// Encloses every extent, and only grows. At worst the tags rule out nothing, and a scan reads all the bounds.
    Bounds reach_ = no_bounds;
    /// Fitted to the reach whenever all tags are made anew.
    float strides_per_pixel_ = 1.0F / 16;

    mutable std::atomic<std::size_t> queries_since_edit_{0};
    mutable std::atomic<bool> is_indexed_{false};
    mutable std::mutex building_;
    mutable Grid grid_;
    mutable bool is_classified_ = false;
};

}  // namespace graze::picking
