#include "measures.hpp"

#include <cstring>
#include <optional>

#include "scenes.hpp"
#include "table.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace graze::bench {
namespace {

/// Room that is reserved but never touched counts too.
std::optional<double> heap_bytes() {
#ifdef __GLIBC__
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
#else
    return std::nullopt;
#endif
}

Row scaling_of(const char* name, Contest (*scene)(const Lineup&)) {
    Contest contest = scene({.threads = 1, .with_peers = false});
    const Contest shared = scene({.threads = 2, .with_peers = false});
    contest.entrants.push_back(shared.entrants[0]);
    if (contest.plan) {
        contest.plan = [alone = contest.plan, &shared](int frame) {
            alone(frame);
            shared.plan(frame);
        };
    }
    const std::vector<Outcome> outcomes = run(contest);
    const double one = outcomes[0].milliseconds;
    const double two = outcomes[1].milliseconds;
    return {name, number(one), number(two), number(one / two) + "x"};
}

/// A step comes before each call, so that there is something to save and to undo.
Row snapshot_of(const NamedEngine& it) {
    EventCounts none;
    for (int frame = 0; frame < 60; ++frame) {
        it.engine->step(none);
    }
    const std::size_t bytes = it.engine->save();
    const std::vector<char> source(bytes, 1);
    std::vector<char> copy(bytes);
    const std::vector<Outcome> outcomes =
        run({.plan = [&](int) { it.engine->step(none); },
             .entrants = {{"memcpy", [&] { std::memcpy(copy.data(), source.data(), bytes); }},
                          {"save", [&] { it.engine->save(); }},
                          {"restore", [&] { it.engine->restore(); }}},
             .warm_up_frames = 5,
             .turns = 10,
             .frames_per_turn = 10});
    Row row{it.name, number(static_cast<double>(bytes) / 1e6), number(outcomes[0].milliseconds)};
    for (const Outcome& outcome : {outcomes[1], outcomes[2]}) {
        row.push_back(number(outcome.milliseconds));
        row.push_back(number(outcome.milliseconds / outcomes[0].milliseconds) + "x");
    }
    return row;
}

}  // namespace

Table measure_scaling() {
    return {"Graze on two threads",
            {{"scene", "1 thread, ms", "2 threads, ms", "gain"},
             scaling_of("bullets", bullets),
             scaling_of("pyramid", pyramid),
             scaling_of("pyramid of 55 boxes", small_pyramid)}};
}

Table measure_memory() {
    constexpr int areas = 1'000'000;
    Contest contest = bullets_of(areas, {.with_peers = false});
    contest.turns = 1;
    const double milliseconds = run(contest)[0].milliseconds;
    // The plan keeps the scene's own data alive, so only the engine is freed.
    const std::optional<double> before = heap_bytes();
    contest.entrants.clear();
    const std::string each = before ? number((*before - *heap_bytes()) / areas) : "needs glibc";
    return {"Memory",
            {{"scene", "ms", "heap bytes per area"},
             {"1,000,000 moving bullets, 20,000 bodies", number(milliseconds), each}}};
}

Table measure_snapshot() {
    std::vector<Row> rows{
        {"engine", "state, MB", "memcpy, ms", "save, ms", "save / memcpy", "restore, ms", "restore / memcpy"}};
    for (const NamedEngine& it : engines_for(pyramid_stage(100), {})) {
        rows.push_back(snapshot_of(it));
    }
    return {"Snapshots of the pyramid", rows};
}

}  // namespace graze::bench
