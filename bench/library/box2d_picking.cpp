/// Box2D's dynamic tree on its own. Roomy boxes spare it most moves, and it follows the rest as Box2D's step does,
/// by enlarging and a partial rebuild, which is quicker than reinserting them.

#include <box2d/box2d.h>

#include <memory>

#include "army.hpp"
#include "share.hpp"

namespace graze::bench {
namespace {

class UnitTree {
public:
    UnitTree(const Army& army, int threads)
        : tree_(b2DynamicTree_Create(static_cast<int>(army.positions.size()))), threads_({.threads = threads}) {
        for (int unit = 0; unit < static_cast<int>(army.positions.size()); ++unit) {
            rooms_.push_back(grown(army.bounds_of(unit), margin));
            proxies_.push_back(b2DynamicTree_CreateProxy(&tree_, aabb_of(rooms_.back()), 1, unit));
        }
        b2DynamicTree_Rebuild(&tree_, true);
    }
    UnitTree(const UnitTree&) = delete;
    UnitTree& operator=(const UnitTree&) = delete;
    ~UnitTree() { b2DynamicTree_Destroy(&tree_); }

    void pick_all(const Army& army, std::vector<int>& fronts) {
        follow(army);
        share(threads_, fronts.size(), [&](std::uint32_t i, int /*worker*/) {
            Search search{army, army.clicks[i], fronts[i]};
            b2DynamicTree_QueryAll(&tree_, aabb_of({search.click, search.click}), Search::visit, &search);
        });
    }

private:
    static constexpr float margin = 16;

    struct Search {
        const Army& army;
        Vec2 click;
        int& front;

        static bool visit(int /*proxy*/, std::uint64_t user_data, void* context) {
            const Search& it = *static_cast<Search*>(context);
            if (const auto unit = static_cast<int>(user_data); overlap(it.army.bounds_of(unit), {it.click, it.click})) {
                it.army.consider(unit, it.click, it.front);
            }
            return true;
        }
    };

    static b2AABB aabb_of(const Bounds& box) { return {{box.min.x, box.min.y}, {box.max.x, box.max.y}}; }

    void follow(const Army& army) {
        for (int unit = 0; unit < static_cast<int>(rooms_.size()); ++unit) {
            if (const Bounds bounds = army.bounds_of(unit); !encloses(rooms_[unit], bounds)) {
                rooms_[unit] = grown(bounds, margin);
                b2DynamicTree_EnlargeProxy(&tree_, proxies_[unit], aabb_of(rooms_[unit]));
            }
        }
        b2DynamicTree_Rebuild(&tree_, false);
    }

    b2DynamicTree tree_;
    std::vector<Bounds> rooms_;
    std::vector<int> proxies_;
    Threads threads_;
};

}  // namespace

PickAll box2d_tree_of_units(const Army& army, int threads) {
    return std::bind_front(&UnitTree::pick_all, std::make_shared<UnitTree>(army, threads));
}

}  // namespace graze::bench
