#include "extras/reasons.hpp"

#include <algorithm>

#include "extras/explain.hpp"
#include "extras/preconditions.hpp"

namespace graze::gd {
namespace {

/// In the order of `Obstacle`.
constexpr std::array reason_names{"different_spaces",  "a_has_no_shapes",  "b_has_no_shapes",       "a_mask_misses_b",
                                  "b_mask_misses_a",   "a_not_monitoring", "b_not_monitoring",      "a_not_monitorable",
                                  "b_not_monitorable", "exception",        "body_cannot_scan_area", "both_static"};
static_assert(reason_names.size() == static_cast<std::size_t>(Obstacle::both_static) + 1);

}  // namespace

Dictionary explain(Rid a, Rid b) {
    Dictionary result;
    if (!is_selected()) {
        return result;
    }
    const Call call(Intent::read);
    const ObjectRecord* const first = call.object(a, Kind::none);
    const ObjectRecord* const second = first != nullptr ? call.object(b, Kind::none) : nullptr;
    const std::optional<Explanation> explanation =
        second != nullptr ? explain_pair(call, *first, *second) : std::nullopt;
    if (!explanation) {
        return result;
    }
    const PackedStringArray reasons(explanation->obstacles, [](Obstacle obstacle) {
        return String(reason_names[static_cast<std::size_t>(obstacle)]);
    });
    result.set("overlapping", explanation->overlapping);
    result.set("a_scans_b", explanation->a_scans_b);
    result.set("b_scans_a", explanation->b_scans_a);
    result.set("reasons", reasons);
    result.set("text", explanation->text);
    return result;
}

}  // namespace graze::gd
