#include "geometry/geometry.hpp"

#include <algorithm>
#include <array>

namespace graze {
namespace {

void set_piece(Geometry& geometry, Points& points, Kind kind, float radius) {
    const std::uint32_t count = points.size();
    append_normals(points);
    geometry.storage.assign(points);
    geometry.piece = {geometry.storage.begin(), geometry.storage.begin() + count, count, radius, kind};
}

float width_of(const Piece& piece) {
    float width = piece.count > 2 ? infinity : 0;
    for (std::uint32_t edge = 0; piece.count > 2 && edge < piece.count; ++edge) {
        width =
            lesser(dot(piece.normals[edge], piece.vertices[edge]) + reach_along(piece, -piece.normals[edge]), width);
    }
    return greater(width, 0);
}

/// The circles let most overlap tests end early, so they must err on the safe side of rounding.
void measure(Geometry& geometry) {
    const Piece& piece = geometry.piece;
    geometry.bounds = bounds_at(piece, {});
    geometry.center = piece.count == 1 ? piece.vertices[0] : (geometry.bounds.min + geometry.bounds.max) * 0.5F;
    geometry.is_box =
        piece.count == 4 && piece.radius == 0 &&
        std::all_of(piece.normals, piece.normals + 4, [](Vec2 normal) { return normal.x * normal.y == 0; });
    float inner = piece.count > 2 ? infinity : 0;
    float outer = 0;
    for (std::uint32_t index = 0; index < piece.count; ++index) {
        inner = lesser(inner, dot(piece.normals[index], piece.vertices[index] - geometry.center));
        outer = greater(outer, length(piece.vertices[index] - geometry.center));
    }
    const float thinnest_skin = piece.radius + (piece.is_oval ? piece.oval().minor_radius() : 0);
    const float thickest_skin = piece.radius + (piece.is_oval ? piece.oval().major_radius() : 0);
    const float doubt = piece.count == 1 && !piece.is_oval ? 0 : 0.002F;
    geometry.inner_radius = piece.is_ray() ? 0 : (greater(inner, 0) + thinnest_skin) * (1 - doubt);
    geometry.half_width = width_of(piece) / 2 + thinnest_skin;
    geometry.outer_radius = (outer + thickest_skin) * (1 + doubt);
}

bool keeps_circles_round(const Transform& map) {
    const Vec2 square_y = determinant(map) < 0 ? -perpendicular(map.x) : perpendicular(map.x);
    return length_squared(map.y - square_y) <= 1e-10F * length_squared(map.x);
}

/// The hull of `points`, grown by `oval` and by `radius`.
std::shared_ptr<Geometry> make_oval(Points& points, const Oval& oval, float radius) {
    auto geometry = std::make_shared<Geometry>();
    reduce_to_hull(points);
    const std::uint32_t count = points.size();
    append_normals(points);
    points.push_back(oval.x);
    points.push_back(oval.y);
    geometry->storage.assign(points);
    geometry->piece = {geometry->storage.begin(), geometry->storage.begin() + count, count, radius, Kind::convex, true};
    measure(*geometry);
    return geometry;
}

/// An oval that is thinner than rounding has no inverse map, and counts as the segment between its tips.
std::shared_ptr<Geometry> bake_oval(Points& points, const Oval& oval) {
    const float square = length_squared(oval.x) + length_squared(oval.y);
    if (std::abs(cross(oval.x, oval.y)) > 1e-6F * square + 1e-24F) {
        return make_oval(points, oval, 0);
    }
    const Vec2 tip = oval.furthest(normalized(extent_of(oval.x) > extent_of(oval.y) ? oval.x : oval.y));
    for (std::uint32_t index = points.size(); index-- > 0;) {
        points.push_back(points[index] + tip);
        points[index] -= tip;
    }
    return make_convex(points, 0);
}

std::shared_ptr<Geometry> bake_convex(const Geometry& source, const Transform& map) {
    const Piece& piece = source.piece;
    Points points;
    for (const Vec2 vertex : std::span(piece.vertices, piece.count)) {
        points.push_back(map * vertex);
    }
    if (piece.radius > 0 && !keeps_circles_round(map)) {
        return bake_oval(points, {map.x * piece.radius, map.y * piece.radius});
    }
    std::shared_ptr<Geometry> baked = make_convex(points, piece.radius * length(map.x));
    baked->half_open = source.half_open;
    return baked;
}

std::shared_ptr<Geometry> make_concave(Segments segments) {
    auto geometry = std::make_shared<Geometry>();
    geometry->piece.kind = Kind::concave;
    geometry->bounds = segments.bounds();
    geometry->segments = std::make_unique<Segments>(std::move(segments));
    geometry->center = (geometry->bounds.min + geometry->bounds.max) * 0.5F;
    geometry->outer_radius = length(geometry->bounds.max - geometry->center) * 1.002F + 1e-6F;
    return geometry;
}

std::shared_ptr<Geometry> bake_boundary(const Piece& piece, const Transform& map) {
    const Vec2 normal = edge_normal({}, apply_basis(map, perpendicular(piece.normals[0])));
    return normal == Vec2{} ? nullptr : make_boundary(map * piece.vertices[0], determinant(map) < 0 ? -normal : normal);
}

/// Scaling can take a shape to sizes whose squares overflow.
bool stays_finite(const Geometry& source, const Transform& map) {
    const bool is_boundary = source.kind() == Kind::boundary;
    const float extent = is_boundary ? extent_of(source.center) : extent_of(source.center) + source.outer_radius;
    const float stretch = extent_of(map.x) + extent_of(map.y);
    return stretch <= 8 * max_magnitude && extent * stretch <= 8 * max_magnitude;
}

}  // namespace

Shape Geometry::to_shape(std::shared_ptr<const Geometry> geometry) {
    Shape shape;
    shape.geometry_ = std::move(geometry);
    return shape;
}

std::shared_ptr<Geometry> make_convex(std::span<const Vec2> points, float radius) {
    auto geometry = std::make_shared<Geometry>();
    Points hull;
    hull.assign(points);
    reduce_to_hull(hull);
    set_piece(*geometry, hull, Kind::convex, radius);
    measure(*geometry);
    return geometry;
}

std::shared_ptr<Geometry> make_concave(std::span<const Vec2> segment_ends) {
    return make_concave(Segments(segment_ends));
}

std::shared_ptr<Geometry> make_boundary(Vec2 point, Vec2 unit_normal) {
    auto geometry = std::make_shared<Geometry>();
    geometry->storage.push_back(point);
    geometry->storage.push_back(unit_normal);
    geometry->piece = {geometry->storage.begin(), geometry->storage.begin() + 1, 1, 0, Kind::boundary};
    geometry->bounds = bounds_at(geometry->piece, {});
    geometry->center = point;
    geometry->outer_radius = endless;
    geometry->half_width = endless;
    return geometry;
}

std::shared_ptr<Geometry> make_ray(Vec2 from, Vec2 to, Kind kind) {
    auto geometry = std::make_shared<Geometry>();
    Points ends;
    ends.assign(std::array{from, to});
    set_piece(*geometry, ends, kind, 0);
    measure(*geometry);
    return geometry;
}

void add_geometry(Hasher& hasher, const Geometry& geometry) {
    hasher.add(static_cast<std::uint32_t>(geometry.kind()), geometry.half_open);
    for (std::uint32_t index = 0; index < (geometry.segments ? geometry.segments->size() : 1); ++index) {
        const HeldPiece piece = geometry.piece_at(index);
        hasher.add(piece->count, piece->radius, piece->oval().x, piece->oval().y);
        for (std::uint32_t vertex = 0; vertex < piece->count; ++vertex) {
            hasher.add(piece->vertices[vertex], piece->normals[vertex]);
        }
    }
}

ShapeDescription describe(const Geometry& source) {
    const Piece& piece = source.piece;
    if (source.segments) {
        ShapeDescription outline{ShapeKind::concave};
        for (std::uint32_t index = 0; index < source.segments->size(); ++index) {
            const HeldPiece segment = source.segments->piece(index);
            outline.points.insert(outline.points.end(), segment->vertices, segment->vertices + 2);
        }
        return outline;
    }
    if (piece.kind == Kind::boundary) {
        return {ShapeKind::world_boundary, {piece.vertices[0], piece.normals[0]}};
    }
    const ShapeKind round = piece.count == 1 ? ShapeKind::circle : ShapeKind::capsule;
    const ShapeKind sharp = source.half_open   ? ShapeKind::rectangle
                            : piece.count == 2 ? ShapeKind::segment
                                               : ShapeKind::convex;
    return {piece.is_ray()     ? ShapeKind::separation_ray
            : piece.radius > 0 ? round
                               : sharp,
            {piece.vertices, piece.vertices + piece.count},
            piece.radius,
            piece.kind == Kind::sliding_ray};
}

bool are_alike(const Shape& first, const Shape& second) {
    const Geometry* a = Geometry::of(first).get();
    const Geometry* b = Geometry::of(second).get();
    if (a == nullptr || b == nullptr) {
        return a == b;
    }
    const auto piece_count = [](const Geometry* it) { return it->segments ? it->segments->size() : 1U; };
    bool alike = a->kind() == b->kind() && a->half_open == b->half_open && piece_count(a) == piece_count(b);
    for (std::uint32_t index = 0; alike && index < piece_count(a); ++index) {
        const HeldPiece own = a->piece_at(index);
        const HeldPiece other = b->piece_at(index);
        alike = own->count == other->count && own->radius == other->radius &&
                std::equal(own->vertices, own->vertices + own->count, other->vertices) &&
                std::equal(own->normals, own->normals + own->count, other->normals);
    }
    return alike;
}

std::shared_ptr<const Geometry> bake(const std::shared_ptr<const Geometry>& source, const Transform& stretch) {
    if (source == nullptr || stretch == Transform{}) {
        return source;
    }
    if (!stays_finite(*source, stretch)) {
        return nullptr;
    }
    const Piece& piece = source->piece;
    if (piece.is_ray()) {
        return make_ray(stretch * piece.vertices[0], stretch * piece.vertices[1], piece.kind);
    }
    if (piece.kind == Kind::boundary) {
        return bake_boundary(piece, stretch);
    }
    return source->segments ? make_concave(Segments(*source->segments, stretch)) : bake_convex(*source, stretch);
}

/// Sides that vanish are found as in Brown's duality (1978): the others are the hull of `normal / distance`.
std::shared_ptr<const Geometry> shrunk(const Piece& convex, float depth) {
    const std::span<const Vec2> vertices(convex.vertices, convex.count);
    if (convex.is_oval) {
        Points points;
        points.assign(vertices);
        return make_oval(points, convex.oval(), -lesser(depth, 0.99F * convex.oval().minor_radius()));
    }
    Vec2 middle;
    for (const Vec2 vertex : vertices) {
        middle += vertex / static_cast<float>(convex.count);
    }
    const auto distance_to = [&](std::uint32_t edge) { return dot(convex.normals[edge], vertices[edge] - middle); };
    float nearest = infinity;
    for (std::uint32_t edge = 0; edge < convex.count; ++edge) {
        nearest = lesser(distance_to(edge), nearest);
    }
    if (convex.count <= 2 || nearest < 1e-6F) {
        return make_convex(vertices, greater(convex.radius - depth, 0));
    }
    Points duals;
    for (std::uint32_t edge = 0; edge < convex.count; ++edge) {
        duals.push_back(convex.normals[edge] / (distance_to(edge) - lesser(depth, 0.99F * nearest)));
    }
    reduce_to_hull(duals);
    Points corners;
    for (std::uint32_t index = 0; index < duals.size(); ++index) {
        const Vec2 next = duals[(index + 1) % duals.size()];
        const Vec2 corner = middle + perpendicular(duals[index] - next) / cross(duals[index], next);
        corners.push_back(is_finite(corner) ? corner : middle);
    }
    return make_convex(corners, 0);
}

}  // namespace graze
