#include "server/trails.hpp"

#include "generated/server/engine.hpp"

namespace graze::gd {
namespace {

/// The body whose test this thread made last, if that may give it a platform.
thread_local Rid last_tester;

}  // namespace

void note_test(Object server, const ObjectRecord& body, const Test& test) {
    constexpr std::ptrdiff_t most_tests = 64;
    std::unique_ptr<Trail>& trail = store->details(body).trail;
    if (!trail) {
        trail = std::make_unique<Trail>();
    }
    if (std::ssize(trail->tests) >= most_tests) {
        trail->tests.erase(trail->tests.begin(), trail->tests.begin() + most_tests / 2);
    }
    trail->tests.push_back(test);
    // A body that is carried by its platform leaves that out of the test, and then forgets what it hit on the way.
    const bool is_carried =
        test.hit && trail->platform &&
        engine::PhysicsServer2DExtension::body_test_motion_is_excluding_body(server, trail->platform);
    last_tester = test.hit && !is_carried ? store->objects.rid_of(body) : Rid{};
}

void note_layer_request(Rid body, std::uint32_t layer) {
    const ObjectRecord* const tester = store->objects.find(std::exchange(last_tester, {}));
    Trail* const trail = tester != nullptr ? store->details(*tester).trail.get() : nullptr;
    if (trail != nullptr && !trail->tests.empty() && trail->tests.back().result.collider == body) {
        trail->tests.back().platform_layer = layer;
        trail->platform = body;
    }
}

}  // namespace graze::gd
