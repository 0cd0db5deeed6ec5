#include <algorithm>
#include <cmath>
#include <numeric>

#include "math/vector.hpp"
#include "rigid_contest.hpp"

namespace graze::bench {
namespace {

/// The work that was done, and the flaws of `joints`.
template <class Joint, class ErrorOf>
std::vector<Figure> joint_figures(const Figure& work, const std::vector<Joint>& joints, const ErrorOf& error_of) {
    double largest = 0;
    double total = 0;
    for (const Joint& joint : joints) {
        const double error = error_of(joint);
        largest = std::max(largest, error);
        total += error;
    }
    return {work, flaw("largest joint error", largest),
            flaw("mean joint error", total / static_cast<double>(joints.size()))};
}

Figure mean_depth(const Poses& poses) {
    const auto add = [](double sum, const Transform& pose) { return sum + pose.origin.y; };
    return {"mean depth", std::accumulate(poses.begin(), poses.end(), 0.0, add) / static_cast<double>(poses.size()),
            0.1};
}

/// Circles that do not collide, a metre apart. `join(a, b)` is called for neighbours, unless both are held.
template <class IsHeld, class Join>
void lay_out_net(Stage& stage, std::uint32_t side, const IsHeld& is_held, const Join& join) {
    stage = {.forms = {{Form::Kind::circle, Vec2{0.4F, 0.4F} * metre}}, .gravity = gravity, .pixels_per_metre = metre};
    for (std::uint32_t own = 0; own < side * side; ++own) {
        const std::uint32_t row = own / side;
        const Vec2 position = Vec2{static_cast<float>(own % side), static_cast<float>(row)} * metre;
        stage.things.push_back({is_held(own) ? Role::fixed : Role::rigid, 0, Transform::at(position), {1, 0}});
        if (row > 0) {
            join(own - side, own);
        }
        if (own % side > 0 && !(is_held(own) && is_held(own - 1))) {
            join(own - 1, own);
        }
    }
}

/// Of convex pieces, each with a bump of its own height.
void lay_out_road(Stage& stage, int pieces) {
    Random random(3);
    for (int piece = 0; piece < pieces; ++piece) {
        const Vec2 top{random.between(1.5F, 2.5F), -random.between(0.1F, 0.4F)};
        stage.things.push_back({Role::fixed,
                                static_cast<std::uint32_t>(stage.forms.size()),
                                Transform::at({static_cast<float>(piece - 2) * 4 * metre, 0}),
                                {1, 2}});
        stage.forms.push_back(
            {Form::Kind::polygon, {}, {{}, top * metre, {4 * metre, 0}, {4 * metre, metre}, {0, metre}}});
    }
}

}  // namespace

/// A net of pins that hangs from the middle fifth of its top row, so that its sides swing in.
Contest joint_grid(const Lineup& lineup) {
    Stage stage;
    lay_out_net(
        stage, 100, [](std::uint32_t thing) { return thing >= 40 && thing < 60; },
        [&](std::uint32_t a, std::uint32_t b) {
            stage.pins.push_back({a, b, stage.things[a].transform.origin + stage.span(a, b) / 2});
        });
    return contest_of({.warm_up_frames = 20, .turns = 12, .frames_per_turn = 20}, stage, lineup,
                      [stage](const Poses& poses) {
                          return joint_figures(mean_depth(poses), stage.pins, [&](const Pin& pin) {
                              const auto anchor = [&](std::uint32_t thing) {
                                  return poses[thing] * (pin.at - stage.things[thing].transform.origin);
                              };
                              return length(anchor(pin.a) - anchor(pin.b));
                          });
                      });
}

/// A net of ropes that hangs from every seventh knot of its top row.
Contest rope_net(const Lineup& lineup) {
    constexpr std::uint32_t side = 50;
    Stage stage;
    lay_out_net(
        stage, side, [](std::uint32_t thing) { return thing < side && thing % 7 == 0; },
        [&](std::uint32_t a, std::uint32_t b) {
            stage.ropes.push_back({a, b});
        });
    return contest_of({.warm_up_frames = 20, .turns = 24, .frames_per_turn = 20}, stage, lineup,
                      [stage](const Poses& poses) {
                          return joint_figures(mean_depth(poses), stage.ropes, [&](const Rope& rope) {
                              return greater(length(poses[rope.b].origin - poses[rope.a].origin) - metre, 0.0F);
                          });
                      });
}

/// They drive along one bumpy road, and do not collide with each other.
Contest cars(const Lineup& lineup) {
    constexpr WheelSettings suspension{.hertz = 6, .travel = metre / 4, .motor_speed = 12, .max_motor_torque = 40'000};
    Stage stage{
        .forms = {{Form::Kind::box, Vec2{1.5F, 0.25F} * metre}, {Form::Kind::circle, Vec2{0.45F, 0.45F} * metre}},
        .gravity = gravity,
        .pixels_per_metre = metre};
    for (std::uint32_t car = 0; car < 3 * 200; car += 3) {
        const Vec2 place = Vec2{static_cast<float>(car) * 1.7F, -1.5F} * metre;
        stage.things.push_back(
            {.role = Role::rigid, .form = 0, .transform = Transform::at(place), .filter = {2, 1}, .mass = 10});
        for (const std::uint32_t wheel : {car + 1, car + 2}) {
            const Vec2 offset = Vec2{wheel == car + 1 ? -1.1F : 1.1F, 0.6F} * metre;
            stage.things.push_back({.role = Role::rigid,
                                    .form = 1,
                                    .transform = Transform::at(place + offset),
                                    .filter = {2, 1},
                                    .mass = 1});
            stage.axles.push_back({car, wheel, suspension});
        }
    }
    lay_out_road(stage, 300);
    return contest_of(
        {.warm_up_frames = 30, .turns = 24, .frames_per_turn = 40}, stage, lineup, [stage](const Poses& poses) {
            double driven = 0;
            for (const Axle& axle : stage.axles) {
                driven += poses[axle.car].origin.x - stage.things[axle.car].transform.origin.x;
            }
            const Figure work{"mean distance driven", driven / static_cast<double>(stage.axles.size()), 0.05};
            return joint_figures(work, stage.axles, [&](const Axle& axle) {
                const Transform& car = poses[axle.car];
                const Vec2 off = poses[axle.wheel].origin - car * stage.span(axle.car, axle.wheel);
                return length({dot(off, car.x), greater(std::abs(dot(off, car.y)) - axle.settings.travel, 0.0F)});
            });
        });
}

}  // namespace graze::bench
