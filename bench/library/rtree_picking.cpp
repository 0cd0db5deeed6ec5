/// Boost.Geometry's R-tree, packed anew each frame: far quicker than removing and inserting what moved.

#include <boost/geometry/algorithms/intersects.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>
#include <memory>

#include "army.hpp"
#include "share.hpp"

namespace graze::bench {
namespace {

namespace geometry = boost::geometry;
using TreePoint = geometry::model::point<float, 2, geometry::cs::cartesian>;
using TreeBox = geometry::model::box<TreePoint>;

TreeBox box_of(const Bounds& bounds) {
    return {{bounds.min.x, bounds.min.y}, {bounds.max.x, bounds.max.y}};
}

/// Boxes numbered from zero.
class PackedTree {
public:
    template <class BoundsOf>
    PackedTree(std::size_t count, const BoundsOf& bounds_of) {
        std::vector<Item> items(count);
        for (int i = 0; i < static_cast<int>(count); ++i) {
            items[i] = {box_of(bounds_of(i)), i};
        }
        tree_ = Tree(items);
    }

    template <class Found>
    void visit(const Bounds& box, const Found& found) const {
        tree_.query(geometry::index::intersects(box_of(box)),
                    boost::make_function_output_iterator([&](const Item& item) { found(item.second); }));
    }

private:
    using Item = std::pair<TreeBox, int>;
    using Tree = geometry::index::rtree<Item, geometry::index::linear<16>>;

    Tree tree_;
};

}  // namespace

PickAll rtree_of_units(int threads) {
    return
        [pool = std::make_shared<Threads>(Hardware{.threads = threads})](const Army& army, std::vector<int>& fronts) {
            const PackedTree tree(army.positions.size(), [&](int unit) { return army.bounds_of(unit); });
            share(*pool, fronts.size(), [&](std::uint32_t i, int /*worker*/) {
                const Vec2 click = army.clicks[i];
                tree.visit({click, click}, [&](int unit) { army.consider(unit, click, fronts[i]); });
            });
        };
}

PickAll rtree_of_clicks(int threads) {
    return [threads, pool = std::make_shared<Threads>(Hardware{.threads = threads})](const Army& army,
                                                                                     std::vector<int>& fronts) {
        const PackedTree tree(fronts.size(), [&](int i) { return Bounds{army.clicks[i], army.clicks[i]}; });
        std::vector<std::vector<int>> by_worker(threads, fronts);
        share(*pool, army.positions.size(), [&](int unit, int worker) {
            tree.visit(army.bounds_of(unit), [&](int i) { army.consider(unit, army.clicks[i], by_worker[worker][i]); });
        });
        for (const std::vector<int>& found : by_worker) {
            for (std::size_t i = 0; i < fronts.size(); ++i) {
                fronts[i] = found[i] >= 0 && army.is_in_front(found[i], fronts[i]) ? found[i] : fronts[i];
            }
        }
    };
}

}  // namespace graze::bench
