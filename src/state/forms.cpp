#include "state/forms.hpp"

#include "base/hasher.hpp"

namespace graze {

FormIndex& Forms::bucket_of(const Key& key) {
    const std::uint64_t address = reinterpret_cast<std::uintptr_t>(key.source);
    return buckets_[Hasher{}.add(address, key.map.x, key.map.y).value() & (buckets_.size() - 1)];
}

void Forms::list(FormIndex form) {
    if (buckets_.size() < entries_.size()) {
        buckets_.assign(2 * std::bit_ceil(entries_.size()), FormIndex::none);
        for (const FormIndex other : entries_.indices()) {
            if (entries_[other].is_listed) {
                list(other);
            }
        }
    }
    entries_[form].is_listed = true;
    entries_[form].next = std::exchange(bucket_of(entries_[form].key), form);
}

Forms::Entry& Forms::unlist(FormIndex form) {
    Entry& entry = entries_[form];
    if (std::exchange(entry.is_listed, false)) {
        FormIndex* link = &bucket_of(entry.key);
        while (*link != form) {
            link = &entries_[*link].next;
        }
        *link = entry.next;
    }
    return entry;
}

FormIndex Forms::acquire(const Shape& shape, const Transform& map) {
    const Key key{Geometry::of(shape).get(), map};
    if (key.source == nullptr) {
        return FormIndex::none;
    }
    FormIndex form = bucket_of(key);
    while (form != FormIndex::none && entries_[form].key != key) {
        form = entries_[form].next;
    }
    if (form == FormIndex::none) {
        form = slots_.take(geometries_, uses_, entries_);
        entries_[form] = {key, shape, bake(Geometry::of(shape), map)};
        list(form);
        geometries_[form] = entries_[form].baked.get();
    }
    ++uses_[form];
    changed_.note(number_of(form));
    return form;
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
    changed_.note(number_of(form));
    Entry& entry = unlist(form);
    entry.key.map = map;
    entry.baked = bake(Geometry::of(entry.source), map);
    geometries_[form] = entry.baked.get();
    return form;
}

void Forms::release(FormIndex form) {
    changed_.note(number_of(form));
    if (form == FormIndex::none || --uses_[form] > 0) {
        return;
    }
    unlist(form) = {};
    geometries_[form] = nullptr;
    slots_.release(form);
}

void Forms::resize(std::uint32_t count) {
    for (std::uint32_t number = count; number < entries_.size(); ++number) {
        unlist(FormIndex{number});
    }
    geometries_.resize(count);
    uses_.resize(count);
    entries_.resize(count);
}

void Forms::put_back(FormIndex form, const Saved& saved) {
    Entry& entry = unlist(form);
    entry = saved.entry;
    if (std::exchange(entry.is_listed, false)) {
        list(form);
    }
    geometries_[form] = entry.baked.get();
    uses_[form] = saved.uses;
}

}  // namespace graze
