// Corrects a wrong guess about another player's input: goes back, and simulates the frames again with the true input.

#include <cstddef>
#include <graze/world.hpp>
#include <iostream>
#include <vector>

namespace {

constexpr std::size_t frames = 120;
constexpr std::size_t late_frame = 50;

/// A ball on a floor. A frame's input is a kick.
class Game {
public:
    Game() {
        graze::BodyDef floor;
        floor.shape = *graze::Shape::world_boundary({0, -1}, 0);
        floor.settings.mode = graze::BodyMode::fixed;
        graze::BodyDef ball;
        ball.shape = *graze::Shape::circle(10);
        ball.transform = graze::Transform::at({0, -100});
        floor_ = *world_.create_body(floor);
        ball_ = *world_.create_body(ball);
    }

    void play_from(std::size_t first, const std::vector<graze::Vec2>& kicks) {
        for (std::size_t frame = first; frame < kicks.size(); ++frame) {
            world_.save(snapshots_[frame]);
            world_.apply_impulse(ball_, {.linear = kicks[frame]});
            world_.step(1.0F / 60);
        }
    }

    void correct(std::size_t wrong_frame, const std::vector<graze::Vec2>& kicks) {
        world_.restore(snapshots_[wrong_frame]);
        play_from(wrong_frame, kicks);
    }

    [[nodiscard]] bool agrees_with(const Game& other) const { return world_.hash() == other.world_.hash(); }

private:
    graze::World world_;
    graze::ObjectId floor_;
    graze::ObjectId ball_;
    std::vector<graze::Snapshot> snapshots_ = std::vector<graze::Snapshot>(frames);
};

}  // namespace

int main() {
    const std::vector<graze::Vec2> guessed(frames);
    std::vector<graze::Vec2> real = guessed;
    real[late_frame] = {200, -300};

    Game theirs;
    theirs.play_from(0, real);
    Game ours;
    ours.play_from(0, guessed);
    std::cout << std::boolalpha << "in step after the wrong guess: " << ours.agrees_with(theirs) << '\n';
    ours.correct(late_frame, real);
    std::cout << "in step after the rollback: " << ours.agrees_with(theirs) << '\n';
    return ours.agrees_with(theirs) ? 0 : 1;
}
