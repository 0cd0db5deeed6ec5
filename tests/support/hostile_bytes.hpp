#pragma once

/// What must hold for any bytes at all, for a test and for the fuzzer.

#include <cstring>
#include <stdexcept>
#include <vector>

#include "api/inspect.hpp"
#include "bytes/format.hpp"
#include "support/shapes.hpp"

namespace graze::test {

/// Gives them the right checksum, as a stranger can.
inline void seal(std::vector<std::uint8_t>& bytes) {
    if (constexpr std::size_t size = sizeof(std::uint64_t); bytes.size() >= size) {
        const std::uint64_t checksum = checksum_of(bytes);
        std::memcpy(&bytes[bytes.size() - size], &checksum, size);
    }
}

inline void use_all_of(World& world) {
    std::vector<ObjectId> objects;
    std::vector<ShapeRef> found;
    std::vector<SwarmId> swarms;
    std::vector<MemberId> members;
    world.list_objects(objects);
    world.list_swarms(swarms);
    for (const SwarmId swarm : swarms) {
        world.find_in_circle(swarm, {-140, -60}, 30, members);
        world.find_nearest(swarm, std::array{Vec2{}}, 500, 1, members);
        world.remove_members(swarm, members);
    }
    world.intersect_shape({ball(100)}, {}, found);
    (void)world.intersect_ray({{-300, -9}, {300, -5}});
    for (const ObjectId object : objects) {
        (void)world.test_motion(object, {*world.transform(object), {9, 9}});
    }
    for (int step = 0; step < 3; ++step) {
        world.step(tick);
    }
    for (const ObjectId object : objects) {
        world.destroy(object);
    }
}

/// Returns whether they were taken. Throws if a refusal changes the world, or what was taken leaves it invalid.
inline bool try_bytes(std::span<const std::uint8_t> bytes) {
    World world({.threads = 1});
    add_rigid(world, ball(5), {});
    Snapshot snapshot;
    world.save(snapshot);
    const std::uint64_t before = fingerprint(world);
    const bool is_taken = world.from_bytes(bytes).ok();
    if (is_taken) {
        use_all_of(world);
        if (const char* const broken = validate(world)) {
            throw std::logic_error(broken);
        }
        world.restore(snapshot);
    }
    if (fingerprint(world) != before) {
        throw std::logic_error("a refusal changes nothing, and a snapshot undoes a load");
    }
    return is_taken;
}

}  // namespace graze::test
