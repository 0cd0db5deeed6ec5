#pragma once

#include "binding/class.hpp"
#include "graze/picker.hpp"

namespace graze::gd {

/// GrazePicker: the library's Picker, for scripts.
class ScriptPicker final : public Extension {
public:
    static constexpr const char* class_name = "GrazePicker";
    static constexpr const char* parent_name = "RefCounted";
    static void register_class();

    ScriptPicker();

private:
    std::int64_t add_outline(const PackedVector2Array& polygon, const Array& more_rings);
    void remove_outline(OutlineId outline);
    bool add_unit(UnitId id, OutlineId outline, Vec2 position);
    void remove_unit(UnitId id);
    void clear() { picker_.clear(); }
    [[nodiscard]] bool has_unit(UnitId id) const { return picker_.has_unit(id); }
    [[nodiscard]] PackedInt64Array get_ids() const { return PackedInt64Array(picker_.ids()); }

    void set_unit_position(UnitId id, Vec2 position);
    void set_unit_transform(UnitId id, const Transform& transform);
    void set_unit_outline(UnitId id, OutlineId outline);
    void set_unit_layer(UnitId id, std::uint32_t layer);
    void set_unit_z_index(UnitId id, std::int64_t z_index);
    void set_positions(const PackedVector2Array& positions);
    void set_from_multimesh(const RefOf<"MultiMesh">& multimesh);

    [[nodiscard]] UnitId pick(Vec2 point, std::uint32_t mask, float radius) const;
    [[nodiscard]] PackedInt64Array pick_all(Vec2 point, std::uint32_t mask) const;
    [[nodiscard]] PackedInt64Array pick_many(const PackedVector2Array& points, std::uint32_t mask) const;
    [[nodiscard]] PackedInt64Array pick_rect(const Rect2& rect, std::uint32_t mask) const;
    [[nodiscard]] PackedInt64Array pick_polygon(const PackedVector2Array& polygon, std::uint32_t mask) const;

    Picker picker_;
    /// Kept between calls of `set_from_multimesh`, which games make every frame.
    std::vector<Transform> transforms_;
};

}  // namespace graze::gd
