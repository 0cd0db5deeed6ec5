#pragma once

#include "base/platform.hpp"
#include "graze/result.hpp"

namespace graze {

/// Tells the program's handler.
GRAZE_COLD void announce(const Error& error);

/// Every error is made here, so that the handler hears of it.
inline Error failure(ErrorCode code, const char* call, const char* cause) {
    announce({code, call, cause});
    return {code, call, cause};
}

}  // namespace graze
