#include "state/forms.hpp"

#include "base/hasher.hpp"

namespace graze {

std::size_t Forms::KeyHash::operator()(const Key& key) const {
    const std::uint64_t address = reinterpret_cast<std::uintptr_t>(key.source);
    return static_cast<std::size_t>(Hasher{}.add(address, key.map).value());
}

Forms::Table& Forms::own_table() {
    if (table_.use_count() > 1) {
        table_ = std::make_shared<Table>(*table_);
    }
    return *table_;
}

FormIndex Forms::acquire(const Shape& shape, const Transform& map) {
    const Key key{Geometry::of(shape).get(), map};
    if (key.source == nullptr) {
        return FormIndex::none;
    }
    if (const auto found = table_->by_key.find(key); found != table_->by_key.end()) {
        ++uses_[found->second];
        return found->second;
    }
    Table& table = own_table();
    const FormIndex form = slots_.take(geometries_, uses_, table.entries);
    table.entries[form] = {key, shape, bake(Geometry::of(shape), map)};
    table.by_key.emplace(key, form);
    geometries_[form] = table.entries[form].baked.get();
    uses_[form] = 1;
    return form;
}

Forms::Entry& Forms::unlist(FormIndex form) {
    Table& table = own_table();
    Entry& entry = table.entries[form];
    if (std::exchange(entry.is_listed, false)) {
        table.by_key.erase(entry.key);
    }
    return entry;
}

FormIndex Forms::restretch(FormIndex form, const Transform& map) {
    if (form == FormIndex::none || map_of(form) == map) {
        return form;
    }
    if (uses_[form] > 1 || map_of(form) == Transform{} || map == Transform{}) {
        const FormIndex other = acquire(source(form), map);
        release(form);
        return other;
    }
    Entry& entry = unlist(form);
    entry.key.map = map;
    entry.baked = bake(Geometry::of(entry.source), map);
    geometries_[form] = entry.baked.get();
    return form;
}

void Forms::release(FormIndex form) {
    if (form == FormIndex::none || --uses_[form] > 0) {
        return;
    }
    unlist(form) = {};
    geometries_[form] = nullptr;
    slots_.release(form);
}

}  // namespace graze
