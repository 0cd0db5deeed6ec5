#pragma once

#include "bytes/stream.hpp"
#include "geometry/geometry.hpp"

namespace graze {

/// `source` is what a Shape holds, and not a stretched copy.
void write_shape(Writer& writer, const Geometry& source);
/// The empty shape after a fault.
Shape read_shape(Reader& reader);

}  // namespace graze
