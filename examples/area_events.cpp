// Drops a ball through a checkpoint, and prints when it enters and exits.

#include <graze/graze.hpp>
#include <iostream>

int main() {
    constexpr std::uint32_t players = 1U << 0;
    constexpr std::uint32_t triggers = 1U << 1;
    graze::World world;

    // The checkpoint's mask has the ball's layer. That is enough: the ball's mask plays no part.
    const graze::Result<graze::ObjectId> checkpoint = world.create_area({
        .transform = graze::Transform::at({0, 200}),
        .shape = *graze::Shape::rectangle({50, 20}),
        .filter = {.layer = triggers, .mask = players},
    });
    const graze::Result<graze::ObjectId> ball = world.create_body({
        .shape = *graze::Shape::circle(8),
        .filter = {.layer = players, .mask = 0},
        .user_data = 7,
    });
    if (!checkpoint || !ball) {
        std::cerr << (ball ? checkpoint : ball).error().message() << '\n';
        return 1;
    }

    for (int frame = 1; frame <= 60; ++frame) {
        world.step(1.0F / 60);
        for (const graze::AreaEvent& event : world.area_events()) {
            std::cout << "frame " << frame << ": player " << event.visitor.user_data
                      << (event.entered ? " enters\n" : " exits\n");
        }
    }
}
