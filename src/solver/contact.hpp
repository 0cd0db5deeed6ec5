#pragma once

#include <array>
#include <cstdint>

#include "base/indices.hpp"
#include "solver/bodies.hpp"

namespace graze {

/// No two constraints of one colour share a rigid body, so a colour can be solved in any order, at any width.
inline constexpr std::uint8_t colour_count = 24;
/// For those that found no colour. They are solved one by one.
inline constexpr std::uint8_t overflow_colour = colour_count;
inline constexpr std::uint8_t no_colour = colour_count + 1;

/// From each body's centre of mass, along its own axes.
struct LocalPoint {
    Vec2 on_a;
    Vec2 on_b;
};

struct ContactImpulses {
    std::array<float, 2> normal{};
    /// The two points lie on one tangent, so one friction impulse serves both.
    float tangent = 0;
};

/// What two shapes, one of them one-way, decided when they first touched.
enum class Passage : std::uint8_t { undecided, solid, open };

/// Two pieces of bodies whose bounds meet. The first cache line is what the solver reads, in rows of four floats.
struct alignas(64) Contact {
    Vec2 normal;  ///< From A towards B, along A's axes.
    float friction = 0;
    float bounce = 0;
    std::array<LocalPoint, 2> points;
    ContactImpulses impulses;  ///< What the next step starts from.
    std::uint32_t piece = 0;   ///< Of whichever shape is concave.

    Pose found_at;                       ///< B as seen from A when the points were found.
    float leeway = 0;                    ///< How far B may stray from there before they are found anew.
    ContactImpulses totals;              ///< Over the last step, if the contact is reported.
    BodyIndex body_a = BodyIndex::none;  ///< None in a free slot.
    BodyIndex body_b = BodyIndex::none;
    ColliderIndex collider_a{};
    ColliderIndex collider_b{};
    std::uint32_t place_a = 0;  ///< Its position in A's list of contacts.
    std::uint32_t place_b = 0;
    std::uint8_t point_count = 0;
    std::uint8_t colour = no_colour;
    Passage passage = Passage::undecided;
    bool a_responds = false;
    bool b_responds = false;
    bool reported = false;
    bool one_way = false;
    std::uint8_t touching = 0;  ///< A bit for each point that acts.

    [[nodiscard]] bool is_solid() const { return touching != 0 && (a_responds || b_responds); }
    [[nodiscard]] bool is_mutual() const { return a_responds && b_responds; }
    [[nodiscard]] bool responds(BodyIndex body) const { return body == body_a ? a_responds : b_responds; }
    [[nodiscard]] BodyIndex other_than(BodyIndex body) const { return body == body_a ? body_b : body_a; }
};
static_assert(sizeof(Contact) == 128);

}  // namespace graze
