#include "binding/object.hpp"

#include "generated/binding/engine.hpp"

namespace graze::gd {

Object Object::create(const StringName& class_name) {
    const Object object(api.classdb_construct_object2(&class_name));
    object.finish_construction();
    return object;
}

bool Object::is(const String& class_name) const {
    return engine::Object::is_class(*this, class_name);
}

void Object::finish_construction() const {
    engine::Object::notification(*this, engine::Object::NOTIFICATION_POSTINITIALIZE);
}

Ref::Ref(Object counted) : Object(engine::RefCounted::init_ref(counted) ? counted : Object()) {}

Ref::~Ref() {
    if (engine::RefCounted::unreference(*this)) {
        destroy();
    }
}

}  // namespace graze::gd
