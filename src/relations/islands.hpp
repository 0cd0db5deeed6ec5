#pragma once

/// Islands are not kept: waking floods through contacts and joints, and they are only worked out when needed.

#include <algorithm>
#include <span>

#include "state/state.hpp"

namespace graze {

/// Union-find over the awake rigid bodies. Each island has a weight, which its user adds to and which joins with it.
class Islands {
public:
    /// Makes each of the `active` bodies an island of no weight.
    void start(const State& state, std::span<const BodyIndex> active);
    /// As `start`, and joins them through their joints and those of `contacts` that are solid.
    void find(const State& state, std::span<const BodyIndex> active, std::span<const ContactIndex> contacts);

    /// Returns the weight of the joined island.
    std::uint32_t& join(BodyIndex a, BodyIndex b) {
        const auto [low, high] = std::minmax({root(a), root(b)});
        if (low != high) {
            nodes_[high].parent = low;
            nodes_[low].weight += nodes_[high].weight;
        }
        return nodes_[low].weight;
    }

    /// The lowest body of the island.
    BodyIndex root(BodyIndex body) {
        while (nodes_[body].parent != body) {
            body = nodes_[body].parent = nodes_[nodes_[body].parent].parent;
        }
        return body;
    }

    std::uint32_t& weight(BodyIndex body) { return nodes_[root(body)].weight; }

private:
    struct Node {
        BodyIndex parent;
        std::uint32_t weight;
    };

    ArrayBy<BodyIndex, Node> nodes_;
};

std::uint32_t count_islands(const State& state);

}  // namespace graze
