#include "state/forms.hpp"

#include "base/hasher.hpp"

namespace graze {

FormIndex& Forms::Table::bucket_of(const Key& key) {
    const std::uint64_t address = reinterpret_cast<std::uintptr_t>(key.source);
    return buckets[Hasher{}.add(address, key.map.x, key.map.y).value() & (buckets.size() - 1)];
}

void Forms::Table::list(FormIndex form) {
    if (buckets.size() < entries.size()) {
        buckets.assign(2 * std::bit_ceil(entries.size()), FormIndex::none);
        for (const FormIndex other : entries.indices()) {
            if (entries[other].is_listed) {
                list(other);
            }
        }
    }
    entries[form].is_listed = true;
    entries[form].next = std::exchange(bucket_of(entries[form].key), form);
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
    for (FormIndex form = table_->bucket_of(key); form != FormIndex::none; form = table_->entries[form].next) {
        if (table_->entries[form].key == key) {
            ++uses_[form];
            return form;
        }
    }
    Table& table = own_table();
    const FormIndex form = slots_.take(geometries_, uses_, table.entries);
    table.entries[form] = {key, shape, bake(Geometry::of(shape), map)};
    table.list(form);
    geometries_[form] = table.entries[form].baked.get();
    uses_[form] = 1;
    return form;
}

Forms::Entry& Forms::unlist(FormIndex form) {
    Table& table = own_table();
    Entry& entry = table.entries[form];
    if (std::exchange(entry.is_listed, false)) {
        FormIndex* link = &table.bucket_of(entry.key);
        while (*link != form) {
            link = &table.entries[*link].next;
        }
        *link = entry.next;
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
