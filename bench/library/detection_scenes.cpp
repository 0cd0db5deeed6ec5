#include <cmath>
#include <utility>

#include "math/vector.hpp"
#include "scenes.hpp"

namespace graze::bench {
namespace {

using Role = Thing::Role;

/// A thing goes round a circle from where the stage puts it, and may turn as it goes.
struct Orbit {
    /// From the centre to the start.
    Vec2 arm;
    float radians_per_frame = 0;
    float turn_per_frame = 0;

    static Orbit any(Random& random, float radius, float pixels_per_second) {
        return {random.heading() * radius, pixels_per_second * step_seconds / radius};
    }

    [[nodiscard]] Vec2 travel(float frames) const { return Transform::at({}, radians_per_frame * frames) * arm - arm; }
};

struct Traffic {
    void add(const Thing& thing, const Orbit& orbit) {
        stage.things.push_back(thing);
        orbits.push_back(orbit);
    }

    Stage stage;
    std::vector<Orbit> orbits;
    bool turns = false;
    /// Filled for each frame: the one or the other, as `turns` says.
    std::vector<Transform> transforms;
    std::vector<Vec2> positions;

    void plan(int frame) {
        transforms.resize(turns ? orbits.size() : 0);
        positions.resize(turns ? 0 : orbits.size());
        const auto frames = static_cast<float>(frame);
        for (std::size_t i = 0; i < orbits.size(); ++i) {
            const Transform& start = stage.things[i].transform;
            const Vec2 position = start.origin + orbits[i].travel(frames);
            if (turns) {
                transforms[i] = Transform::at(position, start.angle() + orbits[i].turn_per_frame * frames);
            } else {
                positions[i] = position;
            }
        }
    }
};

Contest contest_of(Traffic scene, const Lineup& lineup) {
    const auto traffic = std::make_shared<Traffic>(std::move(scene));
    Contest contest{
        .plan = [traffic](int frame) { traffic->plan(frame); }, .warm_up_frames = 4, .turns = 4, .frames_per_turn = 6};
    for (const NamedEngine& it : engines_for(traffic->stage, lineup, {Moving::by_teleport, Moving::by_velocity})) {
        const auto counts = std::make_shared<EventCounts>();
        const auto frame = [traffic, counts, engine = it.engine] {
            if (traffic->turns) {
                engine->set_transforms(traffic->transforms);
            } else {
                engine->set_positions(traffic->positions);
            }
            engine->step(*counts);
        };
        // The engines round differently, so they may disagree on a pair that only just touches.
        const auto inspect = [counts] {
            return std::vector<Figure>{{"enters", counts->enters, 0.002}, {"exits", counts->exits, 0.002}};
        };
        contest.entrants.push_back({it.name, frame, inspect});
    }
    return contest;
}

Form circle(float radius) {
    return {Form::Kind::circle, {radius, radius}};
}

/// A circle, a box, a capsule or a polygon of 3 to 8 sides, by turns. `size` is about its diameter.
Form any_form(int number, float size, Random& random) {
    Form form{static_cast<Form::Kind>(number % 4), Vec2{random.between(0.4F, 0.8F), 1} * (size / 2)};
    const int sides = form.kind == Form::Kind::polygon ? 3 + number / 4 % 6 : 0;
    for (int side = 0; side < sides; ++side) {
        form.points.push_back(Transform::at({}, 2 * pi * static_cast<float>(side) / static_cast<float>(sides)).x *
                              (size / 2));
    }
    return form;
}

/// Two teams, each of which looks for the other.
Filter team_member(int number) {
    return {1U << number % 2, 0};
}
Filter enemy_finder(int number) {
    return {0, 2U >> number % 2};
}

}  // namespace

Contest bullets_of(int areas, const Lineup& lineup) {
    Random random(2);
    const Vec2 field = Vec2{38.4F, 21.6F} * std::sqrt(static_cast<float>(areas));
    Traffic traffic{{.forms = {circle(24), circle(4)}}};
    for (int i = 0; i < areas / 50; ++i) {
        traffic.add({Role::kinematic, 0, Transform::at(random.point_in(field)), team_member(i)},
                    Orbit::any(random, 150, 120));
    }
    for (int i = 0; i < areas; ++i) {
        const Thing bullet{Role::area, 1, Transform::at(random.point_in(field)), enemy_finder(i)};
        traffic.add(bullet, Orbit::any(random, 2000, random.between(200, 500)));
    }
    return contest_of(std::move(traffic), lineup);
}

Contest bullets(const Lineup& lineup) {
    return bullets_of(100'000, lineup);
}

Contest aggro(const Lineup& lineup) {
    Random random(3);
    Traffic traffic{{.forms = {circle(12), circle(250)}}};
    for (int i = 0; i < 10'000; ++i) {
        const Transform home = Transform::at(random.point_in({8944, 8944}));
        const Orbit patrol = Orbit::any(random, 200, 120);
        traffic.add({Role::kinematic, 0, home, team_member(i)}, patrol);
        traffic.add({Role::area, 1, home, enemy_finder(i)}, patrol);
    }
    return contest_of(std::move(traffic), lineup);
}

Contest mixed(const Lineup& lineup) {
    constexpr int form_count = 1000;
    constexpr int cluster_count = 20;
    Random random(4);
    Traffic traffic{.turns = true};
    for (int i = 0; i < form_count; ++i) {
        // From 1 to 1,000 pixels; half are under 6, and one in six is over 100.
        const float share = static_cast<float>(i) / (form_count - 1);
        traffic.stage.forms.push_back(any_form(i, std::pow(1000.0F, share * share), random));
    }
    // Box2D must still tell apart the corners of a polygon one pixel across.
    traffic.stage.pixels_per_metre = 4;
    std::vector<Vec2> clusters(cluster_count);
    for (Vec2& centre : clusters) {
        centre = random.point_in({40'000, 40'000});
    }
    for (int i = 0; i < 20'000; ++i) {
        const bool is_outlier = i % 200 < 2;
        const Vec2 position =
            clusters[i / 2 % cluster_count] + random.heading() * random.between(0, is_outlier ? 300'000 : 2000);
        const auto form = static_cast<std::uint32_t>(random.between(0, form_count));
        const Transform start = Transform::at(position, random.between(-pi, pi));
        Orbit orbit = Orbit::any(random, 100, random.between(30, 150));
        orbit.turn_per_frame = random.between(-0.02F, 0.02F);
        traffic.add({i % 2 == 0 ? Role::area : Role::kinematic, form, start, i % 2 == 0 ? Filter{0, 1} : Filter{1, 0}},
                    orbit);
    }
    return contest_of(std::move(traffic), lineup);
}

Contest rays(const Lineup& lineup) {
    constexpr int count = 100'000;
    constexpr int form_count = 24;
    constexpr Vec2 field{25'300, 25'300};
    Random random(5);
    Stage stage;
    for (int i = 0; i < form_count; ++i) {
        stage.forms.push_back(any_form(i, 28, random));
    }
    std::vector<Ray> sights;
    for (std::uint32_t i = 0; i < count; ++i) {
        stage.things.push_back(
            {Role::fixed, i % form_count, Transform::at(random.point_in(field), random.between(-pi, pi))});
        const Vec2 eye = random.point_in(field);
        sights.push_back({eye, eye + random.heading() * random.between(100, 1000)});
    }

    const auto turned = std::make_shared<std::vector<Ray>>(sights);
    Contest contest{.warm_up_frames = 2, .turns = 4, .frames_per_turn = 3};
    contest.plan = [sights, turned](int frame) {
        const Transform turn = Transform::at({}, 0.05F * static_cast<float>(frame));
        for (std::size_t i = 0; i < sights.size(); ++i) {
            (*turned)[i].to = sights[i].from + turn * (sights[i].to - sights[i].from);
        }
    };
    for (const NamedEngine& it : engines_for(stage, lineup)) {
        EventCounts none;
        it.engine->step(none);
        const auto hits = std::make_shared<std::vector<RayHit>>(count);
        const auto inspect = [hits] {
            std::vector<Figure> figures{{"hits", 0, 0.0002}, {"sum of fractions", 0, 0.0002}};
            for (const RayHit& hit : *hits) {
                figures[0].value += hit.hit ? 1 : 0;
                figures[1].value += hit.hit ? hit.fraction : 0;
            }
            return figures;
        };
        contest.entrants.push_back(
            {it.name, [turned, hits, engine = it.engine] { engine->cast(*turned, *hits); }, inspect});
    }
    return contest;
}

}  // namespace graze::bench
