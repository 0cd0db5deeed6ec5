#include "server/warnings.hpp"

#include "binding/log.hpp"
#include "generated/server/engine.hpp"
#include "server/settings.hpp"

namespace graze::gd {
namespace {

void notice(Difference difference, Rid first, Rid second = {}) {
    const auto subject = [](Rid rid) {
        const ObjectRecord* const object = store->objects.find(rid);
        return Warning::Subject{rid, object != nullptr ? object->instance_id : 0};
    };
    store->warnings.noticed[static_cast<std::size_t>(difference)] = true;
    store->warnings.unlogged.push_back({difference, subject(first), subject(second)});
}

std::string name_of(const Warning::Subject& subject) {
    const Object node = Object::from_id(subject.instance_id);
    if (!node.is("Node")) {
        return subject.rid ? Variant(subject.rid).text() : "the world";
    }
    return engine::Node::is_inside_tree(node) ? Variant(engine::Node::get_path(node)).text() : Variant(node).text();
}

std::string describe(const Warning& warning) {
    const std::string first = name_of(warning.first);
    if (warning.difference == Difference::unmonitorable_area) {
        return "The area " + first + " is not monitorable, and has detected the static body " +
               name_of(warning.second) +
               ". The built-in engine would miss that body. If the game counts on it, take the body's layer out of "
               "the area's mask, or turn off " +
               settings::unmonitorable_areas_detect_static_bodies.name + ".";
    }
    if (warning.difference == Difference::early_impulse) {
        return "The body " + first +
               " got an impulse before its first step. It acts on the real mass and inertia, where the built-in "
               "engine would take a mass of 1 and give no spin. For that motion, add the impulse to linear_velocity "
               "instead.";
    }
    return "The pin joint between " + first + " and " + name_of(warning.second) +
           " has angular limits. They bound the second body's rotation relative to the first, from 0 when the joint "
           "is made, where the built-in engine's do not hold. Set them in those terms, or turn off "
           "angular_limit_enabled.";
}

bool is_before_first_step(const ObjectRecord& body) {
    const ObjectDetails& details = store->details(body);
    return details.spaces_joined == 0 || (details.spaces_joined == 1 && details.arrival == body.home->samples);
}

}  // namespace

bool project_wants_warnings() {
    return read_switch(settings::warn_about_differences) && engine::OS::is_debug_build() &&
           !engine::Engine::is_editor_hint();
}

void notice_entry(Rid area, Rid visitor) {
    const ObjectRecord* const body = kind_of(visitor) == Kind::body ? store->objects.find(visitor) : nullptr;
    const ObjectRecord* const watcher =
        body != nullptr && body->mode == BodyMode::fixed ? store->objects.find(area) : nullptr;
    if (watcher != nullptr && !watcher->home->world.area_settings(watcher->id)->monitorable) {
        notice(Difference::unmonitorable_area, area, visitor);
    }
}

void notice_impulse(const ObjectRecord& body, const Push& impulse) {
    if (!body.is_rigid() || !is_before_first_step(body)) {
        return;
    }
    const World& world = body.home->world;
    const BodySettings settings = *world.body_settings(body.id);
    const bool speed_differs = impulse.linear != Vec2{} && settings.mass != store->details(body).mass_at_mode_change;
    // An inertia that is given counts at once on either engine.
    const bool spin_differs =
        impulse.angular != 0 && settings.inertia <= 0 && world.mass_properties(body.id)->inverse_inertia > 0;
    if (speed_differs || spin_differs) {
        notice(Difference::early_impulse, store->objects.rid_of(body));
    }
}

void notice_pin_limits(const JointRecord& pin) {
    notice(Difference::pin_limits, pin.body_a, pin.body_b);
}

void log_noticed_differences() {
    std::vector<Warning> unlogged;
    {
        const BiasedLock::Guard guard(store->lock, Intent::write);
        unlogged.swap(store->warnings.unlogged);
    }
    for (const Warning& warning : unlogged) {
        log_warning(engine_name, describe(warning) + " Only the first such case is reported, and none with " +
                                     settings::warn_about_differences.name + " off.");
    }
}

}  // namespace graze::gd
