#include "binding/containers.hpp"

namespace graze::gd {

void Dictionary::set(const Variant& key, Variant value) {
    *static_cast<Variant*>(api.dictionary_operator_index(this, &key)) = std::move(value);
}

Variant Dictionary::get(const Variant& key) const {
    return Variant(*this).call("get"_name, key);
}

}  // namespace graze::gd
