#pragma once

/// Random calls on crowds and bullets, with sizes from the least to the greatest, for a test and for the fuzzer.

#include <array>
#include <stdexcept>

#include "api/inspect.hpp"
#include "support/dice.hpp"
#include "support/digest.hpp"
#include "support/swarms.hpp"

namespace graze::test {

class SwarmCalls {
public:
    SwarmCalls(const Dice& dice, const Hardware& hardware) : dice_(dice), world_(hardware) {
        swarms_ = {*world_.create_crowd({}), *world_.create_crowd({}), *world_.create_bullets({})};
        world_.save(snapshot_);
    }

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] bool has_bytes() const { return dice_.has_bytes(); }
    [[nodiscard]] std::uint64_t history() const { return digest_.value(); }

    /// Throws if the state breaks a rule, or a refused call has changed it.
    void call() {
        const std::uint64_t before = fingerprint(world_);
        const Status status = dice_.one_in(3) ? edit_world() : edit_swarm(dice_.among(swarms_));
        if (const char* const broken = validate(world_)) {
            throw std::logic_error(broken);
        }
        if (!status && status.error().code != ErrorCode::limit_reached && fingerprint(world_) != before) {
            throw std::logic_error("a refused call changes nothing");
        }
        digest_.add(world_.hash());
    }

private:
    float size(float usual) {
        constexpr std::array odd{0.0F, 1e-6F, 1e-3F, 3e4F, 1e9F, 1e15F, -1.0F, infinity};
        return dice_.one_in(12) ? dice_.among(odd) : dice_.between(0, usual);
    }
    Vec2 point() { return {size(300), size(300)}; }
    Places points(std::size_t count) {
        const Vec2 middle = point();
        const float spread = size(100);
        Places places(count);
        std::ranges::generate(places, [&] { return middle + dice_.within(spread); });
        return places;
    }

    Status reload() {
        const std::uint64_t hash = world_.hash();
        if (const Status status = world_.from_bytes(world_.to_bytes()); !status || world_.hash() != hash) {
            throw std::logic_error(std::string("a world reads its own bytes: ") + status.error().cause);
        }
        return {};
    }

    Status edit_world() {
        const Transform placement{Transform::at({}, dice_.between(-3, 3)) * Transform::at(dice_.within(300))};
        switch (dice_.below(8)) {
            case 0: {
                const std::array shapes{Shape::circle(size(40)),
                                        Shape::segment({}, dice_.within(200)),
                                        Shape::rectangle({size(60), size(60)}),
                                        Shape::world_boundary({0, 1}, -200),
                                        Shape::separation_ray(20),
                                        Shape::concave(points(6))};
                const Result<ObjectId> made = world_.create_body(
                    {placement, *dice_.among(shapes), {}, {}, {.mode = static_cast<BodyMode>(dice_.below(3))}});
                bodies_.push_back(*made);
                return made;
            }
            case 1:
                return world_.set_transform(dice_.among(bodies_), placement);
            case 2:
                world_.save(snapshot_);
                return {};
            case 3:
                return world_.restore(snapshot_, dice_.one_in(2) ? Restore::motion : Restore::everything);
            case 4:
                return dice_.one_in(3) ? reload() : world_.step(tick);
            default:
                return world_.step(dice_.one_in(4) ? size(0.2F) : tick);
        }
    }

    Status edit_swarm(SwarmId swarm) {
        Ids some = ids_of(world_, swarm);
        some.resize(dice_.below(some.size() + 2));
        const Vec2 place = point();
        const Places places = points(dice_.below(30));
        const float amount = size(400);
        switch (dice_.below(12)) {
            case 0:
                // A fine path grid is slow, and within the limits.
                return world_.set_crowd_settings(swarm, {size(20),
                                                         amount,
                                                         size(9),
                                                         {1, dice_.below(2)},
                                                         dice_.one_in(2) ? 0 : greater(size(64), 24),
                                                         place});
            case 1:
                return world_.set_bullet_settings(swarm, {size(9), 1, true, size(2), dice_.below(4), dice_.below(4),
                                                          size(99), size(9), point(), place, amount, size(400)});
            case 2:
                return world_.remove_members(swarm, some);
            case 3:
                return world_.set_velocities(swarm, some, points(some.size()));
            case 4:
                return world_.send(swarm, some, place);
            case 5:
                return world_.push(swarm, some, place, amount);
            case 6:
                return all_searches(swarm, places, amount);
            default:
                return swarm == swarms_[2] ? Status(world_.fire(swarm, places, points(places.size())))
                                           : Status(world_.spawn(swarm, places));
        }
    }

    Status all_searches(SwarmId swarm, const Places& places, float reach) {
        Ids found;
        const Bounds rect{point(), point()};
        world_.find_in_rect(swarm, rect, found);
        world_.find_touching(swarm, {dice_.among(bodies_), reach}, found);
        world_.pick_members_in(swarm, rect, places, found);
        return world_.find_nearest(swarm, places, reach, 1, found);
    }

    Dice dice_;
    World world_;
    Digest digest_;
    Snapshot snapshot_;
    std::array<SwarmId, 3> swarms_;
    std::vector<ObjectId> bodies_{ObjectId{}};
};

}  // namespace graze::test
