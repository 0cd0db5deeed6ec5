#pragma once

/// One tick of a space and its nodes, with nothing in it that belongs to a process. Where the server has a RID, this
/// has a place in `objects`, counted from 1. docs/bytes.md describes its stored form.

#include <string>

#include "binding/containers.hpp"
#include "rewinding/space_history.hpp"

namespace graze::gd {

/// How another process finds the same thing: by the path of its node, and a number where a node has several.
struct Key {
    std::string path;
    std::int32_t number = 0;

    friend auto operator<=>(const Key&, const Key&) = default;  // NOLINT(modernize-use-nullptr)
};

struct SavedGame {
    struct Spawn {
        std::string parent;
        std::string name;
        std::int64_t serial = 0;
        std::int32_t place = 0;  ///< Among its parent's children.
        std::string scene;       ///< Empty for a scene with no path, which goes by its place in `spawnable`.
        std::int32_t scene_place = 0;
    };
    struct Node {
        Key key;
        NodeState state;
    };
    struct Body {
        Key key;
        ObjectState state;
        Listing listing;
        std::optional<HeldMotion> held;
        bool wakes = false;
    };
    struct Joint {
        Key key;
        JointId id;
        /// As in `JointRecord`. Its World has other values while one of its bodies is disabled.
        JointDef def;
        bool a_lifted = false;
        bool b_lifted = false;
        float first_length = 0;
    };
    struct Swarm {
        Key key;
        SwarmId id;
    };
    struct Tracked {
        Key key;
        std::vector<std::string> names;
        Values values;
    };

    Tick tick = 0;
    std::int64_t spawn_counter = 0;
    PackedByteArray world;
    std::vector<Spawn> spawns;  ///< By serial.
    std::vector<std::string> gone;
    std::vector<Node> nodes;
    std::vector<Body> objects;
    std::vector<Joint> joints;
    std::vector<Swarm> swarms;
    std::vector<std::string> puppets;  ///< A member's user data is a place here, counted from 1.
    std::vector<Tracked> tracked;
};

[[nodiscard]] PackedByteArray encode(const SavedGame& game);
/// Returns why not, or null. It checks the form, and the range of each number by itself.
[[nodiscard]] const char* decode(const PackedByteArray& bytes, SavedGame& game);

}  // namespace graze::gd
