#include "extras/preconditions.hpp"

namespace graze::gd {

bool is_selected(const char* call) {
    if (store == nullptr) {
        log_error(call, how_to_select_graze);
    }
    return store != nullptr;
}

bool may_flush(const Call& call) {
    return call.require(store->lock.on_owner_thread(),
                        "it syncs nodes and sends signals, so it needs the main thread") &&
           call.require(!store->flushing, "physics signals are being sent; use call_deferred");
}

}  // namespace graze::gd
