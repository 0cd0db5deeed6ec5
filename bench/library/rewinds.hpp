#pragma once

/// How the cost of rollback grows with the size of the level.

#include "table.hpp"

namespace graze::bench {

Table measure_rewind();

}  // namespace graze::bench
