#pragma once

/// Errors and warnings in Godot's output and debugger. Safe on any thread.

#include <string_view>

#include "base/platform.hpp"
#include "graze/result.hpp"

namespace graze::gd {

/// Logs "call: cause".
GRAZE_COLD void log_error(std::string_view call, std::string_view cause);
GRAZE_COLD void log_warning(std::string_view call, std::string_view cause);

/// Logs a failure of the library under the name of the Godot call that led to it. True on success.
inline bool check(std::string_view call, const Status& status) {
    if (!status.ok()) [[unlikely]] {
        log_error(call, status.error().cause);
    }
    return status.ok();
}

}  // namespace graze::gd
