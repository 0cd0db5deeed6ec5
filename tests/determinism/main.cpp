// Checks that each scene gives its recorded hash at every SIMD width that this machine has, and on 1, 2 and 8 threads.
// After a change that is meant to alter results, record them again:
//
//     build/release/tests/graze_determinism --print > tests/determinism/recorded_hashes.hpp

#include <cinttypes>
#include <cstdio>
#include <string_view>
#include <vector>

#include "determinism/recorded_hashes.hpp"
#include "math/simd.hpp"
#include "stored/world_v1.hpp"
#include "support/museum.hpp"
#include "support/scenes.hpp"

namespace {

using graze::Hardware;
using graze::Simd;
using graze::test::scenes;

constexpr std::array simd_names{"widest", "scalar", "sse4", "avx2", "avx512", "neon", "wasm"};

std::vector<Hardware> hardware_choices() {
    std::vector<Hardware> choices;
    for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon, Simd::wasm}) {
        if (graze::choose_simd(simd) == simd) {
            choices.push_back({simd, 1});
        }
    }
    choices.push_back({Simd::automatic, 2});
    choices.push_back({Simd::automatic, 8});
    return choices;
}

/// Of the bytes that this platform writes, and of how it goes on from those that Linux on x86-64 wrote.
std::uint64_t hash_bytes() {
    graze::test::Digest digest;
    for (const std::uint8_t byte : graze::test::make_museum().to_bytes()) {
        digest.add(std::uint32_t{byte});
    }
    graze::World world;
    digest.add(world.from_bytes(world_v1).ok());
    for (int step = 0; step < 120; ++step) {
        world.step(graze::test::tick);
        digest.add_step(world);
    }
    return digest.value();
}

void print_hashes() {
    std::printf("#pragma once\n\n// Written by `graze_determinism --print`.\n\n#include <cstdint>\n\n");
    std::printf("inline constexpr std::uint64_t recorded_hashes[] = {\n");
    for (const graze::test::Scene& scene : scenes) {
        std::printf("    0x%016" PRIx64 ",  // %s\n", scene.hash({Simd::scalar, 1}), scene.name);
    }
    std::printf("};\ninline constexpr std::uint64_t recorded_bytes_hash = 0x%016" PRIx64 ";\n", hash_bytes());
}

bool hashes_hold() {
    static_assert(std::size(recorded_hashes) == scenes.size());
    bool all_hold = hash_bytes() == recorded_bytes_hash;
    std::printf("bytes  %016" PRIx64 "  %s\n", hash_bytes(), all_hold ? "as recorded" : "DIFFERS");
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        for (const Hardware& hardware : hardware_choices()) {
            const std::uint64_t hash = scenes[i].hash(hardware);
            const bool holds = hash == recorded_hashes[i];
            std::printf("%-10s  %-6s  threads: %d  %016" PRIx64 "  %s\n", scenes[i].name,
                        simd_names[static_cast<std::size_t>(hardware.simd)], hardware.threads, hash,
                        holds ? "as recorded" : "DIFFERS");
            all_hold = all_hold && holds;
        }
    }
    return all_hold;
}

}  // namespace

int main(int count, char** arguments) {
    if (count == 1) {
        return hashes_hold() ? 0 : 1;
    }
    if (count == 2 && std::string_view(arguments[1]) == "--print") {
        print_hashes();
        return 0;
    }
    std::fprintf(stderr, "usage: graze_determinism [--print]\n");
    return 2;
}
