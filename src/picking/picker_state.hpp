#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "base/team.hpp"
#include "graze/picker.hpp"
#include "picking/figure.hpp"
#include "picking/unit_bounds.hpp"

namespace graze {
namespace picking {

/// All of a unit but its id and position, which have arrays of their own.
struct Unit {
    std::shared_ptr<const Outline> outline;
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    std::int64_t z_index = 0;
    /// How many units were ever added before this one.
    std::uint64_t serial = 0;
    std::uint32_t layer = 1;

    [[nodiscard]] Figure figure_at(Vec2 position) const { return {*outline, {x_axis, y_axis, position}}; }
    [[nodiscard]] bool is_in_front(float y, const Unit& other, float other_y) const {
        return std::tuple(z_index, y, other.serial) > std::tuple(other.z_index, other_y, serial);
    }
};

inline Error wrong_count(const char* call) {
    return {ErrorCode::size_mismatch, call, "there must be one value for each unit"};
}

/// What `call` would say against these rings, if anything.
Status check_rings(const char* call, std::span<const Vec2> ring, std::span<const std::vector<Vec2>> more_rings = {});

}  // namespace picking

/// A unit's slot is its place in `ids`, `units` and `bounds`.
struct Picker::State {
    explicit State(const Hardware& hardware) : bounds(hardware.simd), threads(hardware) {}

    [[nodiscard]] picking::Figure figure(std::uint32_t slot) const {
        return units[slot].figure_at(bounds.position(slot));
    }

    // Edits, in picker.cpp.
    OutlineId keep(picking::Outline outline);
    Result<std::uint32_t> slot_of(const char* call, UnitId id) const;
    void set_transform(std::uint32_t slot, const Transform& transform);

    // Queries, in picker_queries.cpp.
    static constexpr std::uint32_t batch_size = 256;
    [[nodiscard]] bool is_in_front(std::uint32_t a, std::uint32_t b) const;
    /// For up to `batch_size` points.
    void find_fronts(std::span<const Vec2> points, std::uint32_t mask, std::span<std::optional<UnitId>> fronts) const;
    [[nodiscard]] std::vector<std::uint32_t> candidates(const Bounds& box, std::uint32_t mask) const;
    template <class Test>
    [[nodiscard]] std::vector<UnitId> all_that(const Bounds& box, std::uint32_t mask, const Test& passes) const;

    std::vector<UnitId> ids;
    std::vector<picking::Unit> units;
    picking::UnitBounds bounds;
    std::unordered_map<UnitId, std::uint32_t> slots;
    std::unordered_map<OutlineId, std::shared_ptr<const picking::Outline>> outlines;
    std::int64_t outlines_added = 0;
    std::uint64_t units_added = 0;
    Threads threads;
};

}  // namespace graze
