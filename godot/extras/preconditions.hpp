#pragma once

/// What the singleton's methods need before they start. Each logs the reason when it gives false.

#include "base/platform.hpp"
#include "server/call.hpp"

namespace graze::gd {

/// Whether Graze2D is the physics engine. The singleton exists either way.
[[nodiscard]] bool is_selected(const char* call = GRAZE_CALLER_NAME());

/// Whether the caller may make callbacks now.
[[nodiscard]] bool may_flush(const Call& call);

}  // namespace graze::gd
