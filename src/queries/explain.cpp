#include "queries/explain.hpp"

#include <algorithm>
#include <bit>

#include "relations/overlaps.hpp"
#include "state/rules.hpp"

namespace graze {
namespace {

struct Party {
    const State& state;
    const Object& object;
    const std::string& name;
    bool is_a;

    [[nodiscard]] Filter filter() const { return combined_filter(state, object); }
    [[nodiscard]] bool is_fixed() const { return !object.is_area() && state.bodies[object.body].is_fixed(); }
    [[nodiscard]] bool has_shapes() const {
        bool any = false;
        state.for_each_solid(object, [&](const Geometry&, ColliderIndex) { any = true; });
        return any;
    }
};

std::string describe_layers(std::uint32_t bits, const ExplanationNames& names) {
    std::string text = bits == 0 ? "no layer" : "layer";
    text += std::popcount(bits) > 1 ? "s" : "";
    for (; bits != 0; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        text.append(" ").append(std::to_string(bit + 1));
        if (!names.layers[bit].empty()) {
            text.append(" (").append(names.layers[bit]).append(")");
        }
        const int left = std::popcount(bits) - 1;
        text += left == 1 ? " and" : "";
        text += left > 1 ? "," : "";
    }
    return text;
}

class Explainer {
public:
    Explainer(const Party& a, const Party& b, const ExplanationNames& names) : a_(a), b_(b), names_(names) {}

    Explanation run() {
        const bool together = &a_.state == &b_.state && a_.object.enabled && b_.object.enabled;
        judge_pair(together);
        const bool pair_is_sound = result_.obstacles.empty();
        result_.a_scans_b = judge_direction(a_, b_) && pair_is_sound;
        result_.b_scans_a = judge_direction(b_, a_) && pair_is_sound;
        result_.overlapping = together && overlap_now();
        confirm(result_.a_scans_b, a_, b_);
        confirm(result_.b_scans_a, b_, a_);
        if (together) {
            say(result_.overlapping ? "Their shapes overlap now." : "Their shapes do not overlap now.");
        }
        return std::move(result_);
    }

private:
    void say(const std::string& sentences) {
        result_.text.append(result_.text.empty() || sentences.empty() ? "" : "\n").append(sentences);
    }

    /// A static body never moves, so it is never stopped.
    void confirm(bool scans, const Party& scanner, const Party& other) {
        if (scans && !scanner.is_fixed()) {
            say(scanner.name + (scanner.object.is_area() ? " detects " : " is stopped by ") + other.name +
                " when they meet.");
        }
    }

    /// Returns `holds`.
    bool bar(bool holds, Obstacle obstacle, const std::string& sentences) {
        if (holds) {
            result_.obstacles.push_back(obstacle);
            say(sentences);
        }
        return holds;
    }

    void judge_pair(bool together) {
        const std::string both = a_.name + " and " + b_.name;
        bar(!together, Obstacle::different_spaces,
            both + " are not in the same space. Put both in one world, and enable them.");
        for (const Party* party : {&a_, &b_}) {
            bar(!party->has_shapes(), party->is_a ? Obstacle::a_has_no_shapes : Obstacle::b_has_no_shapes,
                party->name + " has no enabled shape. Give it one, or enable one that it has.");
        }
        const bool bodies = !a_.object.is_area() && !b_.object.is_area() && &a_.state == &b_.state;
        bar(bodies && is_excepted(a_.state, a_.object.body, b_.object.body), Obstacle::exception,
            both +
                " pass through each other. Remove their collision exception, or let the joint between them collide.");
        bar(a_.is_fixed() && b_.is_fixed(), Obstacle::both_static,
            both + " are both static, so neither ever hits the other. Make one kinematic or rigid, or use an area.");
    }

    [[nodiscard]] std::string mask_advice(const Party& scanner, const Party& other) const {
        const std::uint32_t layer = other.filter().layer;
        const std::string facts = "its mask has " + describe_layers(scanner.filter().mask, names_) + ", but " +
                                  other.name + " is on " + describe_layers(layer, names_) + ". ";
        if (layer == 0) {
            return facts + "Set " + other.name + "'s collision_layer to a layer that is in " + scanner.name +
                   "'s collision_mask.";
        }
        return facts + "Add layer " + std::to_string(std::countr_zero(layer) + 1) + " to " + scanner.name +
               "'s collision_mask.";
    }

    /// Returns whether nothing bars this direction.
    bool judge_direction(const Party& scanner, const Party& other) {
        const bool detects = scanner.object.is_area();
        const bool meets_area = other.object.is_area();
        const std::string fails =
            scanner.name + (detects || meets_area ? " does not detect " : " is not stopped by ") + other.name + ": ";
        if (bar(!detects && meets_area, Obstacle::body_cannot_scan_area,
                fails + "a body never detects an area. Use " + other.name + "'s signals instead.")) {
            return false;
        }
        const std::size_t before = result_.obstacles.size();
        // A static body's mask decides nothing, so advice on it would mislead.
        const std::string advice = scanner.is_fixed() ? "" : fails + mask_advice(scanner, other);
        bar(!scans(scanner.filter(), other.filter()),
            scanner.is_a ? Obstacle::a_mask_misses_b : Obstacle::b_mask_misses_a, advice);
        bar(detects && !scanner.object.monitors(meets_area),
            scanner.is_a ? Obstacle::a_not_monitoring : Obstacle::b_not_monitoring,
            fails + "it is not monitoring " + (meets_area ? "areas" : "bodies") + ". Turn on " + scanner.name +
                "'s monitoring.");
        bar(detects && meets_area && !other.object.monitorable,
            other.is_a ? Obstacle::a_not_monitorable : Obstacle::b_not_monitorable,
            fails + other.name + " is not monitorable. Turn on " + other.name + "'s monitorable.");
        bar(detects && &scanner.state == &other.state && is_blind_to(scanner.state, scanner.object, other.object),
            scanner.is_a ? Obstacle::a_not_monitorable : Obstacle::b_not_monitorable,
            fails + "by a setting, only areas that are monitorable detect static bodies. Turn on " + scanner.name +
                "'s monitorable.");
        return result_.obstacles.size() == before;
    }

    [[nodiscard]] bool overlap_now() const {
        const State& state = a_.state;
        bool meet = false;
        state.for_each_live(a_.object, [&](ColliderIndex own) {
            state.for_each_live(b_.object, [&](ColliderIndex other) {
                meet = meet || (overlap(state.bounds[own], state.bounds[other]) && shapes_meet(state, own, other));
            });
        });
        return meet;
    }

    Party a_;
    Party b_;
    const ExplanationNames& names_;
    Explanation result_;
};

}  // namespace

Explanation explain(const State& first, ObjectIndex a, const State& second, ObjectIndex b,
                    const ExplanationNames& names) {
    return Explainer({first, first.objects[a], names.a, true}, {second, second.objects[b], names.b, false}, names)
        .run();
}

}  // namespace graze
