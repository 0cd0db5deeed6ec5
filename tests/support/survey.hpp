#pragma once

/// Holds a world's answers against the oracle's, for every shape in turn.

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "graze/world.hpp"
#include "support/catalog.hpp"
#include "support/digest.hpp"
#include "support/ledger.hpp"

namespace graze::test {

/// Areas sample kinematic bodies at their targets, while queries see them where they stand.
enum class Poses : std::uint8_t { present, targets };

/// False for maps so extreme that single precision promises nothing but finite results.
inline bool is_ordinary(const Map& map) {
    const double stretch = map.stretch();
    return stretch > 0.05 && stretch < 50 && std::abs(map.x.cross(map.y)) > 0.02 * stretch * stretch &&
           map.origin.length() < 1e9;
}

class Survey {
public:
    Survey(const World& world, const Catalog& catalog, std::span<const ObjectId> objects, Poses poses)
        : world_(world), catalog_(catalog), poses_(poses) {
        for (const ObjectId object : objects) {
            update(object);
        }
    }

    /// Reads one object again.
    void update(ObjectId object) {
        parts_.erase(parts_.lower_bound({object, 0}), parts_.upper_bound({object, max_objects}));
        const Transform pose = *(poses_ == Poses::targets ? world_.target_transform(object) : world_.transform(object));
        const Result<AreaSettings> area = world_.area_settings(object);
        const bool is_hidden = !area && world_.body_settings(object)->mode == BodyMode::fixed &&
                               !world_.settings().unmonitorable_areas_see_fixed;
        for (std::uint32_t i = 0; *world_.is_enabled(object) && i < *world_.shape_count(object); ++i) {
            const ShapeInstance instance = *world_.shape(object, i);
            if (instance.disabled || instance.shape == Shape{}) {
                continue;
            }
            Part& part = parts_[{object, i}];
            const Filter filter = instance.filter.value_or(*world_.filter(object));
            part = {{object, *world_.user_data(object), i}, filter, area.ok(), *area, is_hidden};
            const Region* region = catalog_.region_of(instance.shape);
            if (region != nullptr && is_ordinary(pose) && is_ordinary(instance.transform)) {
                part.region = placed(*region, Map(pose, instance.transform));
            }
        }
    }

    /// The survey must be of the world as it was just before the step.
    void check_overlaps(const Ledger& ledger, std::size_t stride = 1) const {
        for (const auto& [overlap, visitor_is_area] : ledger.overlaps()) {
            const Part& area = part_of({overlap.area, 0, overlap.area_shape});
            const Part& visitor = part_of({overlap.visitor, 0, overlap.visitor_shape});
            require(area.reports(visitor) && visitor.is_area == visitor_is_area, "overlaps pass the filters");
            require(area.settings.continuous || visitor.meets(area.region) != Verdict::apart, "overlaps touch");
        }
        for (const auto& [key, area] : parts_) {
            if (area.is_area && key.first.index % stride == 0) {
                check_nothing_is_missed(ledger, area);
            }
        }
    }

    void check_area_overlaps(ObjectId area, Digest& digest) const {
        std::vector<ObjectId> found;
        if (!world_.area_overlaps(area, found)) {
            return;
        }
        require(std::ranges::adjacent_find(found, std::greater_equal<>()) == found.end(),
                "objects are listed in order");
        std::set<ObjectId> possible;
        for (auto own = parts_.lower_bound({area, 0}); own != parts_.end() && own->first.first == area; ++own) {
            for (const auto& [key, other] : parts_) {
                const Verdict verdict = own->second.scans(other) ? other.meets(own->second.region) : Verdict::apart;
                require(verdict != Verdict::touching || std::ranges::binary_search(found, key.first),
                        "area_overlaps misses nothing");
                if (verdict != Verdict::apart) {
                    possible.insert(key.first);
                }
            }
        }
        require(std::ranges::includes(possible, found), "area_overlaps lists only what touches");
        digest.add(found);
    }

    void check_point(Vec2 point, const QueryFilter& filter, Digest& digest) const {
        std::vector<ShapeRef> found;
        require(world_.intersect_point(point, filter, found).ok(), "a point query succeeds");
        const Region dot = point_region(point);
        check_list(found, filter, [&](const Part& part) { return part.holds(dot); });
        digest.add(found);
    }

    void check_ray(const Ray& ray, const QueryFilter& filter, const RayHit& hit) const {
        const Region start = point_region(ray.from);
        const Region flown = segment_region(ray.from, hit.hit ? hit.position : ray.to);
        const bool from_inside = hit.hit && hit.normal == Vec2{};
        for (const auto& [key, part] : parts_) {
            if (!from_inside && part.passes(filter) && part.meets(flown) == Verdict::touching) {
                const Verdict holds = part.holds(start);
                require(ray.hit_from_inside ? holds == Verdict::too_close_to_call : holds != Verdict::apart,
                        "a ray stops at the first shape");
            }
        }
        if (!hit.hit) {
            return;
        }
        const Part& part = part_of(hit.shape);
        require(part.passes(filter), "what a ray hits passes the filter");
        if (from_inside) {
            require(ray.hit_from_inside && hit.position == ray.from && part.holds(start) != Verdict::apart,
                    "only a hit from inside has no normal");
        } else {
            check_surface_hit(ray, hit, part);
        }
    }

    /// The shape must be the catalog's.
    void check_shape_queries(const ShapeQuery& query, const QueryFilter& filter, Digest& digest) const {
        const Region region = region_along(query, 0, 1);
        std::vector<ShapeRef> found;
        require(world_.intersect_shape(query, filter, found).ok(), "a shape query succeeds");
        check_list(found, filter, [&](const Part& part) { return part.meets(region); });

        std::vector<PointPair> points;
        require(world_.collide_shape(query, filter, points).ok(), "collide_shape succeeds");
        const RestInfo rest = *world_.rest_info(query, filter);
        const Verdict verdict = meets_any(region, filter);
        require(verdict == Verdict::too_close_to_call || rest.hit == (verdict == Verdict::touching),
                "rest_info finds a contact if there is one");
        require(verdict == Verdict::too_close_to_call || points.empty() == (verdict == Verdict::apart),
                "collide_shape finds a contact if there is one");
        if (rest.hit) {
            check_rest(rest, region, filter);
        }
        const CastResult cast = *world_.cast_shape(query, filter);
        check_cast(query, filter, cast);
        digest.add(found, points, rest, cast);
    }

private:
    struct Part {
        ShapeRef ref;
        Filter filter;
        bool is_area = false;
        AreaSettings settings;
        bool hides_from_unmonitorable = false;
        /// Empty if the oracle cannot judge it.
        std::optional<Region> region;

        [[nodiscard]] bool scans(const Part& other) const {
            return (filter.mask & other.filter.layer) != 0 && ref.object != other.ref.object &&
                   (!other.is_area || other.settings.monitorable) &&
                   (settings.monitorable || !other.hides_from_unmonitorable);
        }
        [[nodiscard]] bool reports(const Part& other) const {
            return is_area && scans(other) && (other.is_area ? settings.monitors_areas : settings.monitors_bodies);
        }
        [[nodiscard]] bool passes(const QueryFilter& query) const {
            return (query.mask & filter.layer) != 0 && (is_area ? query.areas : query.bodies) &&
                   (!query.accept || query.accept(ref.object, ref.user_data));
        }
        [[nodiscard]] Verdict meets(const Region& other) const {
            return region ? judge(*region, other) : Verdict::too_close_to_call;
        }
        [[nodiscard]] Verdict meets(const std::optional<Region>& other) const {
            return other ? meets(*other) : Verdict::too_close_to_call;
        }
        [[nodiscard]] Verdict holds(const Region& dot) const {
            return region && !region->has_inside() ? Verdict::apart : meets(dot);
        }
    };

    [[nodiscard]] const Part& part_of(const ShapeRef& ref) const {
        const auto found = parts_.find({ref.object, ref.shape});
        require(found != parts_.end(), "results name enabled shapes of live objects");
        return found->second;
    }

    [[nodiscard]] Region region_along(const ShapeQuery& query, double from, double to) const {
        Map map(query.transform);
        map.origin = map.origin + Point(query.motion) * from;
        return placed(*catalog_.region_of(query.shape), map, Point(query.motion) * (to - from), query.margin);
    }

    [[nodiscard]] Verdict meets_any(const Region& region, const QueryFilter& filter) const {
        Verdict verdict = Verdict::apart;
        for (const auto& [key, part] : parts_) {
            if (verdict != Verdict::touching && part.passes(filter)) {
                verdict = std::max(verdict, part.meets(region));
            }
        }
        return verdict;
    }

    void check_nothing_is_missed(const Ledger& ledger, const Part& area) const {
        for (const auto& [key, visitor] : parts_) {
            if (area.reports(visitor) && visitor.meets(area.region) == Verdict::touching) {
                require(ledger.overlaps().contains({area.ref.object, key.first, area.ref.shape, key.second}),
                        "every overlap has entered");
            }
        }
    }

    template <class Judge>
    void check_list(std::span<const ShapeRef> found, const QueryFilter& filter, const Judge& verdict_on) const {
        for (const auto& [key, part] : parts_) {
            const bool listed = !found.empty() && found.front() == part.ref;
            const Verdict verdict = part.passes(filter) ? verdict_on(part) : Verdict::apart;
            require(listed || verdict != Verdict::touching, "a query misses nothing");
            require(!listed || verdict != Verdict::apart, "a query lists only what it touches");
            found = found.subspan(listed ? 1 : 0);
        }
        require(found.empty(), "a query lists live shapes, once each and in order");
    }

    static void check_surface_hit(const Ray& ray, const RayHit& hit, const Part& part) {
        if (!part.region) {
            return;
        }
        const Point normal = hit.normal;
        const Point flight = Point(ray.to) - ray.from;
        const double doubt = doubt_between(*part.region, segment_region(ray.from, ray.to));
        require(std::abs(normal.length() - 1) < 1e-3, "a ray's normal is a unit vector");
        require(normal.dot(flight) <= 1e-3 * flight.length(), "the normal faces the ray");
        require((Point(ray.from) + flight * hit.fraction - hit.position).length() <= doubt, "the fraction is right");
        require(std::abs(gap(*part.region, point_region(hit.position))) <= doubt, "a ray stops on the surface");
        require(part.holds(point_region(ray.from)) != Verdict::touching, "a ray skips the solid that it starts in");
        if (part.region->form != Form::concave) {
            const double clearance = gap(*part.region, point_region(Point(hit.position) + normal * 10));
            require(clearance >= 9.9 - doubt, "a ray's normal points straight out");
        }
    }

    void check_rest(const RestInfo& rest, const Region& region, const QueryFilter& filter) const {
        const Part& part = part_of(rest.shape);
        require(part.passes(filter) && part.meets(region) != Verdict::apart, "rest_info names what it touches");
        if (part.region) {
            require(std::abs(Point(rest.normal).length() - 1) < 1e-3, "rest_info's normal is a unit vector");
            require(gap(*part.region, point_region(rest.point)) <= 0.05 + doubt_between(*part.region, region),
                    "rest_info's point is on the other shape");
        }
    }

    void check_cast(const ShapeQuery& query, const QueryFilter& filter, CastResult cast) const {
        require(cast.safe >= 0 && cast.unsafe <= 1 && (cast.safe < cast.unsafe || cast.safe == 1), "safe < unsafe");
        const Region start = region_along(query, 0, 0);
        const Region clear = region_along(query, 0, cast.safe);
        const Region stopped = region_along(query, cast.safe, cast.unsafe);
        bool has_cause = cast.safe == 1;
        for (const auto& [key, part] : parts_) {
            const Verdict at_start = part.passes(filter) ? part.meets(start) : Verdict::touching;
            require(at_start != Verdict::apart || part.meets(clear) != Verdict::touching, "a cast is clear until safe");
            has_cause = has_cause || (at_start != Verdict::touching && part.meets(stopped) != Verdict::apart);
        }
        require(has_cause, "a cast stops only at a shape");
    }

    const World& world_;
    const Catalog& catalog_;
    Poses poses_;
    std::map<std::pair<ObjectId, std::uint32_t>, Part> parts_;
};

}  // namespace graze::test
