#pragma once

/// What the singleton's methods need before they start. Each logs the reason when it gives false.

#include "server/call.hpp"

namespace graze::gd {

/// Whether Graze2D is the physics engine. The singleton exists either way.
[[nodiscard]] bool is_selected(const char* call = __builtin_FUNCTION());

/// Whether the caller may make callbacks now.
[[nodiscard]] bool may_flush(const Call& call);

}  // namespace graze::gd
