#pragma once

/// The values behind `body_set_param` and `body_get_param`. The call's RID is good.

#include "server/object_call.hpp"

namespace graze::gd {

void set_body_parameter(const ObjectCall& call, physics::BodyParameter parameter, const Variant& value);
[[nodiscard]] Variant get_body_parameter(const ObjectCall& call, physics::BodyParameter parameter);

}  // namespace graze::gd
