#pragma once

#include "binding/variant.hpp"

namespace graze::gd {

/// A Callable for `(target.*Member)()`, which ignores its arguments. With an `owner`, it dies with that object.
template <auto Member, class T>
Callable callable_for(T& target, Object owner = {}) {
    const auto call = [](void* context, std::span<const Variant* const> /*arguments*/) {
        (static_cast<T*>(context)->*Member)();
        return Variant();
    };
    return {call, &target, owner};
}

/// Keeps a signal connected for as long as it lives. The source may be freed first.
class Connection {
public:
    Connection(Object source, StringName signal, Callable callable);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

private:
    std::uint64_t source_;
    StringName signal_;
    Callable callable_;
};

}  // namespace graze::gd
