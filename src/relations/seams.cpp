#include "relations/seams.hpp"

#include "collide/placed.hpp"
#include "state/rules.hpp"

namespace graze {
namespace {

/// A snag is a contact that a body has with a corner because it has sunk a little. Anything deeper is a real overlap.
constexpr float deepest_snag_in_pixels = 3;

/// In tolerances. A neighbour may come to a point at the corner, so a face is probed this far from its ends.
constexpr float probe_inset = 8;

/// The part of the level's piece that a contact is with.
struct Feature {
    std::uint32_t edge;    ///< The one whose normal is nearest to the contact's.
    std::uint32_t vertex;  ///< Its end that the contact is near.
    bool is_face;
};

std::optional<Feature> feature_near_corner(const Piece& level, const Manifold& manifold, float reach) {
    const std::uint32_t edge = opposing_edge(level, -manifold.normal);
    const bool is_face = dot(level.normals[edge], manifold.normal) > 0.99999F;
    const auto [lowest, highest] = std::minmax(manifold.points[0], manifold.points[manifold.count - 1],
                                               [](const auto& a, const auto& b) { return a.gap < b.gap; });
    for (const std::uint32_t vertex : {edge, level.next(edge)}) {
        const Vec2 corner = level.vertices[vertex];
        const Vec2 other = level.vertices[vertex == edge ? level.next(edge) : edge];
        const float from_corner = length_squared(lowest.on_a - corner);
        // A tilted body bears on one corner, however far over the face it hangs.
        const bool is_all_near = !is_face || length_squared(highest.on_a - corner) <= reach * reach;
        if (is_all_near && from_corner <= std::min(reach * reach, length_squared(lowest.on_a - other))) {
            return Feature{edge, vertex, is_face};
        }
    }
    return std::nullopt;
}

bool is_within(const Piece& piece, Vec2 point, float tolerance) {
    if (piece.count <= 2 && piece.kind == Kind::convex && !piece.is_oval) {
        const Vec2 nearest = closest_on_segment(piece.vertices[0], piece.vertices[piece.count - 1], point);
        return length(point - nearest) <= piece.radius + tolerance;
    }
    const Vec2 no_normal;
    return separation(piece, {&point, &no_normal, 1}, {}, Corners::exact, tolerance).distance <= tolerance;
}

Vec2 middle_of(const Piece& piece) {
    return (piece.vertices[0] + piece.vertices[piece.count / 2]) * 0.5F;
}

/// The shapes that abut a corner of the level. A contact with what they cover is a ghost collision.
class Neighbours {
public:
    Neighbours(const Core& core, const SeamQuery& query, const Manifold& manifold, const Feature& feature)
        : core_(core),
          state_(core.state),
          query_(query),
          manifold_(manifold),
          feature_(feature),
          body_(state_.owner(query.collider).body),
          frame_(state_.centers[body_]),
          corner_(query.level.vertices[feature.vertex]),
          tolerance_(state_.tolerances().seam() +
                     rounding_at(extent_of(frame_.position) + extent_of(state_.offset_of(query.collider) * corner_))) {
        // Bounds are where a kinematic body is going, and the contact is where it stands.
        const Vec2 place = state_.owner(query_.collider).pose() * (state_.offset_of(query_.collider) * corner_);
        const auto wanted = [&](const Traits& traits) {
            return traits.category != Category::area && (traits.is & query_.mover.mask) != 0 &&
                   (traits.category == Category::fixed) == state_.bodies[body_].is_fixed();
        };
        core_.collect(wanted, grown({place, place}, tolerance_), nearby_);
    }

    [[nodiscard]] bool cover_contact() {
        if (feature_.is_face) {
            return cover_face(feature_.edge, manifold_.points[0].on_a, manifold_.points[manifold_.count - 1].on_a);
        }
        return std::ranges::any_of(nearby_, [&](ColliderIndex other) {
            return is_same_surface(other) && any_piece(other, [&](const Piece& it) { return covers_corner(it); });
        });
    }

    /// Whether this one of the corner's two faces is buried.
    [[nodiscard]] bool hide(std::uint32_t edge) const {
        return (feature_.is_face && edge == feature_.edge) || cover_face(edge, corner_, corner_);
    }

private:
    [[nodiscard]] bool is_same_surface(ColliderIndex other) const {
        const Object& owner = state_.owner(other);
        const Body& body = state_.bodies[owner.body];
        const bool moves_alike =
            body.is_fixed() || (body.is_kinematic() && state_.velocities[owner.body] == state_.velocities[body_]);
        return moves_alike && !state_.geometry(other).piece.is_ray() && is_stopped_by(state_, query_.mover, other);
    }

    /// The segments of an outline have no inside that could bury a face.
    [[nodiscard]] bool cover_face(std::uint32_t edge, Vec2 first, Vec2 last) const {
        return std::ranges::any_of(nearby_, [&](ColliderIndex other) {
            return !state_.geometry(other).segments && is_same_surface(other) &&
                   any_piece(other, [&](const Piece& it) { return covers_face(it, edge, first, last); });
        });
    }

    template <class Covers>
    [[nodiscard]] bool any_piece(ColliderIndex other, const Covers& covers) const {
        const Geometry& geometry = state_.geometry(other);
        const Pose pose =
            state_.between(query_.collider, other, relative(frame_, state_.centers[state_.owner(other).body]));
        const Vec2 local = to_local(pose, corner_);
        bool buried = false;
        geometry.for_each_piece(grown({local, local}, tolerance_), [&](const Piece& piece, std::uint32_t index) {
            if (!buried && (other != query_.collider || index != query_.piece_index)) {
                const PlacedPiece neighbour(piece, pose);
                buried = covers(*neighbour) &&
                         (!state_.colliders[other].one_way ||
                          carries(*neighbour, rotated(pose.rotation, state_.collider_details[other].down)));
            }
        });
        return buried;
    }

    [[nodiscard]] bool covers_corner(const Piece& neighbour) const {
        const Vec2 normal = manifold_.normal;
        const bool goes_further =
            neighbour.kind == Kind::boundary
                ? dot(neighbour.normals[0], normal) < 0.99999F
                : reach_along(neighbour, normal) + neighbour.skin_along(normal) > dot(normal, corner_) + tolerance_;
        return goes_further && is_within(neighbour, corner_, tolerance_);
    }

    [[nodiscard]] bool covers_face(const Piece& neighbour, std::uint32_t edge, Vec2 first, Vec2 last) const {
        const Piece& level = query_.level;
        const Vec2 start = level.vertices[edge];
        const Vec2 end = level.vertices[level.next(edge)];
        const Vec2 inset = (end - start) * std::min(probe_inset * tolerance_ / length(end - start), 0.5F);
        const auto is_covered = [&](Vec2 point) {
            const Vec2 on_face = closest_on_segment(start + inset, end - inset, point);
            return is_within(neighbour, on_face + level.normals[edge] * (2 * tolerance_), tolerance_);
        };
        // A wall's face is also touched where it meets the floor, but it is open further up, beside the body.
        return is_covered(first) && (last == first || is_covered(last)) &&
               is_covered(middle_of(query_.moving) + query_.offset);
    }

    /// A one-way neighbour is solid only to a body that is on top of it.
    [[nodiscard]] bool carries(const Piece& neighbour, Vec2 down) const {
        const float deepest = deepest_snag_in_pixels * state_.tolerances().pixel;
        const std::uint32_t top = opposing_edge(neighbour, down);
        const Vec2 up = neighbour.normals[top];
        const float height = dot(up, query_.offset - neighbour.vertices[top]) - reach_along(query_.moving, -up);
        return height - query_.moving.skin_along(up) - neighbour.skin_along(up) > -deepest;
    }

    const Core& core_;
    const State& state_;
    const SeamQuery& query_;
    const Manifold& manifold_;
    Feature feature_;
    BodyIndex body_;
    Pose frame_;
    Vec2 corner_;
    float tolerance_;
    Found nearby_;
};

float gap_to_face(const SeamQuery& query, std::uint32_t edge, Vec2 offset) {
    const Vec2 normal = query.level.normals[edge];
    return dot(normal, offset - query.level.vertices[edge]) - reach_along(query.moving, -normal) -
           query.moving.skin_along(normal);
}

Manifold open_face_contact(const SeamQuery& query, const Feature& feature, const Neighbours& neighbours,
                           float deepest) {
    FaceGap open{-infinity, no_index};
    for (const std::uint32_t edge : {query.level.previous(feature.vertex), feature.vertex}) {
        const float gap = gap_to_face(query, edge, query.offset);
        if (gap > open.gap && gap > -deepest && !neighbours.hide(edge)) {
            open = {gap, edge};
        }
    }
    if (open.edge == no_index) {
        return {};
    }
    return collide_with_face(query.level, open.edge, query.moving, query.offset, query.margin);
}

/// As `open_face_contact`, by how deep the body is within each face's own span.
Manifold way_out_of_seam(const SeamQuery& query, const Feature& feature, const Neighbours& neighbours) {
    Manifold shallowest{.distance = -query.deepest_wedge};
    for (const std::uint32_t edge : {query.level.previous(feature.vertex), feature.vertex}) {
        const Manifold way = collide_with_face(query.level, edge, query.moving, query.offset, query.margin);
        if (way.count > 0 && way.distance > shallowest.distance && !neighbours.hide(edge)) {
            shallowest = way;
        }
    }
    return shallowest;
}

}  // namespace

bool smooth_seam(const Core& core, const SeamQuery& query, Manifold& manifold) {
    const Piece& level = query.level;
    if (manifold.count == 0 || level.kind != Kind::convex || level.count < 2 || level.is_round() ||
        query.moving.kind != Kind::convex) {
        return false;
    }
    const float deepest = deepest_snag_in_pixels * core.state.tolerances().pixel;
    const bool may_be_wedged = query.deepest_wedge > 0 && manifold.distance < -1.5F * core.state.tolerances().slop();
    const std::optional<Feature> snag = feature_near_corner(level, manifold, deepest);
    const std::optional<Feature> feature =
        snag || !may_be_wedged ? snag : feature_near_corner(level, manifold, query.deepest_wedge);
    if (!feature) {
        return false;
    }
    Neighbours neighbours(core, query, manifold, *feature);
    if (!neighbours.cover_contact()) {
        return false;
    }
    Manifold open = snag ? open_face_contact(query, *feature, neighbours, deepest) : Manifold{};
    if (open.count == 0 && may_be_wedged) {
        open = way_out_of_seam(query, *feature, neighbours);
    }
    if (open.count == 0 && !snag) {
        return false;
    }
    manifold = open;
    return true;
}

}  // namespace graze
