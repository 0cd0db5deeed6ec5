#pragma once

/// What most of the world's tests begin with.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "api/inspect.hpp"
#include "graze/world.hpp"
#include "math/vector.hpp"
#include "support/shapes.hpp"

namespace graze::test {

inline constexpr float gravity = 980;
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

using Log = std::vector<std::string>;
using Objects = std::vector<ObjectId>;

World undamped_world(float strength = gravity);
World weightless_world();

/// Steps by `tick`.
void run(World& world, int steps);

Vec2 speed(const World& world, ObjectId body);
float spin(const World& world, ObjectId body);
std::vector<ContactPoint> contacts(const World& world, ObjectId body);
Objects objects_at(const World& world, Vec2 point, const QueryFilter& filter = {});

/// Such as "+a0 b1", which says that shape 0 of area a was entered by shape 1 of b. The objects are lettered in the
/// order of `cast`, and a `whole_object` event ends in "!".
Log events(const World& world, const Objects& cast);
/// Steps once first.
Log next_events(World& world, const Objects& cast);

::testing::AssertionResult is_near(Vec2 actual, Vec2 expected, float tolerance = 0.01F);
::testing::AssertionResult fails_with(const Status& status, ErrorCode code);

template <class Value>
void set(World& world, ObjectId body, Value BodySettings::*field, std::type_identity_t<Value> value) {
    BodySettings settings = *world.body_settings(body);
    settings.*field = value;
    ASSERT_TRUE(world.set_body_settings(body, settings));
}

template <class Value>
void set(World& world, ObjectId area, Value AreaSettings::*field, std::type_identity_t<Value> value) {
    AreaSettings settings = *world.area_settings(area);
    settings.*field = value;
    ASSERT_TRUE(world.set_area_settings(area, settings));
}

template <class Value>
void set(World& world, Value WorldSettings::*field, std::type_identity_t<Value> value) {
    WorldSettings settings = world.settings();
    settings.*field = value;
    ASSERT_TRUE(world.set_settings(settings));
}

/// Moves by `motion` in the next step, if the body is kinematic, and otherwise at once.
void shift(World& world, ObjectId object, Vec2 motion);

}  // namespace graze::test
