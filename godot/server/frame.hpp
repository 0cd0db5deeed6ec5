#pragma once

/// Steps and flushes, for Godot's frame and for manual stepping alike. Both are for the main thread.

#include "server/call.hpp"
#include "server/delivery.hpp"

namespace graze::gd {

/// Calls nothing: the events wait in the space's outbox.
void step_space(const Call& call, Space& space, float seconds);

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
