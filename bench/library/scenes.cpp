#include "scenes.hpp"

namespace graze::bench {

std::vector<NamedEngine> engines_for(const Stage& stage, const Lineup& lineup,
                                     [[maybe_unused]] std::initializer_list<Moving> ways) {
    std::vector<NamedEngine> engines{{"Graze", make_graze(stage, lineup.threads)}};
#ifdef GRAZE_HAS_BOX2D
    for (const Moving way : lineup.with_peers ? ways : std::initializer_list<Moving>{}) {
        const char* manner = way == Moving::by_teleport ? " (teleports)" : " (velocities)";
        engines.push_back(
            {box2d_name + std::string(ways.size() > 1 ? manner : ""), make_box2d(stage, lineup.threads, way)});
    }
#endif
    return engines;
}

}  // namespace graze::bench
