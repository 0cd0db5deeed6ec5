#pragma once

/// Whether a saved game makes sense, and fits the nodes that are here. Each returns why not, or nothing.

#include <functional>

#include "rewinding/roster.hpp"

namespace graze::gd {

using Fault = std::optional<std::string>;

/// That `game` names each thing in `world`, which was read from it, just once.
[[nodiscard]] Fault check_itself(const SavedGame& game, const World& world);

/// That both sides have the same things, as far as `counts(path)`.
[[nodiscard]] Fault check_keys(const SavedGame& game, const Roster& roster,
                               const std::function<bool(const std::string&)>& counts);

/// After that, for all paths: that each is of the same kind on both sides.
[[nodiscard]] Fault check_kinds(const SavedGame& game, const World& world, const Roster& roster,
                                const Session& session);

}  // namespace graze::gd
