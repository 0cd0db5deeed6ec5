#pragma once

#include "server/call.hpp"

namespace graze::gd {

class SpaceState final : public PhysicsDirectSpaceState2DExtension {
public:
    static constexpr const char* class_name = "GrazeDirectSpaceState2D";

    explicit SpaceState(const Space& space) : world_(space.world) {}

    bool intersect_ray(Vec2 from, Vec2 to, std::uint32_t mask, bool bodies, bool areas, bool hit_from_inside,
                       RayResult* result) override;
    std::int32_t intersect_point(Vec2 position, std::uint64_t canvas_id, std::uint32_t mask, bool bodies, bool areas,
                                 ShapeResult* results, std::int32_t max_results) override;
    std::int32_t intersect_shape(Rid shape, const Transform& transform, Vec2 motion, float margin, std::uint32_t mask,
                                 bool bodies, bool areas, ShapeResult* results, std::int32_t max_results) override;
    bool cast_motion(Rid shape, const Transform& transform, Vec2 motion, float margin, std::uint32_t mask, bool bodies,
                     bool areas, float* safe, float* unsafe) override;
    bool collide_shape(Rid shape, const Transform& transform, Vec2 motion, float margin, std::uint32_t mask,
                       bool bodies, bool areas, void* results, std::int32_t max_results,
                       std::int32_t* result_count) override;
    bool rest_info(Rid shape, const Transform& transform, Vec2 motion, float margin, std::uint32_t mask, bool bodies,
                   bool areas, ShapeRestInfo* result) override;

private:
    [[nodiscard]] bool is_excluded(Rid rid) const;
    [[nodiscard]] QueryFilter filter(std::uint32_t mask, bool bodies, bool areas) const;

    const World& world_;
    /// For the main thread alone.
    std::vector<ShapeRef> found_;
};

/// Fills Godot's buffer of `max_results` pairs of points. Returns how many it took.
std::int32_t write_pairs(std::span<const PointPair> pairs, void* results, std::int32_t max_results);

}  // namespace graze::gd
