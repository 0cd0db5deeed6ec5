#pragma once

#include "rollback/differences.hpp"

namespace graze {

/// For `Restore::motion`. The core holds a state that has just been restored; this edits it until it has the objects,
/// shapes, settings and joints of `present`, under the same ids. Where nothing differs it changes nothing, so a replay
/// is exact even if things were made and destroyed again in between.
void reapply_edits(Core& core, const State& present, const Differences& differences);

}  // namespace graze
