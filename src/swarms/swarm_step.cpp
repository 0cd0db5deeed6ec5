#include "swarms/swarm_step.hpp"

#include "swarms/flying.hpp"
#include "swarms/roster.hpp"
#include "swarms/shove.hpp"
#include "swarms/slide.hpp"
#include "swarms/walking.hpp"

namespace graze {
namespace {

constexpr float most_sub_steps = 8;
constexpr std::size_t members_worth_threads = 2000;

/// Returns the number of members that will move.
std::size_t list_swarms(Swarms& swarms, SwarmScratch& scratch, float seconds) {
    std::size_t members = 0;
    scratch.crowds.clear();
    scratch.bullets.clear();
    for (const SwarmIndex swarm : swarms.settings.indices()) {
        if (Population& population = swarms.populations[swarm];
            swarms.settings[swarm].enabled && population.count > 0) {
            (swarms.settings[swarm].is_crowd ? scratch.crowds : scratch.bullets).push_back(swarm);
            population.clock += seconds;
            ++population.beats;
            members += population.count;
        }
    }
    return members;
}

bool seeks_paths(const Swarms& swarms, SwarmIndex swarm) {
    return swarms.has(swarm) && swarms.settings[swarm].is_crowd && swarms.settings[swarm].crowd.path_cell > 0;
}

/// A crowd that is empty or disabled keeps its grid up too, which costs less than making it again.
void follow_level(const SwarmStep& step) {
    bool is_updated = false;
    for (const SwarmIndex swarm : step.swarms.settings.indices()) {
        Paths& paths = step.scratch.works[swarm].paths;
        if (!seeks_paths(step.swarms, swarm)) {
            paths.forget_grid();
            continue;
        }
        if (!std::exchange(is_updated, true)) {
            step.scratch.level.update(step.core);
        }
        paths.follow(step.core, step.team, step.scratch.level, step.swarms.settings[swarm].crowd);
    }
}

/// Each swarm is sorted by one thread.
void tidy_side_by_side(const SwarmStep& step, std::span<const SwarmIndex> crowds, std::span<const SwarmIndex> bullets) {
    step.team.for_each(crowds.size() + bullets.size(), 1, [&](Slice slice) {
        const SwarmIndex swarm =
            slice.begin < crowds.size() ? crowds[slice.begin] : bullets[slice.begin - crowds.size()];
        tidy(step.swarms.populations[swarm], step.swarms.settings[swarm], step.scratch.works[swarm].sorting);
    });
}

/// As many as keep the fastest walker from striding into others before it has seen them.
int count_sub_steps(const SwarmStep& step) {
    float most = 1;
    for (const SwarmIndex crowd : step.scratch.crowds) {
        const CrowdSettings& settings = step.swarms.settings[crowd].crowd;
        const float speed = greater(settings.speed, step.swarms.populations[crowd].fastest_walk);
        most = greater(std::ceil(speed * step.seconds / (longest_stride * settings.radius)), most);
    }
    return static_cast<int>(lesser(most, most_sub_steps));
}

bool run_stages(const SwarmStep& step) {
    SwarmScratch& scratch = step.scratch;
    follow_level(step);
    for (const SwarmIndex crowd : scratch.crowds) {
        shove_members(step.core, scratch.travels, crowd);
    }
    const int count = count_sub_steps(step);
    const SwarmStep part{step.core, step.swarms, scratch, step.team, step.seconds / static_cast<float>(count)};
    bool has_room = true;
    for (int sub_step = 0; sub_step < count; ++sub_step) {
        tidy_side_by_side(step, scratch.crowds,
                          std::span(scratch.bullets).first(sub_step == 0 ? scratch.bullets.size() : 0));
        for (const SwarmIndex crowd : scratch.crowds) {
            present_walkers(part, crowd);
            has_room &= scratch.works[crowd].paths.prepare(
                step.core, step.team, scratch.level, step.swarms.populations[crowd], step.swarms.settings[crowd].crowd);
        }
        for (const SwarmIndex crowd : scratch.crowds) {
            walk(part, crowd, sub_step == 0);
        }
    }
    for (const SwarmIndex bullets : scratch.bullets) {
        fly(step, bullets);
    }
    return has_room;
}

}  // namespace

void reset_swarm_events(const Swarms& swarms, SwarmScratch& scratch) {
    scratch.works.resize(std::max(scratch.works.size(), swarms.settings.size()));
    for (const SwarmIndex swarm : scratch.works.indices()) {
        SwarmWork& work = scratch.works[swarm];
        work.arrivals.clear();
        work.hits.clear();
        work.generation = swarms.has(swarm) ? swarms.generations[swarm] : 0;
        if (!swarms.has(swarm)) {
            work.paths.forget_grid();
        }
    }
}

bool step_swarms(Core& core, SwarmScratch& scratch, const Threads& threads, float seconds) {
    Swarms& swarms = core.state.swarms;
    scratch.travels.note_ends(core.state);
    bool has_room = true;
    threads.run(list_swarms(swarms, scratch, seconds) > members_worth_threads, [&](Team& team) {
        has_room = run_stages({core, swarms, scratch, team, seconds});
    });
    return has_room;
}

}  // namespace graze
