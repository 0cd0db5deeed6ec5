#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "contest.hpp"
#include "engine.hpp"

namespace graze::bench {

Contest pick_hover(const Lineup& lineup);
Contest pick_many(const Lineup& lineup);

Contest bullets(const Lineup& lineup);
Contest aggro(const Lineup& lineup);
Contest mixed(const Lineup& lineup);
Contest rays(const Lineup& lineup);
/// The bullets scene at any size, with one body for each 50 areas.
Contest bullets_of(int areas, const Lineup& lineup);

Contest pyramid(const Lineup& lineup);
Contest small_pyramid(const Lineup& lineup);
Contest tumbler(const Lineup& lineup);
Stage pyramid_stage(int base);

Contest joint_grid(const Lineup& lineup);
Contest rope_net(const Lineup& lineup);
Contest cars(const Lineup& lineup);

struct NamedEngine {
    std::string name;
    std::shared_ptr<Engine> engine;
};

/// Graze, and then Box2D once for each way of moving things, if it is wanted and installed.
std::vector<NamedEngine> engines_for(const Stage& stage, const Lineup& lineup,
                                     std::initializer_list<Moving> ways = {Moving::by_teleport});

}  // namespace graze::bench
