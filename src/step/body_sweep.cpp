#include "step/body_sweep.hpp"

#include <algorithm>

#include "math/trigonometry.hpp"
#include "state/frames.hpp"
#include "state/rules.hpp"
#include "step/contact_points.hpp"
#include "step/drive.hpp"
#include "step/pair_path.hpp"

namespace graze {
namespace {

/// Later rounds only shorten paths, so that a body in a wedge is not pushed from side to side for ever.
constexpr int sliding_rounds = 2;
/// Of two pieces' half widths. Any deeper, and they might be pushed out on the wrong side.
constexpr float deepest_share = 0.6F;

float travel_of(const Body& body, const Motion& shift) {
    return length(shift.linear) + std::abs(shift.angular) * body.swing;
}

/// The share of `path` after which a point that starts at the origin is in `box`; above 1 if not on the path.
float entry_into(const Bounds& box, Vec2 path) {
    const auto crossings = [](float low, float high, float along) {
        const float inverse = 1 / (std::abs(along) > 1e-12F ? along : 1e-12F);
        return Vec2{lesser(low * inverse, high * inverse), greater(low * inverse, high * inverse)};
    };
    const Vec2 across = crossings(box.min.x, box.max.x, path.x);
    const Vec2 down = crossings(box.min.y, box.max.y, path.y);
    const float entry = greater(greater(across.x, down.x), 0);
    return entry <= lesser(across.y, down.y) ? entry : infinity;
}

/// A kinematic body that goes this far from rest, or snaps round, has been put somewhere else.
bool is_teleported(const Step& step, BodyIndex body, float far) {
    const Motion& move = step.scratch.moves[body];
    const Vec2 last = step.scratch.last_velocities[body].linear * step.parameters.seconds;
    return std::abs(move.angular) > widest_swing ||
           (length_squared(move.linear) > far * far &&
            4 * length_squared(move.linear - last) > length_squared(move.linear));
}

class BodySweep {
public:
    BodySweep(const Step& step, BodyIndex body, int round)
        : step_(step),
          state_(step.state),
          body_(body),
          round_(round),
          travel_(travel_of(state_.bodies[body], step.scratch.shifts[body])) {}

    std::optional<Stop> run() {
        state_.for_each_contact(body_, [&](ContactIndex index) {
            if (is_in_question(state_.contact_ends[index].other_than(body_))) {
                consider(index);
            }
        });
        try_walls();
        if (!first_) {
            return std::nullopt;
        }
        // On tiles, the one that the body ends on is not the one that it hits first.
        const bool slides =
            round_ < sliding_rounds && first_sliding_ && dot(first_sliding_->normal, first_->normal) > 0.99F;
        const Hit& hit = slides ? *first_sliding_ : *first_;
        const Motion shift = slides ? step_.scratch.shifts[body_] + Motion{*hit.push_back * hit.share} : shortened(hit);
        return Stop{body_, bounded(shift), hit.normal, hit.bounces};
    }

private:
    /// An impact whose normal and push are this body's.
    struct Hit : Impact {
        BodyIndex other;
        float share;  ///< Of the correction. The other body makes the rest.
        bool bounces;
    };

    /// A contact with a fixed body.
    struct Wall {
        float entry;  ///< The share of the path before which the two cannot touch.
        ContactIndex contact;
        Bounds near;
    };

    /// As `PairPath::find_impact` takes them.
    struct Depths {
        float sink;
        float allowed;
        float deepest;
        float least_travel;  ///< A shorter path cannot end too deep.
    };

    [[nodiscard]] bool is_in_question(BodyIndex other) const {
        if (round_ == most_rounds) {
            return state_.bodies[other].is_fixed();
        }
        const auto& swept = step_.scratch.swept;
        return !state_.is_awake(other) || swept[body_] == Swept::everything || swept[other] == Swept::everything;
    }

    void consider(ContactIndex index) {
        const Contact& contact = state_.contacts[index];
        if (!contact.responds(body_) || contact.passage == Passage::open || rolls_on(contact)) {
            return;
        }
        const BodyIndex other = contact.other_than(body_);
        if (!state_.bodies[other].is_fixed()) {
            if (travel_ + travel_of(state_.bodies[other], step_.scratch.shifts[other]) > known_gap(contact)) {
                try_contact(contact);
            }
        } else if (const Depths depths = depths_for(contact); travel_ >= depths.least_travel) {
            const Bounds near = bounds_near(contact, lesser(depths.sink / 2, state_.bodies[body_].thickness));
            const float entry = entry_into(near, step_.scratch.shifts[body_].linear);
            if (entry <= 1 && travel_ > known_gap(contact)) {
                walls_.push_back({entry, index, near});
            }
        }
    }

    /// A piece is convex, so a circle that stays above the line of their contact stays out of it.
    [[nodiscard]] bool rolls_on(const Contact& contact) const {
        const Tolerances& tolerances = step_.parameters.tolerances;
        if (contact.point_count != 1 || state_.bodies[body_].swing > 0 || step_.scratch.swept[body_] != Swept::level ||
            !state_.bodies[contact.other_than(body_)].is_fixed()) {
            return false;
        }
        const Vec2 normal = rotated(state_.centers[contact.body_a].rotation, contact.normal);
        const float parting = dot(step_.scratch.shifts[body_].linear, body_ == contact.body_b ? normal : -normal);
        return gap_at(state_, contact, 0) + parting > -tolerances.sweep() - tolerances.pile_slop();
    }

    [[nodiscard]] float known_gap(const Contact& contact) const {
        if (contact.point_count > 0 || contact.leeway == 0) {
            return 0;
        }
        const Pose pose = relative(state_.centers[contact.body_a], state_.centers[contact.body_b]);
        return greater(leeway_left(state_, contact, pose), 0);
    }

    /// Where the body's centre must have gone, from its start, to be `depth` deep in the fixed piece of the contact.
    [[nodiscard]] Bounds bounds_near(const Contact& contact, float depth) const {
        const ColliderIndex wall = contact.body_a == body_ ? contact.collider_b : contact.collider_a;
        const Geometry& geometry = state_.geometry(wall);
        const Bounds bounds = geometry.segments
                                  ? bounds_at(geometry.segments->bounds(contact.piece), world_pose_of(state_, wall))
                                  : state_.bounds[wall];
        const Vec2 center = state_.centers[body_].position;
        const float doubt = step_.parameters.tolerances.rest() + 4 * rounding_at(extent_of(center) + travel_);
        return grown(moved(bounds, -center), state_.reaches[body_] - depth + doubt);
    }

    /// Nearest first. One that lies beyond the first hit matters only if the body might slide to it.
    void try_walls() {
        std::sort(walls_.begin(), walls_.end(), [](const Wall& a, const Wall& b) {
            return std::pair(a.entry, a.contact) < std::pair(b.entry, b.contact);
        });
        const Vec2 path = step_.scratch.shifts[body_].linear;
        for (const Wall& wall : walls_) {
            if (first_ && wall.entry > first_->fraction) {
                const Vec2 slid = path - first_->normal * (dot(path, first_->normal) * (1 - first_->fraction));
                if (first_->push_back || round_ >= sliding_rounds ||
                    !encloses(grown(wall.near, step_.parameters.tolerances.sink()), {slid, slid})) {
                    continue;
                }
            }
            try_contact(state_.contacts[wall.contact]);
        }
    }

    void try_contact(const Contact& contact) {
        const BodyIndex other = contact.other_than(body_);
        std::optional<Impact> impact = find_impact(contact, other);
        if (!impact || (contact.one_way && !holds(contact, impact->normal))) {
            return;
        }
        if (body_ == contact.body_a) {
            impact = {impact->fraction, -impact->normal,
                      impact->push_back ? std::optional(-*impact->push_back) : std::nullopt};
        }
        const Hit hit{*impact, other, share_in(contact, other, impact->normal),
                      contact.bounce > 0 && !contact.is_mutual()};
        const auto keep_earlier = [&](std::optional<Hit>& kept) {
            kept = kept && kept->fraction <= hit.fraction ? kept : hit;
        };
        if (hit.share > 0) {
            keep_earlier(first_);
        }
        if (hit.share > 0 && hit.push_back) {
            keep_earlier(first_sliding_);
        }
    }

    /// Bodies that move may sink into each other, as in the built-in engine, as long as they come out on the same side.
    [[nodiscard]] Depths depths_for(const Contact& contact) const {
        const BodyIndex other = contact.other_than(body_);
        const Tolerances& tolerances = step_.parameters.tolerances;
        const Body& own = state_.bodies[body_];
        const Body& theirs = state_.bodies[other];
        const float widths =
            state_.geometry(contact.collider_a).half_width + state_.geometry(contact.collider_b).half_width;
        const float deepest = greater(deepest_share * widths, 4 * tolerances.sweep());
        // A lift that is moved by hand may be gone again in the next step, before it has taken any speed.
        const bool is_level =
            !theirs.is_rigid() && step_.scratch.moves[other] == Motion{} && theirs.disturbed_at != state_.steps;
        const bool is_continuous = own.settings.continuous || (theirs.is_rigid() && theirs.settings.continuous);
        // A body that flies along a seam is never deeper in either piece than its own half width.
        const float short_of_seam = is_level ? greater(0.9F * own.thickness, tolerances.pixel) : infinity;
        const float sink =
            lesser(own.settings.continuous && own.colours == 0 ? tolerances.release() : tolerances.sink(),
                   lesser(deepest, short_of_seam));
        const float allowed = is_level || is_continuous ? sink : deepest;
        return {sink, allowed, deepest, contact.touching != 0 && is_level ? lesser(sink, deepest / 4) : allowed};
    }

    [[nodiscard]] std::optional<Impact> find_impact(const Contact& contact, BodyIndex other) const {
        const auto [sink, allowed, deepest, least_travel] = depths_for(contact);
        const PairPath path(step_, contact);
        if (path.length() < least_travel ||
            (state_.bodies[other].is_kinematic() && is_teleported(step_, other, deepest))) {
            return std::nullopt;
        }
        return path.find_impact(sink, allowed, deepest);
    }

    [[nodiscard]] bool holds(const Contact& contact, Vec2 normal) const {
        const Vec2 rotation_a = state_.geometry_at(contact.collider_a, state_.centers[contact.body_a]).rotation;
        const Vec2 rotation_b = state_.geometry_at(contact.collider_b, state_.centers[contact.body_b]).rotation;
        return contact.passage == Passage::solid || one_way_lift(state_, contact, unrotated(rotation_a, normal),
                                                                 unrotated(rotation_a, rotation_b)) > least_lift;
    }

    /// Each of two rigid bodies gives up its own part of the approach, so that neither is pushed off its path.
    [[nodiscard]] float share_in(const Contact& contact, BodyIndex other, Vec2 normal) const {
        if (!contact.is_mutual() || step_.scratch.swept[other] == Swept::nothing) {
            return 1;
        }
        const auto approach = [&](BodyIndex body, Vec2 direction) {
            const Motion& shift = step_.scratch.shifts[body];
            return greater(dot(shift.linear, direction), 0) + std::abs(shift.angular) * state_.bodies[body].swing;
        };
        const float own = approach(body_, -normal);
        return own > 0 ? own / (own + approach(other, normal)) : 0;
    }

    /// The shift that leaves the body as it stood to the other at the impact.
    [[nodiscard]] Motion shortened(const Hit& hit) const {
        const Motion& own = step_.scratch.shifts[body_];
        const Motion& theirs = step_.scratch.shifts[hit.other];
        const float rest = 1 - hit.fraction;
        Motion shift{own.linear - (own.linear - theirs.linear) * (rest * hit.share), own.angular * hit.fraction};
        if (state_.bodies[hit.other].is_kinematic() && theirs.angular != 0) {
            const Vec2 arm =
                state_.centers[body_].position - state_.centers[hit.other].position + shift.linear - theirs.linear;
            shift = shift + Motion{rotated(small_turn(theirs.angular * rest), arm) - arm, theirs.angular * rest};
        }
        return shift;
    }

    const Step& step_;
    const State& state_;
    BodyIndex body_;
    int round_;
    float travel_;
    SmallVector<Wall, 256> walls_;
    std::optional<Hit> first_;
    std::optional<Hit> first_sliding_;
};

}  // namespace

Swept needed_sweep(const Step& step, BodyIndex index) {
    const Body& body = step.state.bodies[index];
    const float travel = travel_of(body, step.scratch.shifts[index]);
    const float share = deepest_share * body.thickness;
    if (travel <= lesser(step.parameters.tolerances.sink(), share) / 2) {
        return Swept::nothing;
    }
    return travel > share || body.settings.continuous ? Swept::everything : Swept::level;
}

std::optional<Stop> sweep_body(const Step& step, BodyIndex body, int round) {
    return BodySweep(step, body, round).run();
}

}  // namespace graze
