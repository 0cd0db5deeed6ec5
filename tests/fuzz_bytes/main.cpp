// The libFuzzer target for `World::from_bytes`. It starts from the files in tests/stored/.

#include "support/hostile_bytes.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    std::vector<std::uint8_t> sealed(bytes, bytes + size);
    graze::test::seal(sealed);
    graze::test::try_bytes(sealed);
    return 0;
}
