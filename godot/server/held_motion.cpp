#include "server/held_motion.hpp"

namespace graze::gd {
namespace {

/// Null for a body that has none.
HeldMotion* find_held(const ObjectRecord& body) {
    if (body.is_rigid()) {
        return nullptr;
    }
    std::map<Rid, HeldMotion>& held = body.home->pending.held;
    const auto found = held.find(store->objects.rid_of(body));
    return found != held.end() ? &found->second : nullptr;
}

HeldMotion take_held(const ObjectRecord& body) {
    const auto entry = body.home->pending.held.extract(store->objects.rid_of(body));
    return entry ? entry.mapped() : HeldMotion{};
}

Velocity conveyor_of(const ObjectRecord& body) {
    const BodyExtras* const extras = store->details(body).extras.get();
    return extras != nullptr ? extras->conveyor : Velocity{};
}

void release(const Call& call, const ObjectRecord& body, const HeldMotion& held) {
    World& world = body.home->world;
    if (held.velocity) {
        const float spin = body.mode == BodyMode::rigid ? held.velocity->angular : 0;
        call.check(world.set_velocity(body.id, {held.velocity->linear, spin}));
    }
    if (held.force != Push{}) {
        call.check(world.apply_force(body.id, held.force));
    }
    // Otherwise a body that was once thrown would act as a conveyor when it is next picked up.
    if (BodyExtras* const extras = store->details(body).extras.get()) {
        extras->conveyor = {};
    }
}

}  // namespace

HeldMotion& hold(const ObjectRecord& body) {
    return body.home->pending.held[store->objects.rid_of(body)];
}

Velocity velocity_of(const ObjectRecord& body) {
    const HeldMotion* const held = find_held(body);
    return held != nullptr && held->velocity ? *held->velocity : *body.home->world.velocity(body.id);
}

Vec2 velocity_at(const Call& call, const ObjectRecord& body, Vec2 offset) {
    const Result<Vec2> actual = body.home->world.velocity_at(body.id, offset);
    const HeldMotion* const held = find_held(body);
    if (!call.check(actual) || held == nullptr || !held->velocity) {
        return *actual;
    }
    return held->velocity->linear + Vec2{-offset.y, offset.x} * held->velocity->angular;
}

void change_mode(const Call& call, ObjectRecord& body, BodyMode mode) {
    BodySettings settings = *body.home->world.body_settings(body.id);
    if (std::exchange(settings.mode, mode) == mode ||
        !call.check(body.home->world.set_body_settings(body.id, settings))) {
        return;
    }
    const HeldMotion held = take_held(body);
    body.mode = mode;
    if (body.is_rigid()) {
        release(call, body, held);
        return;
    }
    const bool conveyor_waits = mode == BodyMode::kinematic && conveyor_of(body) != Velocity{};
    if (conveyor_waits || held.force != Push{}) {
        hold(body) = {.force = held.force, .conveyor_waits = conveyor_waits};
    }
    if (settings.max_contacts > 0) {
        resume_conveyor(body);
    }
}

void resume_conveyor(const ObjectRecord& body) {
    if (HeldMotion* const held = find_held(body); held != nullptr && std::exchange(held->conveyor_waits, false)) {
        body.home->world.set_velocity(body.id, conveyor_of(body));
    }
}

void drop_driven_motion(Space& space) {
    std::map<Rid, HeldMotion>& held = space.pending.held;
    if (held.empty()) {
        return;
    }
    for (const BodyEvent& event : space.world.body_events()) {
        const ObjectRecord& body = store->objects[index_of({event.user_data})];
        if (!body.is_rigid() && take_held(body).conveyor_waits) {
            hold(body).conveyor_waits = true;
        }
    }
}

void restore_pending(Space& space, const Pending& saved) {
    space.pending = saved;
    std::erase_if(space.pending.held, [&space](const auto& entry) {
        const ObjectRecord* const body = store->objects.find(entry.first);
        return body == nullptr || body->home != &space || body->is_rigid();
    });
}

}  // namespace graze::gd
