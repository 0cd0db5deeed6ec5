#pragma once

#include <compare>
#include <cstdint>

namespace graze {

/// Names a body or an area in one world. A destroyed object's id is rejected, even after its slot is reused.
/// An id does not know its world: in another one, or after `Restore::everything` undid its creation, it may name
/// some other object.
struct ObjectId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;  ///< Zero means no object.

    friend constexpr auto operator<=>(ObjectId, ObjectId) = default;  // NOLINT(modernize-use-nullptr)
};

/// Names a joint in one world, as `ObjectId` names an object.
struct JointId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;  ///< Zero means no joint.

    friend constexpr auto operator<=>(JointId, JointId) = default;  // NOLINT(modernize-use-nullptr)
};

/// Names a crowd or a set of bullets in one world, as `ObjectId` names an object.
struct SwarmId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;  ///< Zero means none.

    friend constexpr auto operator<=>(SwarmId, SwarmId) = default;  // NOLINT(modernize-use-nullptr)
};

/// One shape of one object.
struct ShapeRef {
    ObjectId object{};
    std::uint64_t user_data = 0;  ///< The object's, which is given even if the object has been destroyed.
    std::uint32_t shape = 0;      ///< The index among the object's shapes.

    friend constexpr bool operator==(const ShapeRef&, const ShapeRef&) = default;
};

}  // namespace graze
