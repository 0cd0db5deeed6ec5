#include "picking/exact.hpp"

#include <vector>

namespace graze::picking {
namespace {

/// An exact sum of doubles whose bits do not overlap, smallest first. Products of four floats neither overflow nor
/// underflow a double, so nothing is ever lost.
class Expansion {
public:
    void add(double value) {
        auto kept = terms_.begin();
        for (const double term : terms_) {
            const double sum = value + term;
            if (const double lost = lost_in_sum(value, term, sum); lost != 0) {
                *kept++ = lost;
            }
            value = sum;
        }
        terms_.erase(kept, terms_.end());
        if (value != 0) {
            terms_.push_back(value);
        }
    }

    void add_product(const Expansion& a, const Expansion& b, double sign) {
        for (const double left : a.terms_) {
            for (const double right : b.terms_) {
                add_product(left * sign, right);
            }
        }
    }

    [[nodiscard]] int sign() const {
        if (terms_.empty()) {
            return 0;
        }
        return terms_.back() > 0 ? 1 : -1;
    }

private:
    /// Dekker's split: halves of 26 bits multiply exactly.
    static double upper_half(double value) {
        const double scaled = value * (0x1p27 + 1);
        return scaled - (scaled - value);
    }

    void add_product(double a, double b) {
        const double a_upper = upper_half(a);
        const double b_upper = upper_half(b);
        add((a - a_upper) * (b - b_upper));
        add((a - a_upper) * b_upper);
        add(a_upper * (b - b_upper));
        add(a_upper * b_upper);
    }

    std::vector<double> terms_;
};

Expansion length_along(float Vec2::*axis, Arrow arrow) {
    Expansion length;
    const auto add = [&](const Point& point, double sign) {
        length.add(sign * exact_product(point.map->x.*axis, point.local.x));
        length.add(sign * exact_product(point.map->y.*axis, point.local.y));
        length.add(sign * (point.map->origin.*axis));
    };
    add(arrow.to, 1);
    add(arrow.from, -1);
    return length;
}

Estimate coordinate(float Vec2::*axis, const Transform& map, Vec2 local) {
    return Estimate{exact_product(map.x.*axis, local.x)} + Estimate{exact_product(map.y.*axis, local.y)} +
           Estimate{map.origin.*axis};
}

}  // namespace

Point::Point(const Transform& to_world, Vec2 position)
    : local(position),
      map(&to_world),
      x(coordinate(&Vec2::x, to_world, position)),
      y(coordinate(&Vec2::y, to_world, position)) {}

int turn(Arrow a, Arrow b) {
    const Estimate area = (a.to.x - a.from.x) * (b.to.y - b.from.y) - (a.to.y - a.from.y) * (b.to.x - b.from.x);
    // The error is itself rounded, hence the factor.
    if (area.error == 0 || std::abs(area.value) > 2 * area.error) {
        return static_cast<int>(area.value > 0) - static_cast<int>(area.value < 0);
    }
    Expansion exact;
    exact.add_product(length_along(&Vec2::x, a), length_along(&Vec2::y, b), 1);
    exact.add_product(length_along(&Vec2::y, a), length_along(&Vec2::x, b), -1);
    return exact.sign();
}

}  // namespace graze::picking
