#include "rewinding/footing.hpp"

#include <algorithm>
#include <numbers>

#include "generated/rewinding/engine.hpp"
#include "rewinding/nodes.hpp"
#include "rewinding/properties.hpp"

namespace graze::gd {
namespace {

void take_platform(const Test& test, Footing& footing) {
    footing.platform = test.result.collider;
    footing.platform_id = test.result.collider_id;
    footing.platform_layer = test.platform_layer.value_or(0);
}

/// A platform carries the node before the move proper, which forgets the normal of a floor met on the way, and does
/// not take that floor as its platform.
bool was_carried_to_floor(const Footing& footing) {
    return footing.on_floor && footing.floor_normal == Vec2{};
}

/// The last move is the one that made the last `count` hits.
void follow_trail(std::span<const Test> tests, std::size_t count, Footing& footing) {
    if (!std::ranges::all_of(tests, &Test::is_snap)) {
        footing.hits.clear();
        take_platform({}, footing);
    }
    bool has_platform = false;
    for (auto test = tests.rbegin(); test != tests.rend(); ++test) {
        const bool counts = test->is_snap ? footing.on_floor : test->hit && footing.hits.size() < count;
        const bool is_carry = was_carried_to_floor(footing) && footing.hits.size() + 1 == count;
        if (counts && !is_carry && test->platform_layer && !std::exchange(has_platform, true)) {
            take_platform(*test, footing);
        }
        if (const MotionResult& it = test->result; counts && !test->is_snap) {
            footing.hits.insert(footing.hits.begin(),
                                {it.collider, it.collider_id, it.collider_shape, it.collision_local_shape,
                                 it.collision_point, it.collision_normal, it.collider_velocity, it.collision_depth});
        }
    }
}

enum class Side : std::uint8_t { floor, wall, ceiling };

struct Answer {
    SlideHit hit;
    Side side = Side::wall;
    bool is_platform = false;
};

/// Gives each answer in turn, and sees to it that the node takes it for the side that it is meant as.
class Prompter final : public StandIn {
public:
    Prompter(Object node, const Footing& footing) : node_(node), footing_(footing) {}

    /// The first answer moves the node by `travel`. With none, it hits nothing.
    void prepare(std::span<const Answer> answers, Vec2 travel = {}) {
        answers_ = answers;
        travel_ = travel;
        platform_layer.reset();
    }

    bool test_motion(MotionResult& result) override {
        result = {.travel = std::exchange(travel_, {})};
        if (answers_.empty()) {
            return false;
        }
        const auto [hit, side, is_platform] = answers_.front();
        constexpr std::array angles{4.0F, -1.0F, std::numbers::pi_v<float> / 2 - 0.01F};
        engine::CharacterBody2D::set_floor_max_angle(node_, angles[static_cast<std::size_t>(side)]);
        platform_layer = is_platform ? std::optional(footing_.platform_layer) : std::nullopt;
        // The node goes on to the next only if it has some way left along the surface.
        if (answers_.size() > 1) {
            answers_ = answers_.subspan(1);
            result.remainder = hit.normal != Vec2{} ? Vec2{-hit.normal.y, hit.normal.x} : Vec2{1, 0};
        }
        engine::CharacterBody2D::set_velocity(node_, result.remainder);
        result.collision_point = hit.point;
        result.collision_normal = hit.normal;
        result.collider_velocity = hit.collider_velocity;
        result.collision_depth = hit.depth;
        result.collision_local_shape = hit.own_shape;
        result.collider_id = hit.instance_id;
        result.collider = hit.collider;
        result.collider_shape = hit.collider_shape;
        return true;
    }

private:
    Object node_;
    const Footing& footing_;
    std::span<const Answer> answers_;
    Vec2 travel_;
};

bool faces_down(const SlideHit& hit, Vec2 up) {
    return hit.normal.x * up.x + hit.normal.y * up.y < 0;
}

Side side_of(const SlideHit& hit, const Footing& footing, Vec2 up) {
    if (footing.on_wall && hit.normal == footing.wall_normal) {
        return Side::wall;
    }
    if (footing.on_floor && hit.normal == footing.floor_normal) {
        return Side::floor;
    }
    if (footing.on_ceiling && faces_down(hit, up)) {
        return Side::ceiling;
    }
    return footing.on_wall || !footing.on_floor ? Side::wall : Side::floor;
}

/// The hits of the saved move, with what it takes to end with the saved flags, normals and platform. Only if the game
/// turned `up_direction` after its move, or was carried to its floor, do they need more than a side each.
std::vector<Answer> answers_for(const Footing& footing, Vec2 up) {
    std::vector<Answer> answers;
    for (const SlideHit& hit : footing.hits) {
        const Side side = side_of(hit, footing, up);
        if (side != Side::wall || footing.on_wall) {
            answers.push_back({hit, side});
        }
    }
    const auto last_of = [&](Side side) {
        return std::ranges::find(answers.rbegin(), answers.rend(), side, &Answer::side);
    };
    if (footing.on_ceiling && last_of(Side::ceiling) == answers.rend()) {
        answers.push_back({{.normal = -up}, Side::ceiling});
    }
    if (footing.on_wall && last_of(Side::wall) == answers.rend()) {
        answers.push_back({{}, Side::wall});
    }
    // The node cannot slide along no normal, so that answer comes last.
    if (was_carried_to_floor(footing) && last_of(Side::floor) != answers.rend() && answers.size() > 1) {
        answers.push_back({{}, Side::floor});
    }
    for (const auto& [side, normal] :
         {std::pair(Side::floor, footing.floor_normal), {Side::wall, footing.wall_normal}}) {
        if (const auto last = last_of(side); last != answers.rend()) {
            last->hit.normal = normal;
        }
    }
    for (Answer& answer : answers) {
        answer.is_platform = footing.platform && answer.hit.collider == footing.platform &&
                             answer.hit.collider_velocity == footing.platform_velocity;
    }
    return answers;
}

void rehearse(Object node, const Footing& footing) {
    Prompter prompter(node, footing);
    const StandingIn standing(prompter);
    // This clears the floor and the platform, and sets the wall's normal, which outlasts the wall.
    const Answer wall{{.normal = footing.wall_normal}};
    prompter.prepare({&wall, 1});
    engine::CharacterBody2D::move_and_slide(node);

    const std::vector<Answer> answers = answers_for(footing, engine::CharacterBody2D::get_up_direction(node));
    engine::Node2D::set_global_position(node, footing.start);
    prompter.prepare(answers, footing.real_velocity * static_cast<float>(frame_delta(node)));
    engine::CharacterBody2D::move_and_slide(node);

    const Answer floor{
        {footing.platform, footing.platform_id, 0, 0, {}, footing.floor_normal, footing.platform_velocity},
        Side::floor,
        static_cast<bool>(footing.platform)};
    prompter.prepare({&floor, footing.on_floor ? 1U : 0U});
    engine::CharacterBody2D::apply_floor_snap(node);
}

}  // namespace

void read_footing(Object node, Trail* trail, Footing& footing) {
    footing.velocity = engine::CharacterBody2D::get_velocity(node);
    footing.on_floor = engine::CharacterBody2D::is_on_floor(node);
    footing.on_wall = engine::CharacterBody2D::is_on_wall(node);
    footing.on_ceiling = engine::CharacterBody2D::is_on_ceiling(node);
    footing.floor_normal = engine::CharacterBody2D::get_floor_normal(node);
    footing.wall_normal = engine::CharacterBody2D::get_wall_normal(node);
    footing.start = engine::Node2D::get_global_position(node) - engine::CharacterBody2D::get_position_delta(node);
    footing.real_velocity = engine::CharacterBody2D::get_real_velocity(node);
    footing.platform_velocity = engine::CharacterBody2D::get_platform_velocity(node);
    const auto count = static_cast<std::size_t>(engine::CharacterBody2D::get_slide_collision_count(node));
    if (trail != nullptr) {
        follow_trail(trail->tests, count, footing);
        trail->tests.clear();
    }
    footing.hits.resize(std::min(footing.hits.size(), count));
}

void put_back_footing(Object node, const Footing& footing) {
    const Names names{"motion_mode"_name,         "max_slides"_name,       "floor_stop_on_slope"_name,
                      "floor_block_on_wall"_name, "slide_on_ceiling"_name, "floor_constant_speed"_name,
                      "floor_max_angle"_name};
    Values own;
    read_properties(node, names, own);
    put_back_properties(node, names, {engine::CharacterBody2D::MOTION_MODE_GROUNDED, 1000, false, false, true, false});
    rehearse(node, footing);
    put_back_properties(node, names, own);
    engine::CharacterBody2D::set_velocity(node, footing.velocity);
}

double frame_delta(Object node) {
    return engine::Engine::is_in_physics_frame() ? engine::Node::get_physics_process_delta_time(node)
                                                 : engine::Node::get_process_delta_time(node);
}

}  // namespace graze::gd
