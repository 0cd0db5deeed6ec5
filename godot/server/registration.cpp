#include "server/registration.hpp"

namespace graze::gd {

void register_server(Level /*level*/) {}

}  // namespace graze::gd
