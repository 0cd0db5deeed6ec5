#pragma once

/// Drives a world with random calls and requires all that must hold whatever they are.

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "api/inspect.hpp"
#include "graze/character.hpp"
#include "math/vector.hpp"
#include "support/random_values.hpp"
#include "support/survey.hpp"

namespace graze::test {

class RandomCalls {
public:
    RandomCalls(const Dice& dice, const Terrain& terrain, const Catalog& catalog, const Hardware& hardware = {})
        : any_{dice, terrain, &catalog}, world_(hardware) {}

    [[nodiscard]] bool has_bytes() const { return any_.dice.has_bytes(); }
    /// Of all that steps have left so far.
    [[nodiscard]] std::uint64_t history() const { return history_.value(); }

    [[nodiscard]] const World& world() const { return world_; }

    void create() {
        const std::uint64_t user_data = any_.dice.below(1000);
        const Transform pose = any_.transform(any_.place());
        const Result<ObjectId> made =
            any_.dice.one_in(2)
                ? world_.create_area({pose, any_.shape(), any_.filter(), any_.area_settings(), user_data})
                : world_.create_body(
                      {pose, any_.shape(), any_.filter(), any_.velocity(), any_.body_settings(), user_data});
        note(made);
    }

    /// One call of any kind. With `asks` false it skips the queries but rolls the same dice.
    void call(bool asks = true) {
        const std::uint32_t choice = any_.dice.below(32);
        if (choice < 3) {
            create();
        } else if (choice < 8) {
            step();
        } else if (choice < 12) {
            const Dice own_dice(any_.dice.bits());
            if (asks) {
                ask({own_dice, any_.terrain, any_.catalog});
            }
        } else if (choice == 12) {
            save_or_restore();
        } else if (choice == 13) {
            any_.dice.one_in(4) ? rewind() : edit_before_reading_events();
        } else {
            checked_edit();
        }
        require_valid();
    }

    void step() {
        const Survey survey(world_, *any_.catalog, objects_, Poses::targets);
        const float seconds = any_.dice.one_in(16) ? 0 : any_.number(0.004F, 0.034F);
        if (!world_.step(seconds)) {
            require(!(seconds >= 0 && seconds <= 1), "an ordinary step succeeds");
            return;
        }
        ledger_.record(world_.area_events());
        // A step of length 0 leaves kinematic bodies short of their targets.
        if (seconds > 0.001F) {
            survey.check_overlaps(ledger_);
        }
        history_.add_step(world_);
        std::ranges::for_each(objects_, [&](ObjectId object) { check_finite(object); });
        std::ranges::for_each(joints_, [&](JointId joint) { check_finite(joint); });
    }

private:
    /// Destroyed objects stay on the list, so some ids are stale.
    ObjectId any_object() {
        if (objects_.empty() || any_.is_odd()) {
            return {any_.dice.below(70), any_.dice.below(3)};
        }
        return any_.dice.among(objects_);
    }

    void checked_edit() {
        const std::uint64_t before = fingerprint(world_);
        const ObjectId object = any_object();
        const std::uint32_t choice = any_.dice.below(8);
        const Status status = choice < 2   ? move(object)
                              : choice < 5 ? edit_object(object)
                              : choice < 7 ? edit_body(object)
                                           : edit_joint(object);
        if (!status) {
            require(fingerprint(world_) == before, "a call that fails changes nothing");
            require(*status.error().call != 0 && *status.error().cause != 0, "an error names its call and cause");
        }
        require_valid();
        ledger_.forget_unmonitored(world_);
    }

    void require_valid() const {
        const char* const broken = validate(world_);
        require(broken == nullptr, broken);
    }

    Status move(ObjectId object) {
        const Vec2 nearby = position(world_, object) + any_.vector(15);
        switch (any_.dice.below(4)) {
            case 0:
                return world_.set_transform(object, any_.transform(any_.place()));
            case 1:
                return world_.set_transform(object, any_.transform(nearby));
            case 2:
                return world_.set_positions(std::array{object, any_object()}, std::array{nearby, any_.place()});
            default:
                Character character{object, {.floating = any_.dice.one_in(3)}, any_.vector(900), {any_.dice.one_in(2)}};
                return move_and_slide(world_, character, tick);
        }
    }

    Status edit_object(ObjectId object) {
        const std::uint32_t index = any_.dice.below(3);
        switch (any_.dice.below(13)) {
            case 0:
                return world_.destroy(object);
            case 1:
            case 2:
                return world_.set_enabled(object, index != 0);
            case 3:
            case 4:
                return world_.set_filter(object, any_.filter());
            case 5:
            case 6:
                return world_.add_shape(object, any_.instance());
            case 7:
                return world_.set_shape_transform(object, index, any_.instance().transform);
            case 8:
                return world_.set_shape(object, index, any_.instance());
            case 9:
                return world_.remove_shape(object, index);
            case 10:
                return world_.set_area_settings(object, any_.area_settings());
            case 11:
                return move_away_and_back(object);
            default:
                return world_.set_settings(any_.world_settings());
        }
    }

    Status move_away_and_back(ObjectId object) {
        World other({.threads = 1});
        const Result<ObjectId> there = world_.move_to(other, object);
        if (there) {
            note(other.move_to(world_, *there));
        }
        return there;
    }

    /// After a restore, an id can be given out again.
    void note(const Result<ObjectId>& made) {
        if (made && std::ranges::count(objects_, *made) == 0) {
            objects_.push_back(*made);
        }
    }

    Status edit_body(ObjectId body) {
        const Push push{any_.vector(500), any_.number(-500, 500)};
        const bool flag = any_.dice.one_in(2);
        switch (any_.dice.below(8)) {
            case 0:
                return world_.set_body_settings(body, any_.body_settings());
            case 1:
                return world_.set_velocity(body, any_.velocity());
            case 2:
                return world_.apply_impulse(body, push);
            case 3:
                return world_.apply_force(body, push);
            case 4:
                return world_.set_constant_force(body, push);
            case 5:
                return world_.set_sleeping(body, flag);
            case 6:
                return world_.suspend(body);
            default:
                return world_.set_exception(body, any_object(), flag);
        }
    }

    Status edit_joint(ObjectId body) {
        if (joints_.empty() || any_.dice.one_in(2)) {
            const auto kind = static_cast<JointKind>(any_.dice.below(8));
            const ObjectId other = any_.dice.one_in(5) ? ObjectId{} : any_object();
            const Result<JointId> made = world_.create_joint(any_.joint(kind, body, other));
            joints_.push_back(*made);
            return made;
        }
        const JointId joint = any_.dice.among(joints_);
        const JointDef def = *world_.joint(joint);
        if (any_.dice.one_in(4)) {
            return world_.set_joint_enabled(joint, any_.dice.one_in(2));
        }
        return any_.dice.one_in(2) ? world_.destroy_joint(joint)
                                   : world_.set_joint(joint, any_.joint(def.kind, def.body_a, def.body_b));
    }

    void save_or_restore() {
        if (!saved_state_ || any_.dice.one_in(3)) {
            world_.save(snapshot_);
            saved_state_ = fingerprint(world_);
            return;
        }
        const Restore what = any_.dice.one_in(2) ? Restore::motion : Restore::everything;
        require(world_.restore(snapshot_, what).ok(), "a world takes its own snapshot");
        require(what == Restore::motion || fingerprint(world_) == *saved_state_,
                "a restore brings back the whole state");
        ledger_.record(world_.area_events());
        ledger_.forget_unmonitored(world_);
    }

    void edit_before_reading_events() {
        require(world_.step(tick).ok(), "an ordinary step succeeds");
        for (int i = 0; i < 4; ++i) {
            checked_edit();
        }
        world_.update_area_events();
        ledger_.record(world_.area_events());
    }

    void rewind() {
        Snapshot snapshot;
        world_.save(snapshot);
        const std::vector<std::uint8_t> bytes = world_.to_bytes();
        auto game = std::tie(any_, objects_, joints_, ledger_, history_);
        const std::tuple saved_game(any_, objects_, joints_, ledger_, history_);
        const auto play_on = [&] {
            for (int i = 0; i < 3; ++i) {
                any_.dice.one_in(4) ? create() : checked_edit();
                step();
            }
            return history();
        };
        const std::uint64_t first = play_on();
        require(world_.restore(snapshot).ok(), "a world takes its own snapshot");
        game = saved_game;
        require(play_on() == first, "a replay after a restore gives the same hashes and events");
        const Status loaded = world_.from_bytes(bytes);
        require(loaded.ok(), loaded.error().cause);
        require(world_.to_bytes() == bytes, "what was read is written alike");
        game = saved_game;
        require(play_on() == first, "a replay from bytes gives the same hashes and events");
    }

    void ask(RandomValues any) {
        const std::uint64_t before = fingerprint(world_);
        const Survey survey(world_, *any.catalog, objects_, Poses::present);
        const QueryFilter filter = any.query_filter();
        const Ray ray = any.ray();
        Digest answers;
        survey.check_point(any.place(), filter, answers);
        survey.check_ray(ray, filter, *world_.intersect_ray(ray, filter));
        check_all_hits(ray, filter);
        survey.check_shape_queries(any.shape_query(any.place()), filter, answers);
        if (!objects_.empty()) {
            survey.check_area_overlaps(any.dice.among(objects_), answers);
            ask_anything(any, any.dice.among(objects_));
        }
        require(fingerprint(world_) == before, "queries change nothing");
    }

    void check_all_hits(const Ray& ray, const QueryFilter& filter) const {
        std::vector<RayHit> hits;
        world_.cast_ray_all(ray, filter, hits);
        const std::optional<RayHit> nearest = world_.cast_ray(ray, filter);
        require(nearest ? !hits.empty() && hits[0].fraction == nearest->fraction : hits.empty(),
                "all hits of a ray begin with the nearest");
        require(std::ranges::is_sorted(hits, {}, &RayHit::fraction), "all hits of a ray come in order");
    }

    /// With arguments that the oracle cannot judge.
    void ask_anything(RandomValues& any, ObjectId object) const {
        const ShapeQuery query{any.shape(), any.transform(any.place()), any.vector(300), any.number(0, 5)};
        const QueryFilter all{.areas = true};
        const RayHit hit = *world_.intersect_ray({any.vector(200), any.vector(200)}, all);
        const CastResult cast = *world_.cast_shape(query, all);
        const RestInfo rest = *world_.rest_info(query, all);
        const MotionResult motion = *world_.test_motion(
            object, {query.transform, query.motion, query.margin, any.dice.one_in(2), any.dice.one_in(2)});
        require(are_numbers({hit.position, hit.normal, {cast.safe, cast.unsafe}, rest.point, rest.normal}),
                "queries give finite results");
        require(are_numbers({motion.travel, motion.remainder, motion.point, motion.normal, {motion.depth, 0}}),
                "a motion test gives finite results");
        static_cast<void>(distance_between(query.shape, query.transform, any.shape(), any.transform(any.place())));
        const Explanation why = *world_.explain(object, any.dice.among(objects_));
        require(why.obstacles.empty() || !why.text.empty(), "obstacles are put into words");
    }

    static bool are_numbers(std::initializer_list<Vec2> vectors) {
        return std::ranges::all_of(vectors, [](Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); });
    }

    void check_finite(ObjectId object) const {
        const Velocity velocity = *world_.velocity(object);
        require(is_finite(*world_.transform(object)), "transforms stay finite");
        require(are_numbers({velocity.linear, {velocity.angular, 0}}), "velocities stay finite");
        for (std::uint32_t i = 0; i < *world_.contact_count(object); ++i) {
            const ContactPoint point = *world_.contact(object, i);
            require(are_numbers({point.own_position, point.other_position, point.normal, point.impulse}),
                    "contacts are finite");
        }
    }

    void check_finite(JointId joint) const {
        const JointStatus status = *world_.joint_status(joint);
        require(are_numbers({status.force, {status.torque, 0}}), "a joint's load is finite");
    }

    RandomValues any_;
    World world_;
    std::vector<ObjectId> objects_;
    std::vector<JointId> joints_;
    Ledger ledger_;
    Digest history_;
    Snapshot snapshot_;
    std::optional<std::uint64_t> saved_state_;
};

}  // namespace graze::test
