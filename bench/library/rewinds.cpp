#include "rewinds.hpp"

#include <array>

#include "contest.hpp"
#include "graze/world.hpp"

namespace graze::bench {
namespace {

/// Twenty balls bounce on the top row of a level of blocks, and the last 16 ticks are kept.
class Game {
public:
    explicit Game(int blocks) {
        const Shape block = *Shape::rectangle({16, 16});
        for (int i = 0; i < blocks; ++i) {
            const int row = i / 200;
            const Vec2 place = Vec2{static_cast<float>(i % 200), static_cast<float>(row)} * 32;
            wall_ = *world_.create_body(
                {.transform = Transform::at(place), .shape = block, .settings = {.mode = BodyMode::fixed}});
        }
        for (int i = 0; i < 20; ++i) {
            ball_ = *world_.create_body({.transform = Transform::at({static_cast<float>(i) * 100, -60}),
                                         .shape = *Shape::circle(8),
                                         .settings = {.bounce = 0.9F, .can_sleep = false}});
        }
        area_ = *world_.create_area({.transform = Transform::at({0, -100}), .shape = *Shape::circle(20)});
    }

    void step() { world_.step(1.0F / 60); }
    void save() { world_.save(ring_[++tick_ % ring_.size()]); }
    void rewind() { world_.restore(ring_[tick_ % ring_.size()]); }
    void move_wall() { world_.set_transform(wall_, Transform::at({-500, static_cast<float>(++edits_)})); }
    void repeat_filter() { world_.set_filter(wall_, *world_.filter(wall_)); }
    void scale_area() {
        const float scale = 1 + static_cast<float>(++edits_ % 50) / 50;
        world_.set_transform(area_, {{scale, 0}, {0, scale}, {0, -100}});
    }

private:
    World world_{{.threads = 1}};
    ObjectId wall_;
    ObjectId ball_;
    ObjectId area_;
    std::array<Snapshot, 16> ring_;
    std::size_t tick_ = 0;
    int edits_ = 0;
};

using Act = void (Game::*)();

Row compare(const char* name, Act edit, Act timed) {
    std::array games{Game(200), Game(20'000)};
    const auto prepare = [&](int) {
        for (Game& game : games) {
            game.step();
            game.save();
            (game.*edit)();
            game.step();
        }
    };
    const std::vector<Outcome> outcomes =
        run({.plan = prepare,
             .entrants = {{"small", [&] { (games[0].*timed)(); }}, {"large", [&] { (games[1].*timed)(); }}},
             .warm_up_frames = 40,
             .turns = 20,
             .frames_per_turn = 20});
    const double small = outcomes[0].milliseconds * 1000;
    const double large = outcomes[1].milliseconds * 1000;
    return {name, number(small), number(large), number(large / small) + "x"};
}

}  // namespace

Table measure_rewind() {
    return {"Rollback of 20 moving bodies",
            {{"call", "200 static bodies, µs", "20,000, µs", "growth"},
             compare("save", &Game::step, &Game::save),
             compare("save after scaling an area", &Game::scale_area, &Game::save),
             compare("restore", &Game::step, &Game::rewind),
             compare("restore after moving a wall", &Game::move_wall, &Game::rewind),
             compare("restore after an edit that changes nothing", &Game::repeat_filter, &Game::rewind)}};
}

}  // namespace graze::bench
