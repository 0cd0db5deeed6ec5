/// `World`'s calls for bodies.

#include "api/checks.hpp"
#include "api/engine.hpp"
#include "edit/bodies.hpp"
#include "edit/mass.hpp"
#include "graze/world.hpp"
#include "relations/sleep.hpp"

namespace graze {
namespace {

/// Runs `change(body)` if the body was found and the `value` is sound.
template <class Change>
Status change_if(State& state, const Result<BodyIndex>& body, const Status& value, const Change& change) {
    if (!body || !value) [[unlikely]] {
        return body ? value : body.error();
    }
    state.note_change(*body);
    change(*body);
    return {};
}

}  // namespace

Status World::set_body_settings(ObjectId body, const BodySettings& settings) {
    return change_if(core_->state, find_body(core_->state, body, __func__), check(settings, __func__),
                     [&](BodyIndex index) {
                         if (settings != core_->state.bodies[index].settings) {
                             core_->note_edit();
                             graze::set_body_settings(*core_, index, settings);
                         }
                     });
}

Result<BodySettings> World::body_settings(ObjectId body) const {
    return with<Result<BodySettings>>(find_body(core_->state, body, __func__),
                                      [&](BodyIndex index) { return core_->state.bodies[index].settings; });
}

Result<MassProperties> World::mass_properties(ObjectId body) const {
    return with<Result<MassProperties>>(find_body(core_->state, body, __func__),
                                        [&](BodyIndex index) { return graze::mass_properties(core_->state, index); });
}

Result<Environment> World::environment(ObjectId body) const {
    return with<Result<Environment>>(find_body(core_->state, body, __func__),
                                     [&](BodyIndex index) { return core_->state.bodies[index].environment; });
}

Status World::set_velocity(ObjectId body, const Velocity& velocity) {
    return change_if(core_->state, find_body(core_->state, body, __func__), check(velocity, __func__),
                     [&](BodyIndex index) { graze::set_velocity(*core_, index, velocity); });
}

Result<Velocity> World::velocity(ObjectId body) const {
    return with<Result<Velocity>>(find_body(core_->state, body, __func__), [&](BodyIndex index) {
        const Motion& velocity = core_->state.velocities[index];
        return Velocity{velocity.linear, velocity.angular};
    });
}

Result<Vec2> World::velocity_at(ObjectId body, Vec2 offset) const {
    const State& state = core_->state;
    if (!is_finite(offset)) {
        return failure(ErrorCode::not_finite, __func__, "the offset is not finite");
    }
    return with<Result<Vec2>>(find_body(state, body, __func__), [&](BodyIndex) {
        return graze::velocity_at(state, state.objects[index_of(body)], offset);
    });
}

Result<Push> World::push_at(ObjectId body, Vec2 linear, Vec2 offset) const {
    if (!is_finite(linear) || !is_finite(offset)) {
        return failure(ErrorCode::not_finite, __func__, "the force, the impulse or the offset is not finite");
    }
    return with<Result<Push>>(find_body(core_->state, body, __func__), [&](BodyIndex index) {
        return Push{linear, cross(offset - center_offset(core_->state, index), linear)};
    });
}

Status World::apply_impulse(ObjectId body, const Push& impulse) {
    State& state = core_->state;
    return change_if(state, find_body(state, body, __func__), check(impulse, __func__), [&](BodyIndex index) {
        settle_mass(state, index);
        const Inertia& inertia = state.inertias[index];
        state.velocities[index] = bounded(state.velocities[index] + Motion{impulse.linear * inertia.inverse_mass,
                                                                           impulse.angular * inertia.inverse_inertia});
        wake(*core_, index);
    });
}

Status World::apply_force(ObjectId body, const Push& force) {
    State& state = core_->state;
    return change_if(state, find_body(state, body, __func__), check(force, __func__), [&](BodyIndex index) {
        Body& it = state.bodies[index];
        if (it.is_rigid()) {
            settle_mass(state, index);  // For the next `push_at`, as forces tend to come in a row.
            const Motion total = bounded({it.force.linear + force.linear, it.force.angular + force.angular});
            it.force = {total.linear, total.angular};
            wake(*core_, index);
        }
    });
}

Status World::set_constant_force(ObjectId body, const Push& force) {
    return change_if(core_->state, find_body(core_->state, body, __func__), check(force, __func__),
                     [&](BodyIndex index) {
                         core_->state.bodies[index].constant_force = force;
                         if (force != Push{}) {
                             wake(*core_, index);
                         }
                     });
}

Result<Push> World::constant_force(ObjectId body) const {
    return with<Result<Push>>(find_body(core_->state, body, __func__),
                              [&](BodyIndex index) { return core_->state.bodies[index].constant_force; });
}

Status World::set_sleeping(ObjectId body, bool sleeping) {
    State& state = core_->state;
    return change_if(state, find_body(state, body, __func__), {}, [&](BodyIndex index) {
        if (!sleeping) {
            wake(*core_, index);
            state.bodies[index].sleeping = false;
        } else if (state.bodies[index].is_rigid()) {
            put_to_sleep(state, index);
            state.velocities[index] = {};
        }
    });
}

Status World::suspend(ObjectId body) {
    State& state = core_->state;
    return change_if(state, find_body(state, body, __func__), {}, [&](BodyIndex index) {
        if (state.bodies[index].is_rigid()) {
            put_to_sleep(state, index);
        }
    });
}

Result<bool> World::is_sleeping(ObjectId body) const {
    return with<Result<bool>>(find_body(core_->state, body, __func__),
                              [&](BodyIndex index) { return core_->state.bodies[index].sleeping; });
}

Status World::set_exception(ObjectId body, ObjectId other, bool excepted) {
    const Result<BodyIndex> second = find_body(core_->state, other, __func__);
    return change_if(core_->state, find_body(core_->state, body, __func__), second, [&](BodyIndex index) {
        core_->note_edit();
        graze::set_exception(*core_, index, *second, excepted);
    });
}

Result<std::uint32_t> World::contact_count(ObjectId body) const {
    return with<Result<std::uint32_t>>(
        find_body(core_->state, body, __func__),
        [&](BodyIndex index) {  // Godot asks this of every body in every step, and the flag spares a cache line.
            return core_->state.listing_bodies.has(index) ? core_->state.bodies[index].reports.size : 0;
        });
}

Result<ContactPoint> World::contact(ObjectId body, std::uint32_t index) const {
    const State& state = core_->state;
    const Result<BodyIndex> found = find_body(state, body, __func__);
    if (!found) {
        return found.error();
    }
    const List<ReportIndex>& reports = state.bodies[*found].reports;
    if (index >= reports.size) {
        return failure(ErrorCode::out_of_range, __func__, "the body has no contact with that index");
    }
    return state.reports[state.lists[reports][index]];
}

}  // namespace graze
