#include "api/engine.hpp"
#include "support/dice.hpp"
#include "support/fixtures.hpp"
#include "support/swarms.hpp"

namespace graze::test {
namespace {

/// A walled square of tiles, of which a third are solid.
class Maze {
public:
    static constexpr int side = 36;

    Maze(World& world, Dice& dice, const Transform& placement, float tile)
        : world_(world), placement_(placement), tile_(tile) {
        for (int cell = 0; cell < side * side; ++cell) {
            if (is_border(cell) || dice.one_in(3)) {
                toggle(cell);
            }
        }
    }

    static bool is_border(int cell) {
        return cell < side || cell >= side * (side - 1) || cell % side == 0 || cell % side == side - 1;
    }
    [[nodiscard]] bool is_solid(int cell) const { return tiles_[cell] != ObjectId{}; }
    [[nodiscard]] Vec2 center(int cell) const {
        const int row = cell / side;
        return placement_ * (Vec2{static_cast<float>(cell % side) + 0.5F, static_cast<float>(row) + 0.5F} * tile_);
    }

    void toggle(int cell) {
        if (is_solid(cell)) {
            world_.destroy(std::exchange(tiles_[cell], {}));
        } else {
            tiles_[cell] = add_fixed(world_, box(tile_ / 2, tile_ / 2), {placement_.x, placement_.y, center(cell)});
        }
    }

    /// The open cells that connect with `first`, with their distances from it, nearest first.
    [[nodiscard]] std::vector<std::pair<int, int>> flood(int first) const {
        std::vector<std::pair<int, int>> found{{first, 0}};
        std::vector<bool> seen(tiles_.size());
        seen[first] = true;
        for (std::size_t next = 0; next < found.size() && !is_solid(first); ++next) {
            for (const int offset : {1, -1, side, -side}) {
                if (const int cell = found[next].first + offset; !is_solid(cell) && !seen[cell]) {
                    seen[cell] = true;
                    found.emplace_back(cell, found[next].second + 1);
                }
            }
        }
        return found;
    }

private:
    World& world_;
    Transform placement_;
    float tile_;
    std::array<ObjectId, std::size_t{side} * side> tiles_{};
};

TEST(CrowdPaths, EachMemberFindsItsWayThroughAMazeThatIsOffTheGrid) {
    struct Layout {
        float tile, cell, radius, angle;
    };
    Dice dice(1);
    for (const Layout layout : {Layout{32, 32, 8, 0}, Layout{32, 32, 12, 0}, Layout{48, 32, 8, 0}, Layout{32, 16, 8, 0},
                                Layout{40, 32, 8, 0}, Layout{48, 24, 8, 0.5F}, Layout{64, 32, 10, 2}}) {
        for (int round = 0; round < 3; ++round) {
            World world;
            const Vec2 corner = round == 0 ? Vec2{} : dice.within(500);
            const Maze maze(world, dice, Transform::at(corner, layout.angle), layout.tile);
            std::vector<std::pair<int, int>> open;
            while (open.size() < 200) {
                open = maze.flood(static_cast<int>(dice.below(Maze::side * Maze::side)));
            }
            const Vec2 goal = maze.center(open[0].first) + dice.within(layout.tile / 3);
            Places starts(40);
            std::ranges::generate(starts, [&] { return maze.center(dice.among(open).first); });
            const float speed = 240;
            const SwarmId crowd = add_crowd(world, {layout.radius, speed, 1, {2, 1}, layout.cell, goal}, starts);
            run(world, static_cast<int>(1.3F * static_cast<float>(open.back().second) * layout.tile / speed / tick));
            EXPECT_LT(furthest_from(places_of(world, crowd), goal), layout.radius + 1)
                << "tiles of " << layout.tile << ", cells of " << layout.cell << ", radius " << layout.radius
                << ", round " << round;
        }
    }
}

TEST(CrowdPaths, AFenceWithNoThicknessIsWalkedRoundWhereverItLies) {
    Dice dice(2);
    for (int round = 0; round < 40; ++round) {
        World world;
        const Vec2 corner = dice.within(100);
        const Transform placement = Transform::at(corner, round % 2 == 0 ? 0 : dice.between(-3, 3));
        add_fixed(world, outline({{-150, -100}, {0, -100}, {0, 100}, {-150, 100}}), placement);
        const Vec2 goal = placement * Vec2{dice.between(9, 100), dice.between(-90, 90)};
        const Vec2 start = placement * Vec2{dice.between(-60, -9), dice.between(-90, 90)};
        const SwarmId crowd = add_crowd(world, {.speed = 240, .target = goal}, {start});
        run(world, 240);
        EXPECT_TRUE(is_near(places_of(world, crowd)[0], goal, 0.1F)) << round;
    }
}

TEST(CrowdPaths, OnOpenGroundTheWayIsStraight) {
    Dice dice(4);
    World world;
    add_fixed(world, outline({{-2000, -2000}, {2000, -2000}, {2000, 2000}, {-2000, 2000}}), {});
    for (int round = 0; round < 10; ++round) {
        const Vec2 goal = dice.within(1800);
        Places starts(30);
        std::ranges::generate(starts,
                              [&] { return goal + normalized(-goal + dice.within(600)) * dice.between(300, 1500); });
        const SwarmId crowd = add_crowd(world, {.speed = 240, .filter = {2, 1}, .target = goal}, starts);
        run(world, 60);
        for (std::size_t member = 0; member < starts.size(); ++member) {
            EXPECT_TRUE(is_near(places_of(world, crowd)[member],
                                starts[member] + normalized(goal - starts[member]) * 240, 0.5F));
        }
        world.destroy_swarm(crowd);
    }
}

TEST(CrowdPaths, ThoseSentIntoABuildingArriveAtTheirOwnSideOfIt) {
    World world;
    add_fixed(world, box(64, 64), {});
    const SwarmId crowd = add_crowd(world, {.speed = 240}, {{-300, 10}, {300, -10}});
    world.send(crowd, ids_of(world, crowd), {});
    std::size_t arrived = 0;
    for (int step = 0; step < 90; ++step) {
        world.step(tick);
        arrived += world.arrivals(crowd).size();
    }
    EXPECT_EQ(arrived, 2U);
    EXPECT_NEAR(places_of(world, crowd)[0].x, -72, 0.1);
    EXPECT_NEAR(places_of(world, crowd)[1].x, 72, 0.1);
}

/// Returns the hash of each step of a game in which the maze keeps changing.
std::vector<std::uint64_t> play_changing_maze(std::uint64_t seed, bool forgets_paths) {
    Dice dice(seed);
    World world;
    Maze maze(world, dice, at(7, -300), 32);
    const auto any_cell = [&] { return static_cast<int>(dice.below(Maze::side * Maze::side)); };
    Places starts(60);
    std::ranges::generate(starts, [&] { return maze.center(any_cell()); });
    const SwarmId crowd = add_crowd(world, {.speed = 240, .target = maze.center(any_cell())}, starts);
    const ObjectId door = add_fixed(world, box(50, 4), {});
    std::vector<std::uint64_t> hashes;
    Snapshot snapshot;
    for (int step = 0; step < 50; ++step) {
        for (int edit = static_cast<int>(dice.below(4)); edit > 0; --edit) {
            maze.toggle(any_cell());
        }
        const Ids ids = ids_of(world, crowd);
        if (step % 10 == 0) {
            world.send(crowd, std::span(ids).subspan(step, 8), maze.center(any_cell()));
        }
        if (step % 7 == 0) {
            world.save(snapshot);
            world.set_transform(door, Transform::at(maze.center(any_cell()), 1));
            world.step(tick);
        }
        if (step % 14 == 0) {
            world.restore(snapshot);
        }
        if (forgets_paths) {
            detail::Engine::of(world).swarm_scratch.works[index_of(crowd)].paths.forget_grid();
        }
        world.step(tick);
        hashes.push_back(world.hash());
    }
    return hashes;
}

TEST(CrowdPaths, PathsThatAreMendedAfterEditsAndRestoresEqualFreshOnes) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        EXPECT_EQ(play_changing_maze(seed, false), play_changing_maze(seed, true)) << seed;
    }
}

TEST(CrowdPaths, PastTheLimitOnCellsTheStepSaysSoAndMembersWalkStraight) {
    World world;
    add_fixed(world, ball(10), at(-500000, -500000));
    add_fixed(world, ball(10), at(500000, 500000));
    const SwarmId crowd = add_crowd(world, {.speed = 60, .target = Vec2{100, 0}}, {{}});
    EXPECT_TRUE(fails_with(world.step(tick), ErrorCode::limit_reached));
    EXPECT_TRUE(is_near(places_of(world, crowd)[0], {1, 0}));
}

}  // namespace
}  // namespace graze::test
