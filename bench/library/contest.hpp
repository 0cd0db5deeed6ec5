#pragma once

/// How engines are timed side by side, and how their work is compared.

#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "graze/math.hpp"

namespace graze::bench {

inline constexpr const char* box2d_name = "Box2D 3.2";

/// One number that says what an entrant did.
struct Figure {
    std::string name;
    double value = 0;
    /// How far Graze's value may be from a peer's, as a share of the peer's.
    double tolerance = 0;
    /// An error of the solver, in pixels. Any smaller value is fine.
    bool is_flaw = false;
};

struct Entrant {
    std::string name;
    /// Timed: hands over the frame's input, does the work and reads the results.
    std::function<void()> frame;
    /// Not timed: called after each turn.
    std::function<std::vector<Figure>()> inspect;
};

struct Contest {
    /// Not timed: works out the input of a frame, which depends on its number alone.
    std::function<void(int frame)> plan;
    /// Graze comes first.
    std::vector<Entrant> entrants;
    int warm_up_frames = 0;
    int turns = 0;
    int frames_per_turn = 0;
};

/// Who takes part.
struct Lineup {
    int threads = 1;
    bool with_peers = true;
};

struct Outcome {
    std::string name;
    /// The median frame.
    double milliseconds = 0;
    /// Means over the turns.
    std::vector<Figure> figures;
};

/// The entrants take turns, so that a busy moment of the machine falls on all. A turn lasts several frames, so that
/// each runs with its own data in the caches, as in a game.
std::vector<Outcome> run(const Contest& contest);

bool matches(const Figure& ours, const Figure& theirs);
bool did_same_work(const Outcome& ours, const Outcome& theirs);

/// Unlike the standard distributions, it gives the same scenes with every C++ library.
class Random {
public:
    explicit Random(std::uint32_t seed) : bits_(seed) {}

    float between(float low, float high) { return low + (high - low) * static_cast<float>(bits_() >> 8U) * 0x1p-24F; }
    Vec2 point_in(Vec2 size) { return {between(0, size.x), between(0, size.y)}; }
    Vec2 heading() { return Transform::at({}, between(0, 6.2831853F)).x; }

private:
    std::mt19937 bits_;
};

}  // namespace graze::bench
