#pragma once

#include <functional>
#include <map>
#include <unordered_map>

#include "binding/object.hpp"
#include "graze/swarms.hpp"

namespace graze::gd {

/// The nodes that a crowd's members move. The server's lock guards it.
class Puppets {
public:
    /// `freed(id)` is called, under the lock, when a member's node is freed.
    explicit Puppets(std::function<void(MemberId)> freed) : freed_(std::move(freed)) {}
    Puppets(const Puppets&) = delete;
    Puppets& operator=(const Puppets&) = delete;
    ~Puppets() { clear(); }

    void add(MemberId id, Object node);
    void remove(MemberId id);
    void clear();

    /// Null for none.
    [[nodiscard]] Object node_of(MemberId id) const;
    [[nodiscard]] MemberId id_of(Object node) const;
    /// By rising id.
    [[nodiscard]] const std::map<MemberId, Object>& nodes() const { return nodes_; }

private:
    static void on_freed(void* self, void* node, void* binding);

    std::function<void(MemberId)> freed_;
    std::map<MemberId, Object> nodes_;
    std::unordered_map<void*, MemberId> ids_;
};

}  // namespace graze::gd
