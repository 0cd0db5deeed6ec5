#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <utility>

#include "army.hpp"
#include "graze/picker.hpp"
#include "scenes.hpp"

namespace graze::bench {
namespace {

constexpr int unit_count = 100'000;
constexpr int outline_count = 8;
/// A unit for each 40 by 40 pixels.
constexpr Vec2 field{12'650, 12'650};

Vec2 snapped(Vec2 point) {
    return {std::round(point.x * 16) / 16, std::round(point.y * 16) / 16};
}

/// A ragged star, some 30 pixels across, that stands on its origin.
Army::Outline any_outline(Random& random) {
    Army::Outline outline;
    for (std::size_t i = 0; i < outline.ring.size(); ++i) {
        const float radius = i % 2 == 0 ? random.between(13, 16) : random.between(6, 10);
        outline.ring[i] = snapped(Transform::at({0, -16}, static_cast<float>(i) * pi / 8) * Vec2{radius, 0});
        outline.bounds = merged(outline.bounds, outline.ring[i]);
    }
    return outline;
}

void plain_loop(const Army& army, std::vector<int>& fronts) {
    for (std::size_t i = 0; i < fronts.size(); ++i) {
        const Vec2 click = army.clicks[i];
        for (int unit = 0; unit < unit_count; ++unit) {
            const Vec2 local = click - army.positions[unit];
            const Bounds& box = army.outlines[army.kinds[unit]].bounds;
            // One branch that is rarely taken; the usual four would be guessed wrong, and take several times as long.
            if ((local.x - box.min.x) * (box.max.x - local.x) >= 0 && local.y >= box.min.y && local.y <= box.max.y) {
                army.consider(unit, click, fronts[i]);
            }
        }
    }
}

PickAll graze_picker(const Army& first, int threads) {
    const auto picker = std::make_shared<Picker>(Hardware{.threads = threads});
    std::vector<OutlineId> outlines(first.outlines.size());
    std::transform(first.outlines.begin(), first.outlines.end(), outlines.begin(),
                   [&](const Army::Outline& outline) { return *picker->add_outline(outline.ring); });
    for (int unit = 0; unit < unit_count; ++unit) {
        picker->add_unit(unit, outlines[first.kinds[unit]], first.positions[unit]);
    }
    return [picker](const Army& army, std::vector<int>& fronts) {
        if (army.clicks.size() == 1) {
            fronts[0] = static_cast<int>(picker->pick_among(army.positions, army.clicks[0])->value_or(-1));
            return;
        }
        picker->set_positions(army.positions);
        const std::vector<std::optional<UnitId>> found = picker->pick_many(army.clicks);
        std::transform(found.begin(), found.end(), fronts.begin(),
                       [](std::optional<UnitId> id) { return static_cast<int>(id.value_or(-1)); });
    };
}

/// An army that marches to and fro, each unit its own way at 2 pixels a frame, and those who pick from it.
class March {
public:
    explicit March(std::size_t clicks) {
        Random random(1);
        army_->outlines.resize(outline_count);
        std::generate(army_->outlines.begin(), army_->outlines.end(), [&] { return any_outline(random); });
        std::vector<Vec2> steps;
        for (int unit = 0; unit < unit_count; ++unit) {
            army_->kinds.push_back(static_cast<std::uint8_t>(random.between(0, outline_count)));
            army_->positions.push_back(snapped(random.point_in(field)));
            steps.push_back(snapped(random.heading() * 2));
        }
        army_->clicks.resize(clicks);
        contest.plan = [army = army_, homes = army_->positions, steps](int frame) {
            Random pointer(frame + 2);
            std::generate(army->clicks.begin(), army->clicks.end(), [&] { return snapped(pointer.point_in(field)); });
            const auto marched = static_cast<float>(100 - std::abs(frame % 200 - 100));
            for (int unit = 0; unit < unit_count; ++unit) {
                army->positions[unit] = homes[unit] + steps[unit] * marched;
            }
        };
    }

    [[nodiscard]] const Army& army() const { return *army_; }

    void enter(const std::string& name, const PickAll& pick_all) {
        const auto digest = std::make_shared<std::uint32_t>(0);
        const auto frame = [army = army_, pick_all, digest] {
            std::vector<int> fronts(army->clicks.size(), -1);
            pick_all(*army, fronts);
            for (const int front : fronts) {
                *digest = *digest * 33 + static_cast<std::uint32_t>(front);
            }
        };
        const auto inspect = [digest] {
            return std::vector<Figure>{{"hash of the picks", static_cast<double>(*digest)}};
        };
        contest.entrants.push_back({name, frame, inspect});
    }

    Contest contest;

private:
    std::shared_ptr<Army> army_ = std::make_shared<Army>();
};

Contest with_frames(Contest contest, int turns, int frames_per_turn) {
    contest.warm_up_frames = 20;
    contest.turns = turns;
    contest.frames_per_turn = frames_per_turn;
    return contest;
}

}  // namespace

Contest pick_hover(const Lineup& lineup) {
    March march(1);
    march.enter("Graze", graze_picker(march.army(), lineup.threads));
    if (lineup.with_peers) {
        march.enter("plain loop", plain_loop);
    }
    return with_frames(std::move(march.contest), 30, 50);
}

Contest pick_many(const Lineup& lineup) {
    March march(10'000);
    march.enter("Graze", graze_picker(march.army(), lineup.threads));
    if (lineup.with_peers) {
        march.enter("Boost R-tree of units", rtree_of_units(lineup.threads));
        march.enter("Boost R-tree of clicks", rtree_of_clicks(lineup.threads));
#ifdef GRAZE_HAS_BOX2D
        march.enter(std::string(box2d_name) + " tree", box2d_tree_of_units(march.army(), lineup.threads));
#endif
    }
    return with_frames(std::move(march.contest), 6, 10);
}

}  // namespace graze::bench
