#pragma once

#include "rewinding/matching.hpp"

namespace graze::gd {

/// Goes to the state in `game`, which may come from a stranger. After a fault all is as it was.
[[nodiscard]] Fault load_game(Session& session, std::span<const Ref> spawnable, const SavedGame& game);

}  // namespace graze::gd
