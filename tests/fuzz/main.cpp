// The libFuzzer target: the bytes choose calls and their arguments. A broken invariant throws, which is a finding.

#include <cstddef>
#include <cstdint>
#include <span>

#include "fuzz/picker_calls.hpp"
#include "support/random_calls.hpp"
#include "support/swarm_calls.hpp"

namespace graze::test {
namespace {

std::uint64_t drive_world(const Dice& dice, const Terrain& terrain, const Hardware& hardware, bool asks) {
    static const Catalog catalog(1, 60);
    RandomCalls calls(dice, terrain, catalog, hardware);
    for (int i = 0; i < 6; ++i) {
        calls.create();
    }
    while (calls.has_bytes()) {
        calls.call(asks);
    }
    calls.step();
    return calls.history();
}

std::uint64_t drive_swarms(const Dice& dice, const Hardware& hardware) {
    SwarmCalls calls(dice, hardware);
    while (calls.has_bytes()) {
        calls.call();
    }
    return calls.history();
}

void drive(std::uint8_t mode, const Dice& dice) {
    if (mode % 8 == 7) {
        drive_picker(dice);
        return;
    }
    if (mode % 8 == 6) {
        require(drive_swarms(dice, {.threads = 1}) == drive_swarms(dice, {Simd::scalar, 1}),
                "swarms give the same hashes with no SIMD");
        return;
    }
    const Terrain terrain{.reach = 50, .layers = 2, .odd_odds = mode % 2 == 0 ? 0 : 16U * (mode % 8)};
    require(drive_world(dice, terrain, {.threads = 1}, true) == drive_world(dice, terrain, {Simd::scalar, 1}, false),
            "a replay with no queries and no SIMD gives the same hashes and events");
}

}  // namespace
}  // namespace graze::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    if (size > 0) {
        graze::test::drive(bytes[0], graze::test::Dice(std::span(bytes + 1, size - 1)));
    }
    return 0;
}
