#pragma once

#include <memory>

#include "graze/hardware.hpp"

namespace graze {

/// The default executor. It starts its threads when they are first wanted.
std::unique_ptr<Executor> make_thread_pool();

}  // namespace graze
