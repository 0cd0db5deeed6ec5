#include "contest.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace graze::bench {
namespace {

void play(const Contest& contest, const Entrant& entrant, int first, int count, std::vector<double>& milliseconds) {
    for (int frame = first; frame < first + count; ++frame) {
        if (contest.plan) {
            contest.plan(frame);
        }
        const auto start = std::chrono::steady_clock::now();
        entrant.frame();
        const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
        milliseconds.push_back(taken.count());
    }
}

void add_share(const std::vector<Figure>& figures, int turns, std::vector<Figure>& means) {
    means.resize(figures.size());
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const double so_far = means[i].value;
        means[i] = figures[i];
        means[i].value = so_far + figures[i].value / turns;
    }
}

}  // namespace

std::vector<Outcome> run(const Contest& contest) {
    std::vector<Outcome> outcomes;
    for (const Entrant& entrant : contest.entrants) {
        std::vector<double> ignored;
        play(contest, entrant, 0, contest.warm_up_frames, ignored);
        outcomes.push_back({entrant.name});
    }
    std::vector<std::vector<double>> times(outcomes.size());
    for (int turn = 0; turn < contest.turns; ++turn) {
        for (std::size_t i = 0; i < outcomes.size(); ++i) {
            const Entrant& entrant = contest.entrants[i];
            play(contest, entrant, contest.warm_up_frames + turn * contest.frames_per_turn, contest.frames_per_turn,
                 times[i]);
            if (entrant.inspect) {
                add_share(entrant.inspect(), contest.turns, outcomes[i].figures);
            }
        }
    }
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        std::sort(times[i].begin(), times[i].end());
        outcomes[i].milliseconds = times[i][times[i].size() / 2];
    }
    return outcomes;
}

bool matches(const Figure& ours, const Figure& theirs) {
    const double excess = ours.value - theirs.value;
    return (ours.is_flaw ? excess : std::abs(excess)) <= ours.tolerance * std::abs(theirs.value);
}

bool did_same_work(const Outcome& ours, const Outcome& theirs) {
    return std::equal(ours.figures.begin(), ours.figures.end(), theirs.figures.begin(), theirs.figures.end(), matches);
}

}  // namespace graze::bench
