#pragma once

/// Short ways to make and read crowds and bullets.

#include <algorithm>
#include <vector>

#include "math/pose.hpp"
#include "math/trigonometry.hpp"
#include "support/shapes.hpp"

namespace graze::test {

using Ids = std::vector<MemberId>;
using Places = std::vector<Vec2>;

inline Ids ids_of(const World& world, SwarmId swarm) {
    Ids ids;
    world.member_ids(swarm, ids);
    return ids;
}

inline Places places_of(const World& world, SwarmId swarm) {
    Places places;
    world.member_positions(swarm, places);
    return places;
}

inline SwarmId add_crowd(World& world, const CrowdSettings& settings, const Places& places) {
    const SwarmId crowd = *world.create_crowd(settings);
    static_cast<void>(world.spawn(crowd, places));
    return crowd;
}

inline MemberId fire_one(World& world, SwarmId bullets, Vec2 from, Vec2 velocity) {
    return *world.fire(bullets, {&from, 1}, {&velocity, 1});
}

inline Places block(Vec2 corner, int columns, int rows, float spacing = 18) {
    Places places;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            places.push_back(corner + Vec2{static_cast<float>(column), static_cast<float>(row)} * spacing);
        }
    }
    return places;
}

/// An even disc, as the seeds of a sunflower lie.
inline Places sunflower(int count, float spacing) {
    Places places(static_cast<std::size_t>(count));
    for (int seed = 0; seed < count; ++seed) {
        places[seed] =
            rotation_of(static_cast<float>(seed) * 2.39996F) * (spacing * std::sqrt(static_cast<float>(seed + 4)));
    }
    return places;
}

inline float furthest_from(const Places& places, Vec2 point) {
    float furthest = 0;
    for (const Vec2 place : places) {
        furthest = greater(length(place - point), furthest);
    }
    return furthest;
}

}  // namespace graze::test
