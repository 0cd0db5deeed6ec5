#pragma once

/// Steps and flushes, for Godot's frame and for manual stepping alike. Both are for the main thread.

#include "server/call.hpp"
#include "server/delivery.hpp"

namespace graze::gd {

/// Whether the frame steps it. The caller holds the lock.
void set_active(Space& space, bool active);

/// Calls nothing: the events wait in the space's outbox.
void step_space(const Call& call, Space& space, float seconds);

/// A step with all that the frame would do around it: the nodes' transforms, and the flush. The caller does not hold
/// the lock, and keeps the space alive.
void step_by_hand(Space& space, float seconds, const char* call);

/// While one lives, the server is flushing. It is made and used without the lock, as callbacks may wait for threads.
class Flush {
public:
    Flush();
    Flush(const Flush&) = delete;
    Flush& operator=(const Flush&) = delete;
    ~Flush();

    enum class Spaces : std::uint8_t { active, any };

    /// Does nothing for a space that has been freed.
    void deliver(Rid space, Spaces which, EventCause cause = EventCause::step) const;
};

}  // namespace graze::gd
