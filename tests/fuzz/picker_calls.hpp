#pragma once

#include "support/dice.hpp"

namespace graze::test {

/// Drives a picker until the dice run out of bytes. Throws if a pick differs from brute force.
void drive_picker(const Dice& dice);

}  // namespace graze::test
