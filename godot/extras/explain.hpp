#pragma once

#include <string>

#include "server/call.hpp"

namespace graze::gd {

/// Its node's name, or else its kind and RID.
[[nodiscard]] std::string name_of(const ObjectRecord& object);

[[nodiscard]] bool is_static(const ObjectRecord& object);

/// From the project settings; empty for a layer that has none. `bit` counts from 0.
[[nodiscard]] std::string layer_name(int bit);

/// The library's explanation, in the project's own names. Empty after an error.
[[nodiscard]] std::optional<Explanation> explain_pair(const Call& call, const ObjectRecord& a, const ObjectRecord& b);

}  // namespace graze::gd
