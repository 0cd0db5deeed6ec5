#include "geometry/probe.hpp"

namespace graze {
namespace {

/// A ray that ends on a surface hits it, whichever way the division rounds.
constexpr float last_fraction = 1.000001F;

std::optional<SurfaceHit> within_reach(float fraction, Vec2 normal) {
    return fraction >= 0 && fraction <= last_fraction ? std::optional(SurfaceHit{lesser(fraction, 1), normal})
                                                      : std::nullopt;
}

void keep_nearer(std::optional<SurfaceHit>& nearest, const std::optional<SurfaceHit>& hit) {
    if (hit && (!nearest || hit->fraction < nearest->fraction)) {
        nearest = hit;
    }
}

/// Works from the ray's closest approach: the textbook quadratic loses a small circle that is far away.
std::optional<SurfaceHit> enter_circle(Vec2 center, float radius, Vec2 from, Vec2 along) {
    const float span = length(along);
    const Vec2 direction = along / span;
    const float ahead = dot(center - from, direction);
    const float aside = cross(direction, from - center);
    const float square = radius * radius - aside * aside;
    if (!(square >= 0 && ahead > 0 && radius > 0)) {
        return std::nullopt;
    }
    const float half_chord = std::sqrt(square);
    const bool on_surface = half_chord > ahead && length_squared(from - center) >= radius * radius;
    const Vec2 normal = (perpendicular(direction) * aside - direction * half_chord) / radius;
    return within_reach(on_surface ? 0 : (ahead - half_chord) / span, normal);
}

/// A segment, or the straight part of a capsule.
std::optional<SurfaceHit> enter_side(const Piece& piece, Vec2 from, Vec2 along) {
    const Vec2 normal = dot(piece.normals[0], along) < 0 ? piece.normals[0] : piece.normals[1];
    const Vec2 first = piece.vertices[0] + normal * piece.radius - from;
    const Vec2 second = piece.vertices[1] + normal * piece.radius - from;
    // Segments that share an end give it the same side, so no ray slips between them.
    const float first_side = cross(along, first);
    const float second_side = cross(along, second);
    if (lesser(first_side, second_side) > 0 || greater(first_side, second_side) < 0 || dot(normal, along) >= 0) {
        return std::nullopt;
    }
    return within_reach(dot(normal, first) / dot(normal, along), normal);
}

std::optional<SurfaceHit> enter_polygon(const Piece& piece, Vec2 from, Vec2 along) {
    float entry = -infinity;
    float exit = infinity;
    std::uint32_t entered = 0;
    bool beside = false;
    for (std::uint32_t edge = 0; edge < piece.count; ++edge) {
        const float depth = dot(piece.normals[edge], piece.vertices[edge] - from);
        const float speed = dot(piece.normals[edge], along);
        const float fraction = depth / speed;
        const float inwards = speed < 0 ? fraction : -infinity;
        entered = inwards > entry ? edge : entered;
        entry = greater(inwards, entry);
        exit = lesser(speed > 0 ? fraction : infinity, exit);
        beside |= speed == 0 && depth < 0;
    }
    return beside || entry > exit ? std::nullopt : within_reach(entry, piece.normals[entered]);
}

bool polygon_contains(const Piece& piece, Vec2 point, bool half_open) {
    for (std::uint32_t edge = 0; edge < piece.count; ++edge) {
        const Vec2 normal = piece.normals[edge];
        const float height = dot(normal, point - piece.vertices[edge]);
        if (height > 0 || (height == 0 && half_open && (normal.x > 0 || (normal.x == 0 && normal.y > 0)))) {
            return false;
        }
    }
    return true;
}

std::optional<SurfaceHit> trace_segments(const Segments& segments, Vec2 from, Vec2 along) {
    const float padding = 4 * rounding_at(extent_of(from) + extent_of(along));
    std::optional<SurfaceHit> nearest;
    const auto crossed = [&](const Bounds& box) {
        const Vec2 to = from + along * (nearest ? nearest->fraction : 1);
        const Bounds padded = grown(box, padding);
        const Vec2 half = (padded.max - padded.min) * 0.5F;
        return overlap(padded, {lesser(from, to), greater(from, to)}) &&
               std::abs(cross(along, padded.min + half - from)) <=
                   std::abs(along.x) * half.y + std::abs(along.y) * half.x;
    };
    segments.search(crossed,
                    [&](std::uint32_t index) { keep_nearer(nearest, enter(*segments.piece(index), from, along)); });
    return nearest;
}

bool round_contains(const Piece& piece, Vec2 point) {
    const Vec2 core = closest_on_segment(piece.vertices[0], piece.vertices[piece.count - 1], point);
    return length_squared(point - core) < piece.radius * piece.radius;
}

/// The coordinates in which an oval piece of one or two vertices is a circle or a capsule of radius 1.
class Unstretched {
public:
    explicit Unstretched(const Piece& oval)
        : to_round_(inverse_of(oval.oval())),
          core_(to_round_ * oval.vertices[0], to_round_ * oval.vertices[oval.count - 1]) {}

    [[nodiscard]] bool contains(Vec2 point) const { return round_contains(piece(), to_round_ * point); }

    [[nodiscard]] std::optional<SurfaceHit> enter(Vec2 from, Vec2 along) const {
        std::optional<SurfaceHit> hit = graze::enter(piece(), to_round_ * from, to_round_ * along);
        if (hit) {
            hit->normal = normalized({dot(to_round_.x, hit->normal), dot(to_round_.y, hit->normal)});
        }
        return hit;
    }

private:
    static Transform inverse_of(const Oval& oval) {
        const float area = cross(oval.x, oval.y);
        return {Vec2{oval.y.y, -oval.x.y} / area, Vec2{-oval.y.x, oval.x.x} / area, {}};
    }

    [[nodiscard]] Piece piece() const { return {core_->vertices, core_->normals, core_->count, 1}; }

    Transform to_round_;
    HeldPiece core_;
};

}  // namespace

bool contains(const Geometry& geometry, Vec2 point) {
    const Piece& piece = geometry.piece;
    if (piece.kind != Kind::convex) {
        return piece.kind == Kind::boundary && dot(piece.normals[0], point - piece.vertices[0]) < 0;
    }
    if (piece.count > 2) {
        return polygon_contains(piece, point, geometry.half_open);
    }
    return piece.is_oval ? Unstretched(piece).contains(point) : round_contains(piece, point);
}

std::optional<SurfaceHit> enter(const Piece& piece, Vec2 from, Vec2 along) {
    if (piece.is_ray()) {
        return std::nullopt;
    }
    if (piece.count > 2 || piece.kind == Kind::boundary) {
        return enter_polygon(piece, from, along);
    }
    if (piece.is_oval) {
        return Unstretched(piece).enter(from, along);
    }
    if (piece.count == 1) {
        return enter_circle(piece.vertices[0], piece.radius, from, along);
    }
    std::optional<SurfaceHit> nearest = enter_side(piece, from, along);
    if (nearest || piece.radius == 0 || round_contains(piece, from)) {
        return nearest;
    }
    keep_nearer(nearest, enter_circle(piece.vertices[0], piece.radius, from, along));
    keep_nearer(nearest, enter_circle(piece.vertices[1], piece.radius, from, along));
    return nearest;
}

std::optional<SurfaceHit> trace(const Geometry& geometry, Vec2 from, Vec2 along) {
    if (geometry.segments) {
        return trace_segments(*geometry.segments, from, along);
    }
    if (length_squared(from - geometry.center) <= geometry.outer_radius * geometry.outer_radius &&
        contains(geometry, from)) {
        return SurfaceHit{};
    }
    return enter(geometry.piece, from, along);
}

}  // namespace graze
