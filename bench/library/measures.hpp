#pragma once

/// What is measured besides the scenes.

#include "table.hpp"

namespace graze::bench {

Table measure_scaling();
Table measure_memory();
Table measure_snapshot();

}  // namespace graze::bench
