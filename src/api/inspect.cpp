#include "api/inspect.hpp"

#include "api/engine.hpp"
#include "rollback/hash.hpp"
#include "state/validate.hpp"

namespace graze {

std::uint64_t fingerprint(const World& world) {
    return fingerprint(detail::Engine::of(world).state);
}

const char* validate(const World& world) {
    return validate(detail::Engine::of(world));
}

}  // namespace graze
