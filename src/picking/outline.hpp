#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "graze/picker.hpp"
#include "math/vector.hpp"

namespace graze::picking {

/// `top` has the lesser y, or on a level edge the lesser x.
struct Edge {
    Vec2 top;
    Vec2 bottom;

    [[nodiscard]] constexpr Bounds bounds() const { return {lesser(top, bottom), greater(top, bottom)}; }
};

/// The border of a region, as loose edges. No two run along each other, so each has the inside on just one side.
class Outline {
public:
    static Outline of_rings(std::span<const Vec2> ring, std::span<const std::vector<Vec2>> more_rings = {});
    /// Empty if the border has more than `max_vertices` edges. `mask.row_stride` must be given.
    static std::optional<Outline> of_mask(const AlphaMask& mask);

    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] std::span<const Edge> edges() const { return edges_; }

    /// Calls `visit(const Edge&)` for every edge that reaches between two heights, and for some others.
    template <class Visit>
    void visit_rows(double top, double bottom, const Visit& visit) const {
        for (std::size_t run = 0; run < run_bottoms_.size() && edges_[run * run_length].top.y <= bottom; ++run) {
            if (run_bottoms_[run] >= top) {
                const std::size_t end = std::min(edges_.size(), (run + 1) * run_length);
                for (std::size_t edge = run * run_length; edge < end; ++edge) {
                    visit(edges_[edge]);
                }
            }
        }
    }

private:
    static constexpr std::size_t run_length = 32;

    explicit Outline(std::vector<Edge> edges);

    /// Sorted by their tops, so that a large outline is mostly skipped a run at a time.
    std::vector<Edge> edges_;
    std::vector<float> run_bottoms_;
    Bounds bounds_ = no_bounds;
};

}  // namespace graze::picking
