/// Rigid bodies under the conditions that Box2D is tuned for: sizes of a metre and gravity of 10 m/s^2. Their
/// quality is measured from the poses alone, by the same code for both engines.

#include <algorithm>
#include <cmath>

#include "math/vector.hpp"
#include "scenes.hpp"

namespace graze::bench {
namespace {

using Role = Thing::Role;
using Poses = std::vector<Transform>;

constexpr float metre = 32;
constexpr float gravity = 10 * metre;
constexpr float half_box = metre / 2;
/// No two runs of a heap of boxes are alike, so a flaw may exceed the peer's by this share.
constexpr double flaw_tolerance = 0.05;

Figure flaw(const char* name, double pixels) {
    return {name, pixels, flaw_tolerance, true};
}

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

template <class Inspect>
Contest contest_of(Contest contest, const Stage& stage, const Lineup& lineup, const Inspect& inspect) {
    for (const NamedEngine& it : engines_for(stage, lineup)) {
        const auto frame = [engine = it.engine] {
            EventCounts none;
            engine->step(none);
        };
        contest.entrants.push_back(
            {it.name, frame, [inspect, engine = it.engine] { return inspect(engine->transforms()); }});
    }
    return contest;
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

/// A net that hangs from the middle fifth of its top row, so that its sides swing in. Its circles do not collide.
Contest joint_grid(const Lineup& lineup) {
    constexpr std::uint32_t side = 100;
    Stage stage{
        .forms = {{Form::Kind::circle, Vec2{0.4F, 0.4F} * metre}}, .gravity = gravity, .pixels_per_metre = metre};
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const std::uint32_t own = row * side + column;
            const auto is_held = [](std::uint32_t thing) { return thing >= 40 && thing < 60; };
            const Vec2 position = Vec2{static_cast<float>(column), static_cast<float>(row)} * metre;
            stage.things.push_back({is_held(own) ? Role::fixed : Role::rigid, 0, Transform::at(position), {1, 0}});
            if (row > 0) {
                stage.pins.push_back({own - side, own, position - Vec2{0, metre / 2}});
            }
            if (column > 0 && !(is_held(own) && is_held(own - 1))) {
                stage.pins.push_back({own - 1, own, position - Vec2{metre / 2, 0}});
            }
        }
    }
    return contest_of(
        {.warm_up_frames = 20, .turns = 12, .frames_per_turn = 20}, stage, lineup, [stage](const Poses& poses) {
            double largest = 0;
            double total = 0;
            for (const Pin& pin : stage.pins) {
                const auto anchor = [&](std::uint32_t thing) {
                    return poses[thing] * (pin.at - stage.things[thing].transform.origin);
                };
                const double error = length(anchor(pin.a) - anchor(pin.b));
                largest = std::max(largest, error);
                total += error;
            }
            double depth = 0;
            for (const Transform& pose : poses) {
                depth += pose.origin.y;
            }
            return std::vector<Figure>{{"mean depth", depth / (side * side), 0.1},
                                       flaw("largest joint error", largest),
                                       flaw("mean joint error", total / static_cast<double>(stage.pins.size()))};
        });
}

}  // namespace graze::bench
