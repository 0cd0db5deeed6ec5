#include "swarms/flying.hpp"

#include <tuple>

#include "math/trigonometry.hpp"
#include "swarms/roster.hpp"

namespace graze {
namespace {

constexpr std::uint32_t bullets_per_slice = 512;
/// A long flight is searched in legs of this many pixels, or in `fewest_share`s if those are longer.
constexpr float leg_length = 128;
constexpr float fewest_share = 1.0F / 128;
/// A bullet that bounces more often than this in one step waits for the next.
constexpr int most_legs = 256;

std::uint64_t victim_of(const BulletHit& hit) {
    const ObjectId object = hit.shape.object;
    return hit.member != no_member ? static_cast<std::uint64_t>(hit.member)
                                   : std::uint64_t{object.index | 1U << 31} << 32 | object.generation;
}

bool is_wall(const State& state, const Object& object) {
    return !object.is_area() && (state.bodies[object.body].is_fixed() || state.bodies[object.body].settings.is_wall);
}

/// Something that a bullet meets on one leg of its flight.
struct Meeting {
    float fraction;  ///< Of the leg. For what it starts in, the distance, which is negative: the deepest comes first.
    Vec2 normal;
    ColliderIndex collider;
    SwarmIndex crowd;
    MemberId member;

    friend bool operator<(const Meeting& a, const Meeting& b) {
        return std::tie(a.fraction, a.member, a.collider, a.normal.x, a.normal.y) <
               std::tie(b.fraction, b.member, b.collider, b.normal.x, b.normal.y);
    }
};

/// Where a point that goes from `from` along `motion` first comes within `reach` of the origin, as a `Meeting` has it.
std::optional<std::pair<float, Vec2>> meet_circle(Vec2 from, Vec2 motion, float reach) {
    if (length_squared(from) <= reach * reach) {
        const Vec2 outwards = from != Vec2{} ? from : motion != Vec2{} ? -motion : Vec2{0, -1};
        return std::pair(length(from) - reach, normalized(outwards));
    }
    if (!(dot(from, motion) < 0)) {
        return std::nullopt;
    }
    const float span = length(motion);
    const Vec2 direction = motion / span;
    const float aside = cross(direction, from);
    const float square = reach * reach - aside * aside;
    const float distance = square >= 0 ? -dot(from, direction) - std::sqrt(square) : infinity;
    return distance <= span
               ? std::optional(std::pair(greater(distance / span, 0), normalized(from + direction * distance)))
               : std::nullopt;
}

/// Moves one slice of a set of bullets.
class Flight {
public:
    Flight(const SwarmStep& step, SwarmIndex bullets, int worker)
        : step_(step),
          state_(step.core.state),
          settings_(step.swarms.settings[bullets].bullets),
          population_(step.swarms.populations[bullets]),
          output_(step.scratch.outputs[worker]),
          half_turn_(small_turn(settings_.turn_speed * step.seconds / 2)),
          surroundings_(step.core, {settings_.mask, settings_.hits_areas, false, &step.scratch.travels},
                        8 * settings_.radius) {}

    void move(Member& bullet) {
        bullet.start = bullet.position;
        first_hit_ = output_.hits.size();
        time_ = 0;
        end_ = 1;
        lives_ = true;
        is_homing_ = steer_home(bullet);
        if (!is_homing_) {
            accelerate(bullet);
        }
        const bool outlives_step = lives_;
        lives_ = true;
        for (int leg = 0; lives_ && time_ < end_ && leg < most_legs; ++leg) {
            fly_leg(bullet, leg == 0);
        }
        bullet.position = limited(bullet.position);
        bullet.pace = motion_ != Vec2{} ? motion_ : bullet.pace;
        bullet.is_marked = false;
        output_.slack = greater(extent_of(bullet.position - bullet.start), output_.slack);
        if (!lives_ || !outlives_step) {
            strike_off(population_, bullet);
            ++output_.ended;
        }
    }

private:
    bool steer_home(const Member& bullet) {
        if (!settings_.target || settings_.homing_range == 0) {
            return false;
        }
        const Vec2 way = *settings_.target - bullet.position;
        const float distance = length(way);
        const float stride = settings_.homing_speed * step_.seconds;
        motion_ = distance > stride ? way * (stride / distance) : way;
        return distance <= settings_.homing_range;
    }

    /// It flies at the velocity of the middle of the step, and only for as long as it lives.
    void accelerate(Member& bullet) {
        const Vec2 middle = after_half_a_step(bullet.aim);
        bullet.aim = after_half_a_step(middle);
        motion_ = limited(middle * step_.seconds);
        if (settings_.lifetime > 0) {
            constexpr float rounding = 0.01F;
            const float steps_left = (settings_.lifetime - bullet.timer) / step_.seconds;
            bullet.timer += step_.seconds;
            lives_ = steps_left > 1 + rounding;
            end_ = clamped(steps_left, 1e-6F, 1);
        }
    }

    [[nodiscard]] Vec2 after_half_a_step(Vec2 velocity) const {
        const float seconds = step_.seconds / 2;
        if (settings_.turn_speed != 0) {
            velocity = rotated(half_turn_, velocity);
        }
        if (settings_.acceleration != 0) {
            velocity = normalized(velocity) * greater(length(velocity) + settings_.acceleration * seconds, 0);
        }
        return limited(velocity + settings_.gravity * seconds);
    }

    void fly_leg(Member& bullet, bool is_first) {
        const float longest = leg_length * state_.settings.pixel_size;
        const float span = extent_of(motion_);
        const float until = span <= longest ? end_ : lesser(time_ + greater(longest / span, fewest_share), end_);
        const float share = until - time_;
        const Vec2 from = bullet.position;
        const Bounds region = grown(swept({from, from}, motion_ * share), settings_.radius);
        meetings_.clear();
        if (!surroundings_.is_empty(region)) {
            meet_objects(bullet, region, share, is_first);
        }
        for (const SwarmIndex crowd : step_.scratch.targets) {
            meet_members(from, region, share, crowd);
        }
        std::sort(meetings_.begin(), meetings_.end());
        for (const Meeting& meeting : meetings_) {
            const float flown = share * greater(meeting.fraction, 0);
            bullet.position = from + motion_ * flown;
            if (ends_leg(bullet, meeting, time_ + flown)) {
                time_ += flown;
                return;
            }
        }
        bullet.position = from + motion_ * share;
        time_ = until;
    }

    /// Each object is taken where it is now, and the bullet as that object would see it.
    void meet_objects(const Member& bullet, const Bounds& region, float share, bool is_first_leg) {
        const float radius = settings_.radius;
        for (const Barrier& barrier : surroundings_.gather(region)) {
            const Object& object = state_.owner(barrier.collider);
            const Vec2 carry = step_.scratch.travels.carry(object, bullet.position);
            const Vec2 from = bullet.position + carry * (1 - time_);
            // A bullet that has bounced off a wall still touches it, and is leaving.
            const float least_depth = !is_wall(state_, object) || (bullet.is_marked && is_first_leg) ? 0
                                      : is_first_leg                                                 ? radius
                                                                                                     : infinity;
            if (const Gap gap = barrier.gap_to(from, radius); gap.distance < -least_depth) {
                meetings_.push_back({gap.distance, gap.normal, barrier.collider, SwarmIndex::none, no_member});
            } else if (const auto hit =
                           barrier.cast(from, radius, (motion_ - carry) * share, state_.tolerances().sweep())) {
                meetings_.push_back({hit->fraction, hit->normal, barrier.collider, SwarmIndex::none, no_member});
            }
        }
    }

    void meet_members(Vec2 from, const Bounds& region, float share, SwarmIndex crowd) {
        const Population& walkers = step_.swarms.populations[crowd];
        const float radius = step_.swarms.settings[crowd].crowd.radius;
        for_each_near(walkers, grown(region, radius), [&](std::uint32_t place) {
            const Member& walker = walkers.members[place];
            const Vec2 walk = walker.position - walker.start;
            const Vec2 apart = from - walker.start - walk * time_;
            if (const auto met = meet_circle(apart, (motion_ - walk) * share, radius + settings_.radius)) {
                meetings_.push_back({met->first, met->second, ColliderIndex::none, crowd, walkers.ids[walker.entry]});
            }
        });
    }

    /// Notes the hit, unless it is a repeat. True if the bullet ends or bounces.
    bool ends_leg(Member& bullet, const Meeting& meeting, float time) {
        const bool is_member = meeting.member != no_member;
        const BulletHit hit{population_.ids[bullet.entry],
                            bullet.position,
                            meeting.normal,
                            is_member ? ShapeRef{} : state_.shape_ref(meeting.collider),
                            is_member ? step_.swarms.id_of(meeting.crowd) : SwarmId{},
                            meeting.member};
        MemberDetail& detail = population_.details[bullet.entry];
        if (!is_member && is_wall(state_, state_.owner(meeting.collider))) {
            output_.hits.push_back(hit);
            lives_ = detail.bounced++ < settings_.bounces;
            reflect(bullet, meeting.normal, time,
                    step_.scratch.travels.carry(state_.owner(meeting.collider), bullet.position));
            return true;
        }
        if (!has_struck(detail, victim_of(hit))) {
            output_.hits.push_back(hit);
            lives_ = ++detail.pierced < settings_.pierce;
        }
        return !lives_;
    }

    void reflect(Member& bullet, Vec2 normal, float time, Vec2 carry) {
        const auto mirrored = [normal](Vec2 own, Vec2 wall) {
            return limited(own - normal * (2 * lesser(dot(own - wall, normal), 0)));
        };
        // What gravity adds after the hit is not mirrored. It would otherwise gain height with each bounce.
        const Vec2 fall = is_homing_ ? Vec2{} : limited(settings_.gravity * (step_.seconds * (1 - time)));
        const Vec2 rebound = mirrored(bullet.aim - fall, limited(carry / step_.seconds));
        bullet.aim = limited(rebound + fall);
        motion_ = mirrored(fall == Vec2{} ? motion_ : limited((rebound + fall / 2) * step_.seconds), carry);
    }

    [[nodiscard]] bool has_struck(const MemberDetail& detail, std::uint64_t victim) const {
        for (std::uint32_t next = detail.last_strike; next != no_index; next = population_.strikes[next].earlier) {
            if (population_.strikes[next].victim == victim) {
                return true;
            }
        }
        return std::ranges::any_of(std::span(output_.hits).subspan(first_hit_),
                                   [victim](const BulletHit& hit) { return victim_of(hit) == victim; });
    }

    const SwarmStep& step_;
    const State& state_;
    const BulletSettings& settings_;
    Population& population_;
    SwarmOutput& output_;
    Vec2 half_turn_;
    Surroundings surroundings_;
    SmallVector<Meeting, 64> meetings_;

    /// Of the bullet in hand. Times are shares of the step.
    Vec2 motion_;
    float time_ = 0;
    float end_ = 1;
    bool lives_ = true;
    bool is_homing_ = false;
    std::size_t first_hit_ = 0;
};

/// Sorts the threads' hits by bullet, and has the bullets that fly on remember what they pierced.
void publish_hits(const SwarmStep& step, Population& population, std::vector<BulletHit>& hits) {
    std::vector<BulletHit>& all = step.scratch.outputs[0].hits;
    for (SwarmOutput& output : step.outputs().subspan(1)) {
        all.insert(all.end(), output.hits.begin(), output.hits.end());
        output.hits.clear();
    }
    std::vector<std::pair<MemberId, std::uint32_t>>& keys = step.scratch.hit_keys;
    keys.resize(all.size());
    for (std::uint32_t place = 0; place < keys.size(); ++place) {
        keys[place] = {all[place].bullet, place};
    }
    std::sort(keys.begin(), keys.end());
    const State& state = step.core.state;
    for (const auto& [id, place] : keys) {
        const BulletHit& hit = hits.emplace_back(all[place]);
        const Member* const bullet = find_member(population, id);
        if (bullet != nullptr &&
            (hit.member != no_member || !is_wall(state, state.objects[index_of(hit.shape.object)]))) {
            const auto strike = static_cast<std::uint32_t>(population.strikes.size());
            population.strikes.push_back(
                {victim_of(hit), std::exchange(population.details[bullet->entry].last_strike, strike)});
        }
    }
    all.clear();
}

}  // namespace

void fly(const SwarmStep& step, SwarmIndex bullets) {
    step.scratch.targets.clear();
    for (const SwarmIndex crowd : step.scratch.crowds) {
        if ((step.swarms.settings[bullets].bullets.mask & step.swarms.settings[crowd].crowd.filter.layer) != 0) {
            step.scratch.targets.push_back(crowd);
        }
    }
    Population& population = step.swarms.populations[bullets];
    step.team.for_each(population.members.size(), bullets_per_slice, [&](Slice slice) {
        Flight flight(step, bullets, slice.worker);
        for (std::uint32_t place = slice.begin; place < slice.end; ++place) {
            flight.move(population.members[place]);
        }
    });
    for (SwarmOutput& output : step.outputs()) {
        population.cells.slack = greater(std::exchange(output.slack, 0.0F), population.cells.slack);
        population.count -= std::exchange(output.ended, 0U);
    }
    publish_hits(step, population, step.scratch.works[bullets].hits);
}

}  // namespace graze
