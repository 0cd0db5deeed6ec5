#pragma once

#include "binding/class.hpp"
#include "graze/world.hpp"

namespace graze::gd {

/// A node that keeps a swarm in a space's World, and follows its steps.
class Guest : public Extension {
public:
    [[nodiscard]] virtual SwarmId swarm() const = 0;

    /// These three come under the lock, and run no script.
    virtual void before_step(World& world) = 0;
    virtual void after_step(const World& world) = 0;
    virtual void after_restore(const World& world) = 0;

    /// These two come in the flush, without the lock. Scripts run, so the guest may be gone when they return.
    virtual void move_nodes() {}
    virtual void send_signals() = 0;

protected:
    ~Guest() = default;
};

}  // namespace graze::gd
