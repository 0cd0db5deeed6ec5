#pragma once

/// Finds the units under a point, a box or a lasso. It needs no World.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "graze/hardware.hpp"
#include "graze/limits.hpp"
#include "graze/math.hpp"
#include "graze/result.hpp"

namespace graze {

/// Chosen by the caller: anything but -1.
using UnitId = std::int64_t;

/// Names an outline in one picker. Numbers count up from 1 and are never used again.
enum class OutlineId : std::int64_t {};

/// An image's alpha channel. The pixel in column x and row y covers (x, y) to (x + 1, y + 1) in a unit's coordinates.
struct AlphaMask {
    /// Starts at the alpha byte of the top left pixel.
    std::span<const std::uint8_t> bytes{};
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// Bytes from one pixel to the next: 4 for RGBA.
    std::size_t pixel_stride = 1;
    /// Bytes from one row to the next. Zero means `width * pixel_stride`.
    std::size_t row_stride = 0;
    /// The least alpha that is inside.
    std::uint8_t threshold = 128;
};

struct NearUnit {
    UnitId id = -1;
    /// In pixels, after the unit's transform. Zero if the unit holds the point.
    float distance = 0;

    friend constexpr bool operator==(const NearUnit&, const NearUnit&) = default;
};

/// A set of units, each an outline under a transform.
///
/// A point is inside if a ray from it crosses the outline an odd number of times, decided without rounding. In the
/// unit's coordinates, a rectangle owns its left and top edges, and a sloping edge belongs to its +x side.
/// "Front first" is higher z index, then larger Y of the origin, then the unit added first.
///
/// Queries always see the latest edit. They find the units whose layer shares a bit with `mask`, and nothing if an
/// argument is not finite. Const calls may run on many threads at once; any other call needs the picker to itself.
/// Calls copy what they are given. An edit fails with `unknown_id` for an absent unit or outline and with
/// `not_finite` for such a value, and has then changed nothing.
class Picker {
public:
    explicit Picker(const Hardware& hardware = {});
    /// A picker that was moved from may only be assigned to or destroyed.
    Picker(Picker&& other) noexcept;
    Picker& operator=(Picker&& other) noexcept;
    ~Picker();

    /// The ring may be concave, cross itself, wind either way and repeat its first vertex. `more_rings` are holes and
    /// islands. Fails with `out_of_range` for a ring of under 3 vertices, and `limit_reached` past `max_vertices`.
    Result<OutlineId> add_outline(std::span<const Vec2> ring, std::span<const std::vector<Vec2>> more_rings = {});
    /// The outline of an image's opaque pixels. With none, it is valid and never hit. Fails with `size_mismatch` if
    /// `mask.bytes` is too short, `out_of_range` if strides overlap, and `limit_reached` past `max_vertices` corners.
    Result<OutlineId> add_alpha_outline(const AlphaMask& mask);
    /// Retires the number. Units that have the outline keep it, and its memory goes with the last of them.
    Status remove_outline(OutlineId outline);
    /// For drawing: the two ends of each edge between inside and outside, in no set order.
    Result<std::vector<Vec2>> outline_edges(OutlineId outline) const;

    /// Starts on layer 1 with z index 0. Fails with `id_in_use`, also for -1, and `limit_reached` past `max_objects`.
    Status add_unit(UnitId id, OutlineId outline, Vec2 position);
    /// The last unit takes the removed one's place in `ids`.
    Status remove_unit(UnitId id);
    /// Removes every unit and keeps the outlines.
    void clear();
    [[nodiscard]] bool has_unit(UnitId id) const;
    /// The order that the bulk setters use. Valid until a unit is added or removed.
    [[nodiscard]] std::span<const UnitId> ids() const;

    /// Keeps the rotation, scale and skew.
    Status set_unit_position(UnitId id, Vec2 position);
    /// A unit whose transform is singular is never hit.
    Status set_unit_transform(UnitId id, const Transform& transform);
    Status set_unit_outline(UnitId id, OutlineId outline);
    /// Layer 0 hides the unit.
    Status set_unit_layer(UnitId id, std::uint32_t layer);
    Status set_unit_z_index(UnitId id, std::int64_t z_index);

    /// One value for each of `ids`, or they fail with `size_mismatch`.
    Status set_positions(std::span<const Vec2> positions);
    Status set_transforms(std::span<const Transform> transforms);

    /// The front unit that holds the point. Failing that, the first of `pick_near`, if `radius` is above zero.
    [[nodiscard]] std::optional<UnitId> pick(Vec2 point, std::uint32_t mask = all_layers, float radius = 0) const;
    /// As `pick` would answer after `set_positions(positions)`, but it copies and changes nothing, so it is the
    /// quickest way to pick once in a frame. Fails with `size_mismatch`. A unit whose position is not finite is never
    /// hit.
    Result<std::optional<UnitId>> pick_among(std::span<const Vec2> positions, Vec2 point,
                                             std::uint32_t mask = all_layers) const;
    /// `pick` for each point. Long lists are shared among threads.
    [[nodiscard]] std::vector<std::optional<UnitId>> pick_many(std::span<const Vec2> points,
                                                               std::uint32_t mask = all_layers) const;
    /// All that hold the point, front first.
    [[nodiscard]] std::vector<UnitId> pick_all(Vec2 point, std::uint32_t mask = all_layers) const;
    /// All that hold the point, then all others within `radius` pixels, nearest first. Ties go front first.
    [[nodiscard]] std::vector<NearUnit> pick_near(Vec2 point, float radius, std::uint32_t mask = all_layers) const;
    /// All whose inside meets that of the box, front first; touching is not enough. The corners may come in any
    /// order, and a box of no width or height finds what it lies across.
    [[nodiscard]] std::vector<UnitId> pick_rect(const Bounds& box, std::uint32_t mask = all_layers) const;
    /// As `pick_rect`, for any ring that `add_outline` accepts. Other rings find nothing.
    [[nodiscard]] std::vector<UnitId> pick_polygon(std::span<const Vec2> ring, std::uint32_t mask = all_layers) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace graze
