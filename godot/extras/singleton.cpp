#include "extras/singleton.hpp"

#include "extras/areas.hpp"
#include "extras/batches.hpp"
#include "extras/reasons.hpp"
#include "extras/rollback.hpp"
#include "graze/world.hpp"

namespace graze::gd {
namespace {

struct Singleton final : Extension {
    static constexpr const char* class_name = "Graze";
    static constexpr const char* parent_name = "Object";
};

}  // namespace

void register_singleton() {
    register_snapshot_class();
    Class<Singleton>(Exposure::abstract)
        .const_function<explain>("explain", {"a", "b"})
        .const_function<area_get_overlaps>("area_get_overlaps", {"area"})
        .function<area_set_continuous>("area_set_continuous", {"area", "enabled"})
        .const_function<intersect_rays>("intersect_rays", {"space", "from", "to", "mask", "collide_with_areas"},
                                        {all_layers, false})
        .function<set_positions>("set_positions", {"objects", "positions"})
        .function<set_velocities>("set_velocities", {"bodies", "velocities"})
        .const_function<get_positions>("get_positions", {"objects"})
        .function<space_step>("space_step", {"space", "delta"})
        .const_function<space_save>("space_save", {"space"})
        .function<space_restore>("space_restore", {"space", "snapshot"})
        .const_function<space_hash>("space_hash", {"space"});
    add_singleton(Singleton::class_name, create<Singleton>()->object());
}

}  // namespace graze::gd
