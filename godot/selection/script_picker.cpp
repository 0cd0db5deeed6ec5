#include "selection/script_picker.hpp"

#include "binding/executor.hpp"
#include "binding/geometry.hpp"
#include "binding/log.hpp"
#include "generated/selection/engine.hpp"

namespace graze::gd {
namespace {

constexpr std::int64_t none = -1;

/// The floats that each instance has in a 2D MultiMesh's buffer.
std::size_t instance_stride(Object multimesh) {
    return std::size_t{8} + (engine::MultiMesh::is_using_colors(multimesh) ? 4 : 0) +
           (engine::MultiMesh::is_using_custom_data(multimesh) ? 4 : 0);
}

/// Empty if the MultiMesh has a 2D transform for each of `units`.
std::string find_mismatch(Object multimesh, std::size_t buffer_size, std::size_t units) {
    if (!multimesh) {
        return "the MultiMesh is null";
    }
    if (engine::MultiMesh::get_transform_format(multimesh) != engine::MultiMesh::TRANSFORM_2D) {
        return "the MultiMesh's transform_format is not TRANSFORM_2D";
    }
    const std::int32_t instances = engine::MultiMesh::get_instance_count(multimesh);
    if (std::cmp_not_equal(instances, units) &&
        std::cmp_not_equal(engine::MultiMesh::get_visible_instance_count(multimesh), units)) {
        return "the MultiMesh has " + std::to_string(instances) + " instances, but there are " + std::to_string(units) +
               " units";
    }
    return buffer_size < units * instance_stride(multimesh) ? "the MultiMesh's buffer has not been set" : "";
}

}  // namespace

void ScriptPicker::register_class() {
    Class<ScriptPicker>()
        .method<&ScriptPicker::add_outline>("add_outline", {"polygon", "more_rings"}, {Array()})
        .method<&ScriptPicker::remove_outline>("remove_outline", {"outline"})
        .method<&ScriptPicker::add_unit>("add_unit", {"id", "outline", "position"})
        .method<&ScriptPicker::remove_unit>("remove_unit", {"id"})
        .method<&ScriptPicker::clear>("clear")
        .method<&ScriptPicker::has_unit>("has_unit", {"id"})
        .method<&ScriptPicker::get_ids>("get_ids")
        .method<&ScriptPicker::set_unit_position>("set_unit_position", {"id", "position"})
        .method<&ScriptPicker::set_unit_transform>("set_unit_transform", {"id", "transform"})
        .method<&ScriptPicker::set_unit_outline>("set_unit_outline", {"id", "outline"})
        .method<&ScriptPicker::set_unit_layer>("set_unit_layer", {"id", "layer"})
        .method<&ScriptPicker::set_unit_z_index>("set_unit_z_index", {"id", "z_index"})
        .method<&ScriptPicker::set_positions>("set_positions", {"positions"})
        .method<&ScriptPicker::set_from_multimesh>("set_from_multimesh", {"multimesh"})
        .method<&ScriptPicker::pick>("pick", {"point", "mask", "radius"}, {all_layers, 0.0})
        .method<&ScriptPicker::pick_all>("pick_all", {"point", "mask"}, {all_layers})
        .method<&ScriptPicker::pick_many>("pick_many", {"points", "mask"}, {all_layers})
        .method<&ScriptPicker::pick_rect>("pick_rect", {"rect", "mask"}, {all_layers})
        .method<&ScriptPicker::pick_polygon>("pick_polygon", {"polygon", "mask"}, {all_layers});
}

ScriptPicker::ScriptPicker() : picker_({.executor = &worker_pool()}) {}

std::int64_t ScriptPicker::add_outline(const PackedVector2Array& polygon, const Array& more_rings) {
    constexpr std::string_view call = "GrazePicker.add_outline";
    std::vector<std::vector<Vec2>> rings;
    for (const Variant& item : more_rings.items()) {
        if (!item.is<PackedVector2Array>()) {
            log_error(call, "more_rings[" + std::to_string(rings.size()) + "] is " + item.type_name() +
                                ", but must be a PackedVector2Array or an Array of Vector2");
            return none;
        }
        const auto ring = item.as<PackedVector2Array>();
        const std::span vertices = ring.items();
        rings.emplace_back(vertices.begin(), vertices.end());
    }
    const Result<OutlineId> outline = picker_.add_outline(polygon.items(), rings);
    return check(call, outline) ? static_cast<std::int64_t>(*outline) : none;
}

void ScriptPicker::remove_outline(OutlineId outline) {
    check("GrazePicker.remove_outline", picker_.remove_outline(outline));
}

bool ScriptPicker::add_unit(UnitId id, OutlineId outline, Vec2 position) {
    return check("GrazePicker.add_unit", picker_.add_unit(id, outline, position));
}

void ScriptPicker::remove_unit(UnitId id) {
    check("GrazePicker.remove_unit", picker_.remove_unit(id));
}

void ScriptPicker::set_unit_position(UnitId id, Vec2 position) {
    check("GrazePicker.set_unit_position", picker_.set_unit_position(id, position));
}

void ScriptPicker::set_unit_transform(UnitId id, const Transform& transform) {
    check("GrazePicker.set_unit_transform", picker_.set_unit_transform(id, transform));
}

void ScriptPicker::set_unit_outline(UnitId id, OutlineId outline) {
    check("GrazePicker.set_unit_outline", picker_.set_unit_outline(id, outline));
}

void ScriptPicker::set_unit_layer(UnitId id, std::uint32_t layer) {
    check("GrazePicker.set_unit_layer", picker_.set_unit_layer(id, layer));
}

void ScriptPicker::set_unit_z_index(UnitId id, std::int64_t z_index) {
    check("GrazePicker.set_unit_z_index", picker_.set_unit_z_index(id, z_index));
}

void ScriptPicker::set_positions(const PackedVector2Array& positions) {
    check("GrazePicker.set_positions", picker_.set_positions(positions.items()));
}

void ScriptPicker::set_from_multimesh(const RefOf<"MultiMesh">& multimesh) {
    constexpr std::string_view call = "GrazePicker.set_from_multimesh";
    const PackedFloat32Array buffer = engine::MultiMesh::get_buffer(multimesh);
    if (const std::string mismatch = find_mismatch(multimesh, buffer.size(), picker_.ids().size()); !mismatch.empty()) {
        log_error(call, mismatch);
        return;
    }
    const std::size_t stride = instance_stride(multimesh);
    const float* rows = buffer.items().data();
    transforms_.resize(picker_.ids().size());
    for (Transform& transform : transforms_) {
        transform = {{rows[0], rows[4]}, {rows[1], rows[5]}, {rows[3], rows[7]}};
        rows += stride;
    }
    check(call, picker_.set_transforms(transforms_));
}

UnitId ScriptPicker::pick(Vec2 point, std::uint32_t mask, float radius) const {
    return picker_.pick(point, mask, radius).value_or(none);
}

PackedInt64Array ScriptPicker::pick_all(Vec2 point, std::uint32_t mask) const {
    return PackedInt64Array(picker_.pick_all(point, mask));
}

PackedInt64Array ScriptPicker::pick_many(const PackedVector2Array& points, std::uint32_t mask) const {
    const std::vector<std::optional<UnitId>> found = picker_.pick_many(points.items(), mask);
    return {found, [](std::optional<UnitId> id) { return id.value_or(none); }};
}

PackedInt64Array ScriptPicker::pick_rect(const Rect2& rect, std::uint32_t mask) const {
    return PackedInt64Array(picker_.pick_rect(corners(rect), mask));
}

PackedInt64Array ScriptPicker::pick_polygon(const PackedVector2Array& polygon, std::uint32_t mask) const {
    return PackedInt64Array(picker_.pick_polygon(polygon.items(), mask));
}

}  // namespace graze::gd
