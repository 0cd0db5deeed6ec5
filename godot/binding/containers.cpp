#include "binding/containers.hpp"

namespace graze::gd {

Array Array::of(std::initializer_list<Variant> items) {
    Array array;
    std::ranges::copy(items, array.resize(items.size()).begin());
    return array;
}

std::span<const Variant> Array::items() const {
    const std::size_t count = size();
    return {count > 0 ? static_cast<const Variant*>(api.array_operator_index_const(this, 0)) : nullptr, count};
}

void Array::push_back(Variant item) {
    resize(size() + 1).back() = std::move(item);
}

std::span<Variant> Array::resize(std::size_t count) {
    set_size(count);
    return {count > 0 ? static_cast<Variant*>(api.array_operator_index(this, 0)) : nullptr, count};
}

void Array::set_element_type(VariantType type, const StringName& class_name) {
    const Variant no_script;
    api.array_set_typed(this, type, &class_name, &no_script);
}

void Dictionary::set(const Variant& key, Variant value) {
    *static_cast<Variant*>(api.dictionary_operator_index(this, &key)) = std::move(value);
}

Variant Dictionary::get(const Variant& key) const {
    return Variant(*this).call("get"_name, key);
}

}  // namespace graze::gd
