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

    /// For a GrazeRollback, likewise. `adopt` follows a change of the whole World: the guest takes that swarm with its
    /// settings or, for none, makes a new one. `depart` ends its swarm, and `forget_node` the member that a node stands
    /// for.
    virtual void adopt(World& world, SwarmId swarm) = 0;
    virtual void depart() = 0;
    virtual void forget_node(Object /*node*/) {}

    /// These two come in the flush, without the lock. Scripts run, so the guest may be gone when they return.
    virtual void move_nodes() {}
    virtual void send_signals() = 0;

protected:
    ~Guest() = default;
};

}  // namespace graze::gd
