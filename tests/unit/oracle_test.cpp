// Seeded random worlds, held against brute force.

#include <thread>

#include "support/fixtures.hpp"
#include "support/random_calls.hpp"
#include "support/scenes.hpp"

namespace graze::test {
namespace {

std::uint64_t play(std::uint64_t seed, const Terrain& terrain, const Hardware& hardware = {}, bool asks = true) {
    SCOPED_TRACE(seed);
    const Catalog catalog(seed, terrain.largest);
    RandomCalls calls(Dice(seed), terrain, catalog, hardware);
    for (int i = 0; i < 40; ++i) {
        calls.create();
    }
    EXPECT_NO_THROW({
        for (int i = 0; i < 300; ++i) {
            calls.call(asks);
        }
    });
    return calls.history();
}

void play_seeds(const Terrain& terrain) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        play(seed, terrain);
    }
}

TEST(Oracle, KnowsGapsThatCanBeWorkedOutByHand) {
    const Region square = placed({Form::solid, {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}}}, Transform{});
    const Region disc{Form::solid, {{{0, 0}}}, 2};
    EXPECT_DOUBLE_EQ(gap(square, placed(disc, at(4, 5))), 3);
    EXPECT_DOUBLE_EQ(gap(square, placed(disc, at(0.5F, 0))), -2.5);
    EXPECT_DOUBLE_EQ(gap(square, placed(disc, at(-9, 4), {20, 0})), 1);
    EXPECT_DOUBLE_EQ(gap(segment_region({0, 0}, {1, 0}), segment_region({3, 0}, {5, 0})), 2);
}

TEST(RandomEdits, AgreeWithBruteForceInACrowd) {
    play_seeds({});
}

TEST(RandomEdits, AgreeWithBruteForceWithSizesFrom1To1000InClusters) {
    play_seeds({.reach = 500, .largest = 1000, .clusters = 3});
}

TEST(RandomEdits, AgreeWithBruteForceOnAllLayersAmongBoundaries) {
    play_seeds({.reach = 60, .layers = 32, .boundary_odds = 6});
}

TEST(RandomEdits, AgreeWithBruteForceFarFromTheOrigin) {
    play_seeds({.centre = {200000, -150000}});
}

TEST(RandomEdits, KeepEverythingFiniteAmongOddNumbersAndStaleIds) {
    play_seeds({.reach = 80, .odd_odds = 30});
}

TEST(RandomEdits, GiveTheSameHistoryAtEverySimdWidthWithOrWithoutQueries) {
    const std::uint64_t expected = play(7, {}, {Simd::scalar, 1});
    for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon, Simd::wasm}) {
        EXPECT_EQ(play(7, {}, {simd, 1}, false), expected);
    }
}

/// Thousands of objects, which is enough for the bulk and threaded paths.
class Horde {
public:
    Horde(const Terrain& terrain, const Hardware& hardware)
        : catalog_(1, terrain.largest), any_{Dice(2), terrain, &catalog_}, world_(hardware) {
        for (std::size_t i = 0; i < 6000; ++i) {
            const Transform pose = any_.ordinary_transform(any_.place());
            const Shape shape = i % 3 == 0 ? any_.shape() : catalog_.disc();
            const Filter filter = any_.filter();
            objects_.push_back(i % 8 == 0 ? add_kinematic(world_, shape, pose, filter)
                                          : add_area(world_, shape, pose, filter));
        }
    }

    /// Moves one in `odds` of the objects, steps, and checks every overlap and, for some areas, that none is missed.
    void step(std::uint32_t odds, bool checks) {
        Objects movers;
        std::vector<Vec2> places;
        for (const ObjectId object : objects_) {
            if (any_.dice.one_in(odds)) {
                movers.push_back(object);
                places.push_back(position(world_, object) + any_.dice.within(12));
            }
        }
        require(world_.set_positions(movers, places).ok() && world_.step(tick).ok(), "a step succeeds");
        digest_.add_step(world_);
        if (checks) {
            ledger_.record(world_.area_events());
            require(ledger_.overlaps().size() > 200, "the horde is dense enough to test anything");
            survey().check_overlaps(ledger_, 29);
        }
    }

    void query_after_every_move(int moves) {
        Survey present = survey();
        for (int i = 0; i < moves; ++i) {
            const ObjectId object = any_.dice.among(objects_);
            const Vec2 place = any_.place();
            world_.set_transform(object, any_.ordinary_transform(place));
            present.update(object);
            digest_.add(ask(present, any_, place));
        }
    }

    std::uint64_t ask(const Survey& present, RandomValues& any, Vec2 place) const {
        Digest answers;
        const QueryFilter filter = any.query_filter();
        const Ray ray{any.place(), place};
        present.check_point(place, filter, answers);
        present.check_ray(ray, filter, *world_.intersect_ray(ray, filter));
        if (any.dice.one_in(8)) {
            present.check_shape_queries(any.shape_query(place), filter, answers);
            present.check_area_overlaps(any.dice.among(objects_), answers);
        }
        return answers.value();
    }

    /// Only const calls, so any number of threads may be in here.
    [[nodiscard]] std::uint64_t ask_much(const Survey& present) const {
        RandomValues any = any_;
        Digest answers;
        for (int i = 0; i < 16; ++i) {
            answers.add(ask(present, any, any.place()));
            answers.add(*world_.test_motion(objects_[8 * i], {Transform::at(any.place()), {40, 30}}));
        }
        std::vector<Ray> rays(3000);
        std::vector<RayHit> hits(rays.size());
        std::ranges::generate(rays, [&] { return any.ray(); });
        require(world_.intersect_rays(rays, {}, hits).ok(), "a batch of rays succeeds");
        Digest singly = answers;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            singly.add(*world_.intersect_ray(rays[i]));
            answers.add(hits[i]);
        }
        require(singly.value() == answers.value(), "a batch of rays agrees with single ones");
        Snapshot snapshot;
        world_.save(snapshot);
        answers.add(world_.hash());
        return answers.value();
    }

    [[nodiscard]] Survey survey() const { return {world_, catalog_, objects_, Poses::present}; }
    [[nodiscard]] std::uint64_t digest() const { return digest_.value(); }

private:
    Catalog catalog_;
    RandomValues any_;
    World world_;
    Objects objects_;
    Ledger ledger_;
    Digest digest_;
};

constexpr Terrain plain{.reach = 1200, .largest = 30, .boundary_odds = 1500};
constexpr Terrain mixed{.reach = 1400, .largest = 200, .clusters = 4, .layers = 32, .boundary_odds = 700};
constexpr std::array move_odds{1U, 1U, 300U, 3U, 1U};

TEST(Hordes, AgreeWithBruteForceWhetherFewOrAllMove) {
    for (const Terrain& terrain : {plain, mixed}) {
        Horde horde(terrain, {.threads = 2});
        for (const std::uint32_t odds : move_odds) {
            horde.step(odds, true);
        }
    }
}

TEST(Hordes, AgreeWithBruteForceWithAQueryAfterEveryMove) {
    Horde horde(mixed, {});
    horde.query_after_every_move(100);
    horde.step(1, true);
    horde.query_after_every_move(300);
    horde.step(50, true);
}

TEST(Hordes, GiveTheSameEventsAtEverySimdWidthAndThreadCount) {
    const auto digest_with = [](const Hardware& hardware) {
        Horde horde(mixed, hardware);
        for (const std::uint32_t odds : move_odds) {
            horde.step(odds, false);
        }
        return horde.digest();
    };
    const std::uint64_t expected = digest_with({Simd::scalar, 1});
    for (const Hardware& hardware : {Hardware{Simd::sse4, 8}, {Simd::avx2, 2}, {Simd::automatic, 1}, {{}, 8}}) {
        EXPECT_EQ(digest_with(hardware), expected);
    }
}

TEST(Hordes, AnswerQueriesFromManyThreadsAtOnceRightAfterAStep) {
    Horde horde(plain, {.threads = 2});
    horde.step(1, false);
    horde.step(1, false);
    const Survey present = horde.survey();
    std::vector<std::uint64_t> answers(4);
    std::vector<std::thread> threads;
    threads.reserve(answers.size());
    for (std::uint64_t& answer : answers) {
        threads.emplace_back([&] { EXPECT_NO_THROW(answer = horde.ask_much(present)); });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    EXPECT_EQ(answers, std::vector(4, horde.ask_much(present)));
}

/// Its helpers start only when all the work is done, as those of a busy job system may.
class LateExecutor : public Executor {
public:
    [[nodiscard]] int thread_count() const override { return 4; }
    void run(int count, Task task, void* context) override {
        ++runs;
        for (int index = 0; index < count; ++index) {
            task(context, index);
        }
    }

    int runs = 0;
};

TEST(Threads, NeitherTheirNumberNorTheirTimingChangesAScene) {
    LateExecutor late;
    for (Scene scene : scenes) {
        scene.frames = 6;
        const std::uint64_t expected = scene.hash({.threads = 4, .executor = &late});
        EXPECT_EQ(scene.hash({.threads = 4}), expected) << scene.name;
    }
    EXPECT_GT(late.runs, 0);
}

/// Breaks its contract: it runs the helpers to their end before task 0, which it may drop.
class BackwardExecutor : public Executor {
public:
    BackwardExecutor(bool inline_helpers, int last_task) : inline_helpers_(inline_helpers), last_task_(last_task) {}

    [[nodiscard]] int thread_count() const override { return 4; }
    void run(int count, Task task, void* context) override {
        ++runs;
        for (int index = count - 1; index >= last_task_; --index) {
            inline_helpers_ ? task(context, index) : std::thread(task, context, index).join();
        }
    }

    int runs = 0;

private:
    bool inline_helpers_;
    int last_task_;
};

TEST(Threads, NoExecutorHangsAStep) {
    Scene scene = scenes[0];
    scene.frames = 4;
    const std::uint64_t expected = scene.hash({.threads = 1});
    for (const bool inline_helpers : {true, false}) {
        for (const int last_task : {0, 1}) {
            BackwardExecutor backward(inline_helpers, last_task);
            EXPECT_EQ(scene.hash({.threads = 4, .executor = &backward}), expected);
            EXPECT_GT(backward.runs, 0);
        }
    }
}

}  // namespace
}  // namespace graze::test
