#include "binding/wire.hpp"

namespace graze::gd {

EngineMethod::EngineMethod(const char* class_name, const char* name, std::int64_t hash) {
    const StringName owner(class_name);
    const StringName method(name);
    bind_ = api.classdb_get_method_bind(&owner, &method, hash);
}

EngineFunction::EngineFunction(const char* name, std::int64_t hash) {
    const StringName function(name);
    function_ = api.variant_get_ptr_utility_function(&function, hash);
}

}  // namespace graze::gd
