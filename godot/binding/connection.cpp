#include "binding/connection.hpp"

#include "generated/binding/engine.hpp"

namespace graze::gd {

Connection::Connection(Object source, StringName signal, Callable callable)
    : source_(source.id()), signal_(std::move(signal)), callable_(std::move(callable)) {
    engine::Object::connect(source, signal_, callable_);
}

Connection::~Connection() {
    const Object source = Object::from_id(source_);
    if (engine::Object::is_connected(source, signal_, callable_)) {
        engine::Object::disconnect(source, signal_, callable_);
    }
}

}  // namespace graze::gd
