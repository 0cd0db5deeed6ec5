#include "graze/picker.hpp"

#include <algorithm>
#include <utility>

#include "base/failure.hpp"
#include "picking/picker_state.hpp"

namespace graze {
namespace {

Error unknown_outline(const char* call) {
    return {ErrorCode::unknown_id, call, "the picker has no such outline"};
}

template <class Value>
bool are_finite(std::span<const Value> values) {
    return std::all_of(values.begin(), values.end(), [](const Value& value) { return is_finite(value); });
}

Status check_ring(const char* call, std::span<const Vec2> ring) {
    if (ring.size() < 3) {
        return failure(ErrorCode::out_of_range, call, "a ring has fewer than 3 vertices");
    }
    return are_finite(ring) ? Status{} : failure(ErrorCode::not_finite, call, "a vertex is not finite");
}

/// Fills in the row stride. It divides, as products of wild sizes would overflow.
Result<AlphaMask> checked_mask(const char* call, AlphaMask mask) {
    if (mask.width == 0 || mask.height == 0) {
        return AlphaMask{};
    }
    if (mask.width > max_vertices || mask.height > max_vertices) {
        return failure(ErrorCode::limit_reached, call, "the image is wider or higher than max_vertices");
    }
    const Error too_short{ErrorCode::size_mismatch, call, "the bytes end before the last pixel"};
    const Error overlapping{ErrorCode::out_of_range, call, "the strides make pixels overlap"};
    if (mask.pixel_stride == 0) {
        return overlapping;
    }
    if (mask.bytes.empty() || (mask.bytes.size() - 1) / mask.pixel_stride < mask.width - 1) {
        return too_short;
    }
    const std::size_t last_in_row = (mask.width - 1) * mask.pixel_stride;
    mask.row_stride = mask.row_stride == 0 ? last_in_row + mask.pixel_stride : mask.row_stride;
    if (mask.row_stride <= last_in_row) {
        return overlapping;
    }
    if ((mask.bytes.size() - 1 - last_in_row) / mask.row_stride < mask.height - 1) {
        return too_short;
    }
    return mask;
}

}  // namespace

Status picking::check_rings(const char* call, std::span<const Vec2> ring,
                            std::span<const std::vector<Vec2>> more_rings) {
    Status status = check_ring(call, ring);
    std::size_t vertices = ring.size();
    for (const std::vector<Vec2>& more : more_rings) {
        status = status ? check_ring(call, more) : status;
        vertices += more.size();
    }
    return vertices <= max_vertices
               ? status
               : failure(ErrorCode::limit_reached, call, "there are more than max_vertices vertices");
}

OutlineId Picker::State::keep(picking::Outline outline) {
    const OutlineId id{++outlines_added};
    outlines.emplace(id, std::make_shared<const picking::Outline>(std::move(outline)));
    return id;
}

Result<std::uint32_t> Picker::State::slot_of(const char* call, UnitId id) const {
    const auto found = slots.find(id);
    if (found == slots.end()) {
        return failure(ErrorCode::unknown_id, call, "the picker has no unit with this id");
    }
    return found->second;
}

void Picker::State::set_transform(std::uint32_t slot, const Transform& transform) {
    bounds.set_position(slot, transform.origin);
    picking::Unit& unit = units[slot];
    if (unit.x_axis != transform.x || unit.y_axis != transform.y) {
        unit.x_axis = transform.x;
        unit.y_axis = transform.y;
        bounds.set_extent(slot, picking::extent_of({*unit.outline, transform}));
    }
}

Picker::Picker(const Hardware& hardware) : state_(std::make_unique<State>(hardware)) {}
Picker::Picker(Picker&& other) noexcept = default;
Picker& Picker::operator=(Picker&& other) noexcept = default;
Picker::~Picker() = default;

Result<OutlineId> Picker::add_outline(std::span<const Vec2> ring, std::span<const std::vector<Vec2>> more_rings) {
    if (const Status status = picking::check_rings(__func__, ring, more_rings); !status) {
        return status.error();
    }
    return state_->keep(picking::Outline::of_rings(ring, more_rings));
}

Result<OutlineId> Picker::add_alpha_outline(const AlphaMask& mask) {
    const Result<AlphaMask> checked = checked_mask(__func__, mask);
    if (!checked) {
        return checked.error();
    }
    std::optional<picking::Outline> outline = picking::Outline::of_mask(*checked);
    if (!outline) {
        return failure(ErrorCode::limit_reached, __func__, "the opaque pixels have more than max_vertices corners");
    }
    return state_->keep(std::move(*outline));
}

Status Picker::remove_outline(OutlineId outline) {
    return state_->outlines.erase(outline) > 0 ? Status{} : unknown_outline(__func__);
}

Result<std::vector<Vec2>> Picker::outline_edges(OutlineId outline) const {
    const auto found = state_->outlines.find(outline);
    if (found == state_->outlines.end()) {
        return unknown_outline(__func__);
    }
    std::vector<Vec2> ends;
    for (const picking::Edge& edge : found->second->edges()) {
        ends.push_back(edge.top);
        ends.push_back(edge.bottom);
    }
    return ends;
}

Status Picker::add_unit(UnitId id, OutlineId outline, Vec2 position) {
    if (id == -1 || has_unit(id)) {
        return failure(ErrorCode::id_in_use, __func__, id == -1 ? "the id -1 stands for no unit" : "the id is in use");
    }
    const auto found = state_->outlines.find(outline);
    if (found == state_->outlines.end()) {
        return unknown_outline(__func__);
    }
    if (!is_finite(position)) {
        return failure(ErrorCode::not_finite, __func__, "the position is not finite");
    }
    if (state_->ids.size() == max_objects) {
        return failure(ErrorCode::limit_reached, __func__, "the picker already has max_objects units");
    }
    state_->slots.emplace(id, static_cast<std::uint32_t>(state_->ids.size()));
    state_->ids.push_back(id);
    state_->units.push_back({.outline = found->second, .serial = state_->units_added++});
    state_->bounds.add(position, picking::extent_of({*found->second, Transform{}}));
    return {};
}

Status Picker::remove_unit(UnitId id) {
    const Result<std::uint32_t> slot = state_->slot_of(__func__, id);
    if (slot) {
        state_->slots[state_->ids.back()] = *slot;
        state_->slots.erase(id);
        state_->ids[*slot] = state_->ids.back();
        state_->ids.pop_back();
        std::swap(state_->units[*slot], state_->units.back());
        state_->units.pop_back();
        state_->bounds.remove(*slot);
    }
    return slot.error();
}

void Picker::clear() {
    state_->slots.clear();
    state_->ids.clear();
    state_->units.clear();
    state_->bounds.clear();
}

bool Picker::has_unit(UnitId id) const {
    return state_->slots.contains(id);
}

std::span<const UnitId> Picker::ids() const {
    return state_->ids;
}

Status Picker::set_unit_position(UnitId id, Vec2 position) {
    if (!is_finite(position)) {
        return failure(ErrorCode::not_finite, __func__, "the position is not finite");
    }
    const Result<std::uint32_t> slot = state_->slot_of(__func__, id);
    if (slot) {
        state_->bounds.set_position(*slot, position);
    }
    return slot.error();
}

Status Picker::set_unit_transform(UnitId id, const Transform& transform) {
    if (!is_finite(transform)) {
        return failure(ErrorCode::not_finite, __func__, "the transform is not finite");
    }
    const Result<std::uint32_t> slot = state_->slot_of(__func__, id);
    if (slot) {
        state_->set_transform(*slot, transform);
    }
    return slot.error();
}

Status Picker::set_unit_outline(UnitId id, OutlineId outline) {
    const auto found = state_->outlines.find(outline);
    if (found == state_->outlines.end()) {
        return unknown_outline(__func__);
    }
    const Result<std::uint32_t> slot = state_->slot_of(__func__, id);
    if (slot) {
        state_->units[*slot].outline = found->second;
        state_->bounds.set_extent(*slot, picking::extent_of(state_->figure(*slot)));
    }
    return slot.error();
}

Status Picker::set_unit_layer(UnitId id, std::uint32_t layer) {
    const Result<std::uint32_t> slot = state_->slot_of(__func__, id);
    if (slot) {
        state_->units[*slot].layer = layer;
    }
    return slot.error();
}

Status Picker::set_unit_z_index(UnitId id, std::int64_t z_index) {
    const Result<std::uint32_t> slot = state_->slot_of(__func__, id);
    if (slot) {
        state_->units[*slot].z_index = z_index;
    }
    return slot.error();
}

Status Picker::set_positions(std::span<const Vec2> positions) {
    if (positions.size() != state_->ids.size()) {
        return picking::wrong_count(__func__);
    }
    if (!state_->bounds.set_positions(positions)) {
        return failure(ErrorCode::not_finite, __func__, "a position is not finite");
    }
    return {};
}

Status Picker::set_transforms(std::span<const Transform> transforms) {
    if (transforms.size() != state_->ids.size()) {
        return picking::wrong_count(__func__);
    }
    if (!are_finite(transforms)) {
        return failure(ErrorCode::not_finite, __func__, "a transform is not finite");
    }
    for (std::uint32_t slot = 0; slot < transforms.size(); ++slot) {
        state_->set_transform(slot, transforms[slot]);
    }
    return {};
}

}  // namespace graze
