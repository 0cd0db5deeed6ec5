#include "graze/character.hpp"

#include "base/failure.hpp"
#include "graze/world.hpp"
#include "math/trigonometry.hpp"
#include "math/vector.hpp"

namespace graze {
namespace {

constexpr const char* call = "move_and_slide";
constexpr std::uint32_t most_slides = 64;
/// Keeps a slope of exactly the greatest angle a floor, in spite of rounding.
constexpr float spare_angle = 0.01F;

enum class Surface : std::uint8_t { floor, wall, ceiling };

/// `v` less its part along the unit vector `axis`.
Vec2 across(Vec2 v, Vec2 axis) {
    return v - axis * dot(v, axis);
}

/// `v` less any part that runs into a surface.
Vec2 clipped(Vec2 v, Vec2 normal) {
    return dot(v, normal) < 0 ? across(v, normal) : v;
}

Status check(const Character& character, float seconds) {
    const CharacterSettings& settings = character.settings;
    if (!is_finite(seconds) || !is_finite(character.velocity) || !is_finite(character.contacts.floor_normal)) {
        return failure(ErrorCode::not_finite, call, "the time, the velocity or the floor's normal is not finite");
    }
    if (!is_finite(settings.up) || !is_finite(settings.floor_max_angle) || !is_finite(settings.floor_snap_length) ||
        !is_finite(settings.margin)) {
        return failure(ErrorCode::not_finite, call, "a setting is not finite");
    }
    if (seconds < 0 || settings.floor_max_angle < 0 || settings.floor_snap_length < 0) {
        return failure(ErrorCode::out_of_range, call, "the time, the floor's angle or the snap length is negative");
    }
    if (normalized(settings.up) == Vec2{} || settings.margin <= 0) {
        return failure(ErrorCode::out_of_range, call, "up must have a direction, and the margin must be above 0");
    }
    if (settings.max_slides < 1 || settings.max_slides > most_slides) {
        return failure(ErrorCode::out_of_range, call, "max_slides is not from 1 to 64");
    }
    return {};
}

/// One move. It works on copies, so that a failure part of the way changes nothing.
class Move {
public:
    Move(const World& world, const Character& character, const Transform& from, std::vector<MotionResult>* hits)
        : world_(world),
          before_(character),
          settings_(character.settings),
          hits_(hits),
          up_(normalized(settings_.up)),
          least_floor_rise_(rotation_of(lesser(settings_.floor_max_angle + spare_angle, pi / 2)).x),
          walking_(!settings_.floating && character.contacts.on_floor && dot(character.velocity, up_) <= 0),
          pose_(from),
          after_(character) {
        after_.contacts = {};
    }

    Status run(float seconds) {
        const Vec2 carried = platform_velocity();
        ride(carried * seconds);
        slide(stride(before_.velocity * seconds));
        if (walking_ && !after_.contacts.on_floor) {
            snap();
        }
        if (after_.contacts.on_floor) {
            after_.velocity = clipped(after_.velocity, up_);
        } else if (settings_.inherits_platform_velocity) {
            after_.velocity += carried;
        }
        return status_;
    }

    [[nodiscard]] const Transform& pose() const { return pose_; }
    [[nodiscard]] const Character& character() const { return after_; }

private:
    [[nodiscard]] bool paced() const { return walking_ && settings_.floor_constant_speed; }

    [[nodiscard]] static Vec2 along_floor(Vec2 motion, Vec2 normal) {
        return normalized(across(motion, normal)) * length(motion);
    }

    /// Turns a walker's motion along its floor from the start, or it would cross the margin at the wrong speed.
    [[nodiscard]] Vec2 stride(Vec2 motion) const {
        const Vec2 level = across(motion, up_);
        const Vec2 normal = before_.contacts.floor_normal;
        if (paced()) {
            return along_floor(level, normal);
        }
        const bool climbs = walking_ && settings_.floor_stop_on_slope && dot(level, normal) < 0;
        return climbs ? across(level, normal) : motion;
    }

    [[nodiscard]] Surface surface_of(Vec2 normal) const {
        const float rise = dot(normal, up_);
        if (settings_.floating || std::abs(rise) <= greater(least_floor_rise_, spare_angle)) {
            return Surface::wall;
        }
        return rise > 0 ? Surface::floor : Surface::ceiling;
    }

    MotionResult test(MotionQuery query) {
        query.from = pose_;
        query.margin = settings_.margin;
        query.recovery_as_collision = true;
        const Result<MotionResult> result = world_.test_motion(before_.body, query);
        if (!result) {
            status_ = result.error();
        }
        return *result;
    }

    /// Zero if the floor has gone.
    [[nodiscard]] Vec2 platform_velocity() const {
        const ObjectId floor = before_.contacts.floor;
        const bool carries = !settings_.floating && world_.exists(floor) && *world_.is_enabled(floor) &&
                             (world_.filter(floor)->layer & settings_.platform_layers) != 0;
        return carries ? *world_.velocity_at(floor, pose_.origin - world_.transform(floor)->origin) : Vec2{};
    }

    /// Repeats the platform's last move. The platform is already there, so it is no obstacle.
    void ride(Vec2 motion) {
        if (motion == Vec2{}) {
            return;
        }
        const auto others = [floor = before_.contacts.floor](ObjectId object, std::uint64_t) {
            return object != floor;
        };
        const MotionResult result = test({.motion = motion, .accept = others});
        pose_.origin += result.travel;
        if (result.hit) {
            meet(result);
        }
    }

    void slide(Vec2 whole_motion) {
        Vec2 motion = whole_motion;
        for (std::uint32_t slides = 0; slides < settings_.max_slides; ++slides) {
            const MotionResult result = test({.motion = motion});
            pose_.origin += steady_travel(result, motion);
            if (!result.hit) {
                return;
            }
            motion = deflect(result, meet(result));
            // Turning back would make it tremble in a corner.
            if (dot(motion, whole_motion) <= 0) {
                return;
            }
        }
    }

    /// The margin is regained along a slope's normal and lost again straight down, which would creep downhill.
    /// A push that small is turned into a lift that gives the same gap.
    [[nodiscard]] Vec2 steady_travel(const MotionResult& result, Vec2 motion) const {
        const Vec2 swept_part = motion * result.fractions.safe;
        const Vec2 push = result.travel - swept_part;
        const Vec2 normal = result.hit ? result.normal : walking_ ? before_.contacts.floor_normal : Vec2{};
        if (!settings_.floor_stop_on_slope || surface_of(normal) != Surface::floor ||
            length(push) > 2 * settings_.margin) {
            return result.travel;
        }
        return swept_part + up_ * (dot(push, normal) / dot(up_, normal));
    }

    Surface meet(const MotionResult& result) {
        if (hits_ != nullptr) {
            hits_->push_back(result);
        }
        const Surface surface = surface_of(result.normal);
        if (surface == Surface::floor) {
            stand_on(result);
        } else if (surface == Surface::wall) {
            after_.contacts.on_wall = true;
            after_.contacts.wall_normal = result.normal;
        } else {
            after_.contacts.on_ceiling = true;
        }
        return surface;
    }

    void stand_on(const MotionResult& result) {
        after_.contacts.on_floor = true;
        after_.contacts.floor_normal = result.normal;
        after_.contacts.floor = result.collider.object;
    }

    /// Takes from the velocity what the surface stops, and returns the motion that is left.
    Vec2 deflect(const MotionResult& result, Surface surface) {
        if (surface == Surface::floor && paced()) {
            return along_floor(result.remainder, result.normal);
        }
        if (surface == Surface::floor) {
            const Vec2 rest = settings_.floor_stop_on_slope ? clipped(result.remainder, up_) : result.remainder;
            return clipped(rest, result.normal);
        }
        const Vec2 barrier = barrier_of(surface, result.normal);
        after_.velocity = clipped(after_.velocity, barrier);
        return clipped(clipped(result.remainder, barrier), result.normal);
    }

    /// A wall stops a grounded character as if it were upright, so that running at it gains no height.
    [[nodiscard]] Vec2 barrier_of(Surface surface, Vec2 normal) const {
        if (surface == Surface::ceiling) {
            return settings_.slide_on_ceiling ? normal : -up_;
        }
        return settings_.floating ? normal : normalized(across(normal, up_));
    }

    /// The foot of a steep slope may be met just before the floor, so it slides once.
    void snap() {
        const Transform start = pose_;
        Vec2 reach = -up_ * greater(settings_.floor_snap_length, 2 * settings_.margin);
        for (int slides = 0; slides < 2; ++slides) {
            const MotionResult result = test({.motion = reach, .collide_separation_ray = true});
            if (!result.hit) {
                break;
            }
            pose_.origin += steady_travel(result, reach);
            if (surface_of(result.normal) == Surface::floor) {
                stand_on(result);
                return;
            }
            reach = clipped(result.remainder, result.normal);
        }
        pose_ = start;
    }

    const World& world_;
    const Character& before_;
    const CharacterSettings& settings_;
    std::vector<MotionResult>* hits_;
    Vec2 up_;
    float least_floor_rise_;
    bool walking_;
    Transform pose_;
    Character after_;
    Status status_;
};

}  // namespace

Status move_and_slide(World& world, Character& character, float seconds, std::vector<MotionResult>* hits) {
    if (hits != nullptr) {
        hits->clear();
    }
    if (const Status checked = check(character, seconds); !checked) {
        return checked;
    }
    Move move(world, character, *world.target_transform(character.body), hits);
    Status status = move.run(seconds);
    if (status) {
        status = world.set_transform(character.body, move.pose());
    }
    if (!status) {
        return Error{status.error().code, call, status.error().cause};
    }
    character = move.character();
    return {};
}

}  // namespace graze
