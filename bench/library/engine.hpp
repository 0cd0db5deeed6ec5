#pragma once

/// A scene in terms that both engines understand, and the little that the benchmarks ask of an engine.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "graze/joints.hpp"
#include "graze/objects.hpp"
#include "graze/queries.hpp"

namespace graze::bench {

inline constexpr float step_seconds = 1.0F / 60;
inline constexpr int sub_steps = 4;
inline constexpr float friction = 0.6F;

struct Form {
    enum class Kind : std::uint8_t { circle, box, capsule, polygon };

    Kind kind;
    /// A round form's radius is `half_size.x`.
    Vec2 half_size;
    std::vector<Vec2> points;
};

struct Thing {
    enum class Role : std::uint8_t { area, fixed, kinematic, rigid };

    Role role;
    std::uint32_t form;
    Transform transform;
    Filter filter;
    /// It has this many of the stage's forms, from `form` on.
    std::uint32_t form_count = 1;
    float spin = 0;
    /// Of a thing with one form. At 0, each engine takes its default.
    float mass = 0;
};

/// Joins two things, neither of them turned, at a point of the world.
struct Pin {
    std::uint32_t a;
    std::uint32_t b;
    Vec2 at;
};

/// Keeps the origins of two things from parting farther than they start.
struct Rope {
    std::uint32_t a;
    std::uint32_t b;
};

/// Hangs a wheel below a car, neither of them turned.
struct Axle {
    std::uint32_t car;
    std::uint32_t wheel;
    WheelSettings settings;
};

struct Stage {
    std::vector<Form> forms;
    std::vector<Thing> things;
    std::vector<Pin> pins;
    float gravity = 0;
    /// Box2D's tolerances are made for objects of about a metre.
    float pixels_per_metre = 32;
    std::vector<Rope> ropes;
    std::vector<Axle> axles;

    /// From the origin of one thing to another's, at the start.
    [[nodiscard]] Vec2 span(std::uint32_t from, std::uint32_t to) const {
        return things[to].transform.origin - things[from].transform.origin;
    }
};

struct EventCounts {
    double enters = 0;
    double exits = 0;
};

/// Nothing sleeps, and nothing is damped.
class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    /// One value for each thing.
    virtual void set_positions(std::span<const Vec2> positions) = 0;
    virtual void set_transforms(std::span<const Transform> transforms) = 0;
    /// Steps, and adds the area events to `counts`.
    virtual void step(EventCounts& counts) = 0;
    /// Fills in `hit` and `fraction`.
    virtual void cast(std::span<const Ray> rays, std::span<RayHit> hits) = 0;
    [[nodiscard]] virtual std::vector<Transform> transforms() const = 0;

    /// Takes a snapshot, and returns its size in bytes.
    virtual std::size_t save() = 0;
    virtual void restore() = 0;
};

/// How things that the game moves are given to Box2D. Which is quicker depends on the scene.
enum class Moving : std::uint8_t { by_teleport, by_velocity };

std::unique_ptr<Engine> make_graze(const Stage& stage, int threads);
std::unique_ptr<Engine> make_box2d(const Stage& stage, int threads, Moving moving);

}  // namespace graze::bench
