#pragma once

/// All of Graze.

#include "graze/character.hpp"
#include "graze/events.hpp"
#include "graze/hardware.hpp"
#include "graze/ids.hpp"
#include "graze/joints.hpp"
#include "graze/limits.hpp"
#include "graze/math.hpp"
#include "graze/objects.hpp"
#include "graze/picker.hpp"
#include "graze/queries.hpp"
#include "graze/result.hpp"
#include "graze/shape.hpp"
#include "graze/swarms.hpp"
#include "graze/world.hpp"
