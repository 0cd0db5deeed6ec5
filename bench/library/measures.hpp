#pragma once

/// What is measured besides the scenes. Each prints its table.

namespace graze::bench {

void measure_scaling();
void measure_memory();
void measure_snapshot();

}  // namespace graze::bench
