#include "step/sweep.hpp"

#include <algorithm>

#include "step/body_sweep.hpp"
#include "step/find_pairs.hpp"
#include "step/path_bounds.hpp"

namespace graze {
namespace {

constexpr std::uint32_t bodies_per_slice = 256;
constexpr std::uint32_t sweeps_per_slice = 64;
/// A ball that is stopped short has fallen less far. Free flight keeps `(speed + pull * step / 2)^2 / 2 - pull * fall`
/// constant, and with this it does too, so that it bounces back to the height that it fell from.
void take_back_fall(const Step& step, const Stop& stop) {
    Motion& velocity = step.state.velocities[stop.body];
    const float pull = -dot(step.scratch.accelerations[stop.body].linear, stop.normal);
    const float lift = dot(stop.shift.linear - step.scratch.shifts[stop.body].linear, stop.normal);
    const float speed = -dot(velocity.linear, stop.normal) + pull * step.parameters.seconds / 2;
    if (const float square = speed * speed - 2 * pull * lift; speed > 0 && square > 0) {
        velocity.linear += stop.normal * (speed - std::sqrt(square));
    }
}

void list_for_sweep(const Step& step, BodyIndex body, Swept against) {
    Swept& swept = step.scratch.swept[body];
    if (step.state.is_awake(body) && std::exchange(swept, std::max(swept, against)) == Swept::nothing) {
        step.scratch.to_sweep.push_back(body);
    }
}

void list_partners(const Step& step, BodyIndex body) {
    step.state.for_each_contact(body, [&](ContactIndex index) {
        list_for_sweep(step, step.state.contact_ends[index].other_than(body), Swept::level);
    });
}

void list_fast_bodies(const Step& step) {
    Scratch& scratch = step.scratch;
    clear_each(step.outputs(), &WorkerOutput::fast);
    clear_each(step.outputs(), &WorkerOutput::walled);
    step.team.for_each(scratch.rigid.size(), bodies_per_slice, [&](Slice slice) {
        for (const BodyIndex body : std::span(scratch.rigid).subspan(slice.begin, slice.end - slice.begin)) {
            scratch.shifts[body] = bounded(scratch.shifts[body]);
            scratch.swept[body] = needed_sweep(step, body);
            if (scratch.swept[body] != Swept::nothing) {
                if (cover_path_to_wall(step, body)) {
                    scratch.workers[slice.worker].walled.push_back(body);
                }
                scratch.workers[slice.worker].fast.push_back(body);
            }
        }
    });
    for (const WorkerOutput& output : step.outputs()) {
        scratch.to_sweep.insert(scratch.to_sweep.end(), output.fast.begin(), output.fast.end());
    }
    for (const BodyIndex body : scratch.driven) {
        if (needed_sweep(step, body) != Swept::nothing) {
            list_partners(step, body);
        }
    }
}

/// Empties the list of bodies to sweep, and returns those that were stopped.
std::span<const Stop> sweep_listed(const Step& step, int round) {
    Scratch& scratch = step.scratch;
    clear_each(step.outputs(), &WorkerOutput::stops);
    step.team.for_each(scratch.to_sweep.size(), sweeps_per_slice, [&](Slice slice) {
        for (const BodyIndex body : std::span(scratch.to_sweep).subspan(slice.begin, slice.end - slice.begin)) {
            if (const std::optional<Stop> stop = sweep_body(step, body, round)) {
                scratch.workers[slice.worker].stops.push_back(*stop);
            }
        }
    });
    for (const BodyIndex body : scratch.to_sweep) {
        scratch.swept[body] = Swept::nothing;
    }
    scratch.to_sweep.clear();
    const std::span<const Stop> stops = merge_each(step.outputs(), &WorkerOutput::stops);
    for (const Stop& stop : stops) {
        if (stop.bounces) {
            take_back_fall(step, stop);
        }
        scratch.shifts[stop.body] = stop.shift;
        cover_path(step, stop.body);
    }
    return stops;
}

/// A wall may have let its body through after all.
void cover_walled_paths(const Step& step) {
    for (const BodyIndex body : merge_each(step.outputs(), &WorkerOutput::walled)) {
        cover_path(step, body);
        list_for_sweep(step, body, Swept::everything);
    }
}

}  // namespace

bool sweep_fast_bodies(const Step& step) {
    if (step.scratch.rigid.empty()) {
        return true;
    }
    list_fast_bodies(step);
    bool complete = true;
    // The last round is against fixed bodies alone, so that nothing ends by being pushed through a wall.
    for (int round = 0; round <= most_rounds && !step.scratch.to_sweep.empty(); ++round) {
        complete = complete && find_pairs(step);
        for (const Stop& stop : sweep_listed(step, round)) {
            if (round < most_rounds) {
                list_for_sweep(step, stop.body, Swept::everything);
                list_partners(step, stop.body);
            }
        }
        if (round == 0) {
            cover_walled_paths(step);
        }
    }
    return complete;
}

}  // namespace graze
