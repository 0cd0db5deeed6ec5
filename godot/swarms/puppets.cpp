#include "swarms/puppets.hpp"

#include "server/store.hpp"

namespace graze::gd {

/// No signal tells that a node outside the tree is freed, but an instance binding hears of it.
void Puppets::add(MemberId id, Object node) {
    static constexpr GDExtensionInstanceBindingCallbacks callbacks{[](void* /*self*/, void* it) { return it; },
                                                                   on_freed, nullptr};
    nodes_.emplace(id, node);
    ids_.emplace(node.pointer(), id);
    api.object_get_instance_binding(node.pointer(), this, &callbacks);
}

void Puppets::remove(MemberId id) {
    if (const auto entry = nodes_.extract(id)) {
        ids_.erase(entry.mapped().pointer());
        api.object_free_instance_binding(entry.mapped().pointer(), this);
    }
}

void Puppets::clear() {
    while (!nodes_.empty()) {
        remove(nodes_.begin()->first);
    }
}

void Puppets::on_freed(void* self, void* node, void* /*binding*/) {
    std::optional<BiasedLock::Guard> guard;
    if (store != nullptr) {
        guard.emplace(store->lock, Intent::write);
    }
    Puppets& puppets = *static_cast<Puppets*>(self);
    if (const auto entry = puppets.ids_.extract(node)) {
        puppets.nodes_.erase(entry.mapped());
        puppets.freed_(entry.mapped());
    }
}

Object Puppets::node_of(MemberId id) const {
    const auto found = nodes_.find(id);
    return found != nodes_.end() ? found->second : Object();
}

MemberId Puppets::id_of(Object node) const {
    const auto found = ids_.find(node.pointer());
    return found != ids_.end() ? found->second : no_member;
}

}  // namespace graze::gd
