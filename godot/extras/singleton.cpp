#include "extras/singleton.hpp"

#include <cmath>

#include "extras/areas.hpp"
#include "extras/batches.hpp"
#include "extras/impacts.hpp"
#include "extras/joints.hpp"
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
        .const_function<space_hash>("space_hash", {"space"})
        .function<space_get_impacts>("space_get_impacts", {"space", "min_impulse"})
        .const_function<joint_get_force>("joint_get_force", {"joint"})
        .const_function<joint_get_torque>("joint_get_torque", {"joint"})
        .function<joint_set_break_force>("joint_set_break_force", {"joint", "force", "torque"}, {HUGE_VAL})
        .function<joint_set_enabled>("joint_set_enabled", {"joint", "enabled"})
        .const_function<joint_is_enabled>("joint_is_enabled", {"joint"})
        .function<joint_set_max_motor_torque>("joint_set_max_motor_torque", {"joint", "torque"})
        .signal<Rid>("joint_broke", {"joint"});
    add_singleton(Singleton::class_name, create<Singleton>()->object());
}

}  // namespace graze::gd
