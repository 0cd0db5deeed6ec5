#pragma once

#include <map>

#include "rewinding/saved_game.hpp"
#include "rewinding/session.hpp"

namespace graze::gd {

/// All that a session holds now, under the keys by which another process finds it.
struct Roster {
    /// After `Session::note_present`.
    explicit Roster(const Session& session);

    /// A shape's node goes by its body's path and its first shape, from 1, so it needs no name.
    std::map<Key, std::uint64_t> nodes;
    /// Those of one node go by the order of their joining, and a tile map's by their places. With no node, the path is
    /// empty.
    std::map<Key, Rid> objects;
    /// With no node, the path is those of the two bodies.
    std::map<Key, Rid> joints;
    std::map<Key, Space::Visit> swarms;
    /// A node has the number 0. Other objects go by the order of their tracking, from 1.
    std::map<Key, Tracking::Subject> tracked;
};

/// For messages.
[[nodiscard]] std::string title_of(const Key& key);

}  // namespace graze::gd
