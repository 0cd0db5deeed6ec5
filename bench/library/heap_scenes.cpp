/// Heaps of boxes.

#include <algorithm>
#include <cmath>

#include "math/vector.hpp"
#include "rigid_contest.hpp"

namespace graze::bench {
namespace {

constexpr float half_box = metre / 2;

/// The least overlap along the axes of `a`, which is negative if they part the two boxes.
float overlap_along_axes(const Transform& a, const Transform& b) {
    const auto along = [&](Vec2 axis) {
        return half_box * (1 + std::abs(dot(b.x, axis)) + std::abs(dot(b.y, axis))) -
               std::abs(dot(b.origin - a.origin, axis));
    };
    return lesser(along(a.x), along(a.y));
}

/// `poses` begins with the ground or the drum, and the rest are boxes.
std::vector<Figure> heap_figures(Poses poses) {
    std::sort(poses.begin() + 1, poses.end(), [](const auto& a, const auto& b) { return a.origin.x < b.origin.x; });
    const auto boxes = static_cast<double>(poses.size() - 1);
    double deepest = 0;
    double total = 0;
    double distance = 0;
    double pairs = 0;
    for (auto a = poses.begin() + 1; a != poses.end(); ++a) {
        distance += length(a->origin - poses[0].origin);
        for (auto b = a + 1; b != poses.end() && b->origin.x - a->origin.x < 3 * half_box; ++b) {
            const double depth = lesser(overlap_along_axes(*a, *b), overlap_along_axes(*b, *a));
            deepest = std::max(deepest, depth);
            total += std::max(depth, 0.0);
            pairs += depth > -1 ? 1 : 0;
        }
    }
    // Neither depends on the moment at which a heap slides, which is a matter of chance.
    return {{"mean distance from the origin", distance / boxes, 0.05},
            {"pairs within a pixel", pairs, 0.05},
            flaw("deepest penetration", deepest),
            flaw("penetration per box", total / boxes)};
}

Contest pyramid_of(int base, int frames_per_turn, const Lineup& lineup) {
    const Stage stage = pyramid_stage(base);
    return contest_of({.warm_up_frames = 120, .turns = 12, .frames_per_turn = frames_per_turn}, stage, lineup,
                      [start = stage.things.back().transform.origin](const Poses& poses) {
                          std::vector<Figure> figures = heap_figures(poses);
                          figures.push_back(flaw("drift of the top box", length(poses.back().origin - start)));
                          return figures;
                      });
}

}  // namespace

Stage pyramid_stage(int base) {
    Stage stage{{{Form::Kind::box, {static_cast<float>(base) * metre, metre}}, {Form::Kind::box, {half_box, half_box}}},
                {{Role::fixed, 0, Transform::at({0, metre})}},
                {},
                gravity,
                metre};
    for (int row = 0; row < base; ++row) {
        for (int column = 0; column < base - row; ++column) {
            const Vec2 in_halves{static_cast<float>(2 * column + row - base + 1), static_cast<float>(-2 * row - 1)};
            stage.things.push_back({Role::rigid, 1, Transform::at(in_halves * half_box)});
        }
    }
    return stage;
}

Contest pyramid(const Lineup& lineup) {
    return pyramid_of(100, 20, lineup);
}

Contest small_pyramid(const Lineup& lineup) {
    return pyramid_of(10, 200, lineup);
}

Contest tumbler(const Lineup& lineup) {
    constexpr float inner = 40 * metre;
    constexpr float outer = 44 * metre;
    Stage stage{.forms = {{Form::Kind::box, {half_box, half_box}}}, .gravity = gravity, .pixels_per_metre = metre};
    for (const Vec2 out : {Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        const Vec2 along = perpendicular(out) * outer;
        stage.forms.push_back({Form::Kind::polygon,
                               {},
                               {out * inner - along, out * inner + along, out * outer + along, out * outer - along}});
    }
    stage.things.push_back({.role = Role::kinematic, .form = 1, .form_count = 4, .spin = 0.2F});
    for (int row = 0; row < 40; ++row) {
        for (int column = 0; column < 50; ++column) {
            const Vec2 in_metres{1.25F * (static_cast<float>(column) - 24.5F), 37 - 1.1F * static_cast<float>(row)};
            stage.things.push_back({Role::rigid, 0, Transform::at(in_metres * metre)});
        }
    }
    return contest_of(
        {.warm_up_frames = 240, .turns = 96, .frames_per_turn = 5}, stage, lineup, [](const Poses& poses) {
            std::vector<Figure> figures = heap_figures(poses);
            const auto inside = std::count_if(poses.begin() + 1, poses.end(), [&](const Transform& box) {
                return greater(std::abs(dot(box.origin, poses[0].x)), std::abs(dot(box.origin, poses[0].y))) < inner;
            });
            figures.push_back({"boxes in the drum", static_cast<double>(inside)});
            figures.push_back({"angle of the drum", poses[0].angle(), 0.001});
            return figures;
        });
}

}  // namespace graze::bench
