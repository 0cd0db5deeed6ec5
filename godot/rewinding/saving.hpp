#pragma once

#include "rewinding/saved_game.hpp"
#include "rewinding/session.hpp"

namespace graze::gd {

/// Fills `game` with the present state. Returns why not, or nothing.
[[nodiscard]] std::optional<std::string> save_game(Session& session, std::span<const Ref> spawnable, SavedGame& game);

}  // namespace graze::gd
