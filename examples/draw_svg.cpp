// Lets a small scene settle, and prints the world as an SVG picture: `draw_svg > world.svg`.
// The drawing knows nothing of the scene. It lists what the world holds, and reads each shape back.

#include <array>
#include <graze/graze.hpp>
#include <iostream>
#include <vector>

namespace {

std::ostream& operator<<(std::ostream& out, graze::Vec2 point) {
    return out << point.x << ' ' << point.y << ' ';
}

/// The points of a shape as an SVG path.
void print_path(const graze::ShapeDescription& shape) {
    const std::vector<graze::Vec2>& points = shape.points;
    if (shape.kind == graze::ShapeKind::world_boundary) {
        const graze::Vec2 along = graze::Vec2{-points[1].y, points[1].x} * 1e4F;
        std::cout << 'M' << points[0] - along << 'L' << points[0] + along;
        return;
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        const bool starts = i == 0 || (shape.kind == graze::ShapeKind::concave && i % 2 == 0);
        std::cout << (starts ? 'M' : 'L') << points[i];
    }
    // Some viewers do not draw a path of no length.
    std::cout << (points.size() == 1 ? "h0.01" : "Z");
}

/// A circle or a capsule is its points, drawn with a round pen as wide as it is.
void draw_object(const graze::World& world, graze::ObjectId object) {
    const char* const colour = *world.is_area(object) ? "seagreen" : "steelblue";
    for (std::uint32_t i = 0; i < *world.shape_count(object); ++i) {
        const graze::ShapeInstance instance = *world.shape(object, i);
        const graze::ShapeDescription shape = instance.shape.describe();
        const graze::Transform map = *world.transform(object) * instance.transform;
        std::cout << "<path transform='matrix(" << map.x << map.y << map.origin << ")' fill='" << colour << "' stroke='"
                  << colour << "' stroke-width='" << (shape.radius > 0 ? 2 * shape.radius : 1) << "' d='";
        print_path(shape);
        std::cout << "'/>\n";
    }
}

void draw_joint(const graze::World& world, const graze::JointDef& joint) {
    const auto place = [&](graze::ObjectId body, graze::Vec2 anchor) {
        return world.exists(body) ? *world.transform(body) * anchor : anchor;
    };
    std::cout << "<path stroke='crimson' d='M" << place(joint.body_a, joint.anchor_a) << 'L'
              << place(joint.body_b, joint.anchor_b) << "'/>\n";
}

void draw(const graze::World& world) {
    std::vector<graze::ObjectId> objects;
    std::vector<graze::JointId> joints;
    world.list_objects(objects);
    world.list_joints(joints);
    std::cout << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-160 -160 320 180' opacity='0.8' "
                 "stroke-linecap='round' stroke-linejoin='round'>\n";
    for (const graze::ObjectId object : objects) {
        draw_object(world, object);
    }
    for (const graze::JointId joint : joints) {
        draw_joint(world, *world.joint(joint));
    }
    std::cout << "</svg>\n";
}

}  // namespace

int main() {
    graze::World world;
    bool all_made =
        world.create_body(
            {.shape = *graze::Shape::world_boundary({0, -1}, 0), .settings = {.mode = graze::BodyMode::fixed}}) &&
        world.create_area({.transform = graze::Transform::at({-110, -40}), .shape = *graze::Shape::circle(30)});
    const std::array shapes{*graze::Shape::rectangle({16, 12}), *graze::Shape::capsule(8, 40),
                            *graze::Shape::circle(12)};
    graze::ObjectId last;
    for (int i = 0; i < 6; ++i) {
        const auto place = static_cast<float>(i);
        last = *world.create_body(
            {.transform = graze::Transform::at({place * 28 - 40, -20 - place * 20}, place), .shape = shapes[i % 3]});
    }
    all_made = all_made && world.create_joint({.kind = graze::JointKind::rope, .body_b = last, .anchor_a = {40, -150}});
    for (int frame = 0; frame < 90; ++frame) {
        world.step(1.0F / 60);
    }
    draw(world);
    return all_made ? 0 : 1;
}
