#pragma once

#include <array>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>

#include "graze/picker.hpp"
#include "selection/sprite_frame.hpp"

namespace graze::gd {

/// An outline, and the map from its coordinates to a node's.
struct Figure {
    OutlineId outline{};
    Transform to_node;

    friend bool operator==(const Figure&, const Figure&) = default;
};

/// Gives equal polygons and equal sprite frames one outline in a picker. Use a result before the next call, which may
/// retire its number; units that have it keep it.
class OutlineCache {
public:
    explicit OutlineCache(Picker& picker);
    ~OutlineCache();

    /// An outline that is never hit.
    [[nodiscard]] OutlineId blank() const { return blank_; }
    /// Blank if the polygon is not a ring.
    OutlineId of(std::span<const Vec2> polygon);
    /// The opaque pixels.
    Figure of(const SpriteFrame& frame);

private:
    class Sheet;

    Sheet& sheet_of(Object texture);

    Picker& picker_;
    OutlineId blank_;
    /// By the bytes of the vertices.
    std::unordered_map<std::string, OutlineId> polygons_;
    /// By the texture's id.
    std::unordered_map<std::uint64_t, std::unique_ptr<Sheet>> sheets_;
    std::size_t sheets_after_purge_ = 0;
};

}  // namespace graze::gd
