#include "fuzz/picker_calls.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "graze/picker.hpp"
#include "support/random_values.hpp"
#include "support/survey.hpp"

namespace graze::test {
namespace {

using Ring = std::vector<Vec2>;

struct Unit {
    Ring ring;
    Transform transform;
    std::uint32_t layer = 1;

    /// By counting the edges that a ray crosses.
    [[nodiscard]] Verdict holds(Vec2 point) const {
        const Map map(transform);
        bool inside = false;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Point a = map(ring[i]);
            const Point b = map(ring[(i + 1) % ring.size()]);
            if (!is_ordinary(map) || judge(segment_region(a, b), point_region(point)) != Verdict::apart) {
                return Verdict::too_close_to_call;
            }
            if ((a.y > point.y) != (b.y > point.y) && a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) > point.x) {
                inside = !inside;
            }
        }
        return inside ? Verdict::touching : Verdict::apart;
    }
};

/// Keeps its own record of the calls that succeed, so one that fails and yet changes something shows in the picks.
class PickerCalls {
public:
    explicit PickerCalls(const Dice& dice) : any_{dice, {.reach = 40, .odd_odds = 24}} {}

    void run() {
        while (any_.dice.has_bytes()) {
            edit(static_cast<UnitId>(any_.dice.below(24)) - 1, static_cast<OutlineId>(any_.dice.below(8)));
            // Enough picks in a row make the picker build its index.
            for (std::uint32_t picks = any_.dice.one_in(8) ? 24 : 1; picks > 0; --picks) {
                check_picks(any_.vector(40), any_.layer_bits());
            }
        }
    }

private:
    Ring any_ring() {
        Ring ring(2 + any_.dice.below(6));
        std::ranges::generate(ring, [&] { return any_.vector(30); });
        return ring;
    }

    void edit(UnitId id, OutlineId outline) {
        const Transform transform = any_.transform(any_.vector(40));
        const std::uint32_t layer = any_.layer_bits();
        const std::uint32_t choice = any_.dice.below(10);
        if (choice == 0) {
            const Ring ring = any_ring();
            rings_[*picker_.add_outline(ring)] = ring;
        } else if (choice == 1 && picker_.remove_outline(outline)) {
            require(rings_.erase(outline) == 1, "only an outline that exists is removed");
        } else if (choice < 4 && picker_.add_unit(id, outline, transform.origin)) {
            require(units_.emplace(id, Unit{rings_.at(outline), Transform::at(transform.origin)}).second, "ids differ");
        } else if (choice == 4 && picker_.remove_unit(id)) {
            require(units_.erase(id) == 1, "only a unit that exists is removed");
        } else if (choice == 5 && picker_.set_unit_transform(id, transform)) {
            units_.at(id).transform = transform;
        } else if (choice == 6 && picker_.set_unit_layer(id, layer)) {
            units_.at(id).layer = layer;
        } else if (choice == 7 && picker_.set_unit_outline(id, outline)) {
            units_.at(id).ring = rings_.at(outline);
        } else if (choice == 8) {
            picker_.set_unit_z_index(id, static_cast<std::int32_t>(layer));
        } else if (choice == 9) {
            move_all();
        }
    }

    void move_all() {
        std::vector<Vec2> positions(units_.size() + (any_.is_odd() ? 1 : 0));
        std::ranges::generate(positions, [&] { return any_.vector(40); });
        if (picker_.set_positions(positions)) {
            for (std::size_t i = 0; i < positions.size(); ++i) {
                units_.at(picker_.ids()[i]).transform.origin = positions[i];
            }
        }
    }

    void check_picks(Vec2 point, std::uint32_t mask) {
        const std::vector<UnitId> all = picker_.pick_all(point, mask);
        const std::vector<NearUnit> nearby = picker_.pick_near(point, any_.number(0, 20), mask);
        require(picker_.ids().size() == units_.size(), "the picker has the units that were added");
        require(picker_.pick(point, mask).value_or(-1) == (all.empty() ? -1 : all[0]), "pick is the first of pick_all");
        require(std::ranges::is_sorted(nearby, {}, &NearUnit::distance), "pick_near sorts by distance");
        const std::vector<UnitId> boxed = picker_.pick_rect({point - Vec2{1, 1}, point + Vec2{1, 1}}, mask);
        static_cast<void>(picker_.pick_polygon(any_ring(), mask));
        for (const auto& [id, unit] : units_) {
            const bool counts = (unit.layer & mask) != 0 && Point(point).length() < 1e15;
            const Verdict verdict = counts ? unit.holds(point) : Verdict::too_close_to_call;
            const bool picked = std::ranges::count(all, id) == 1;
            require(verdict == Verdict::too_close_to_call || picked == (verdict == Verdict::touching),
                    "picks are right");
            require(!picked || (unit.layer & mask) != 0, "picks pass the mask");
            require(verdict != Verdict::touching || Point(point).length() > 1e6 || std::ranges::count(boxed, id) == 1,
                    "a box finds what its centre is in");
        }
    }

    RandomValues any_;
    Picker picker_;
    std::map<OutlineId, Ring> rings_;
    std::map<UnitId, Unit> units_;
};

}  // namespace

void drive_picker(const Dice& dice) {
    PickerCalls(dice).run();
}

}  // namespace graze::test
