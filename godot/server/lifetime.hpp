#pragma once

/// Making, moving and freeing what RIDs name, with all that refers to it. The caller holds the lock.

#include "server/call.hpp"

namespace graze::gd {

/// A body or an area, in limbo.
Rid create_object(const Call& call, Kind kind);
void join_space(const Call& call, ObjectRecord& object, Space& space);
void leave_space(const Call& call, ObjectRecord& object);
/// Hands the object to another World, as it is. False if that one is full.
bool move_home(const Call& call, ObjectRecord& object, Space& home);
/// Voids the events that wait for one of an area's monitors.
void forget_visitors(const ObjectRecord& area, bool areas);

ShapeUse begin_use(ShapeRecord& shape, const ObjectRecord& user);
void end_use(ShapeUse use);
void remove_shape(ObjectRecord& object, std::uint32_t index);
/// Hands the shape's new geometry to its users.
void update_users(const Call& call, const ShapeRecord& shape);

void set_exception(ObjectRecord& body, ObjectRecord& other, bool excepted);
/// Also removes the entry that a joint between the two has made.
void remove_exception(const Call& call, ObjectRecord& body, ObjectRecord& other);
/// Whether either body lists the other, or a joint between them disables collision.
[[nodiscard]] bool are_excepted(const ObjectRecord& a, const ObjectRecord& b);

void free_object(ObjectRecord& object);
void free_shape(ShapeRecord& shape);
void free_space(const Call& call, SpaceRecord& record);

/// At exit: warns of objects that were never freed, and forgets their callbacks. Godot has ended the scripts behind
/// those by then, and destroying a lambda would crash it.
void abandon_leaks();

}  // namespace graze::gd
