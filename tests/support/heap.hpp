#pragma once

/// The test program replaces `operator new`, so that it can count what all threads allocate.

#include <cstddef>

namespace graze::test {

std::size_t allocations_so_far();
std::size_t bytes_in_use();

}  // namespace graze::test
