#pragma once

#include "server/store.hpp"

namespace graze::gd {

/// Has each node of the space that has moved send its transform now, and not at the end of the frame. The order does
/// not depend on that of the moves. It is for the main thread, without the lock.
void send_pending_transforms(const Space& space);

/// While it lives, the space's bodies take no moves or pushes, as their nodes only catch up with them.
class Muting {
public:
    explicit Muting(const Space& space);
    Muting(const Muting&) = delete;
    Muting& operator=(const Muting&) = delete;
    ~Muting();

private:
    const Space* before_;
};

}  // namespace graze::gd
