#pragma once

#include "state/state.hpp"

namespace graze {

/// Works out what the stored format leaves out of a state that has just been read from `byte_count` bytes. It trusts no
/// index. Returns null if the state is then valid, or else why it is not.
const char* rebuild_links(State& state, const ArrayBy<ColliderIndex, Shape>& shapes, std::size_t byte_count);

}  // namespace graze
