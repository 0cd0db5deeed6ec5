#include "server/registration.hpp"

#include "generated/server/engine.hpp"
#include "server/body_state.hpp"
#include "server/server.hpp"
#include "server/space_state.hpp"

namespace graze::gd {
namespace {

Variant create_server(void* /*context*/, std::span<const Variant* const> /*arguments*/) {
    return create<Server>()->object();
}

}  // namespace

void register_server() {
    Class<Server>(Exposure::internal).override_all();
    Class<BodyState>(Exposure::internal).override_all();
    Class<SpaceState>(Exposure::internal).override_all();
    engine::PhysicsServer2DManager::register_server(engine_name, Callable(create_server, nullptr));
}

}  // namespace graze::gd
