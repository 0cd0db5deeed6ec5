#pragma once

/// CharacterBody2D does not show which body is its platform, but its calls give that away: it asks for that body's
/// layer right after the motion test that hit it. The caller holds the lock.

#include "server/store.hpp"

namespace graze::gd {

/// For a body in a space that has a journal. `server` is asked what the test leaves out.
void note_test(Object server, const ObjectRecord& body, const Test& test);
void note_layer_request(Rid body, std::uint32_t layer);

}  // namespace graze::gd
