#pragma once

#include <memory>
#include <vector>

#include "base/changed_pages.hpp"
#include "base/slots.hpp"
#include "geometry/geometry.hpp"

namespace graze {

/// Shapes with their scale and skew baked in, so that everything else deals in rigid poses. Equal uses share one form.
class Forms {
    struct Key {
        const Geometry* source = nullptr;
        Transform map;

        friend bool operator==(const Key&, const Key&) = default;
    };
    struct Entry {
        Key key;
        Shape source;
        std::shared_ptr<const Geometry> baked;
        bool is_listed = false;
        FormIndex next = FormIndex::none;  ///< In its bucket.
    };

public:
    /// Counts a use of `shape` under the linear `map`. Gives none for the empty shape.
    FormIndex acquire(const Shape& shape, const Transform& map);
    void release(FormIndex form);
    /// As `acquire` for the form's own shape, then `release`. A stretched form with one use is likely to be animated,
    /// so it is changed where it is, and no longer offered to others.
    FormIndex restretch(FormIndex form, const Transform& map);

    /// Null if the form has nothing to touch.
    [[nodiscard]] const Geometry* find(FormIndex form) const {
        return form == FormIndex::none ? nullptr : geometries_[form];
    }
    const Geometry& operator[](FormIndex form) const {
        assert(geometries_[form] != nullptr);
        return *geometries_[form];
    }
    [[nodiscard]] Shape source(FormIndex form) const {
        return form == FormIndex::none ? Shape{} : entries_[form].source;
    }

    [[nodiscard]] const Geometry* source_geometry(FormIndex form) const {
        return form == FormIndex::none ? nullptr : entries_[form].key.source;
    }

    /// How many colliders have each form.
    [[nodiscard]] const ArrayBy<FormIndex, std::uint32_t>& uses() const { return uses_; }
    [[nodiscard]] const Transform& map_of(FormIndex form) const { return entries_[form].key.map; }

    /// What a snapshot keeps of one form. It copies them through the six calls below.
    struct Saved {
        Entry entry;
        std::uint32_t uses = 0;
    };
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] Saved saved(FormIndex form) const { return {entries_[form], uses_[form]}; }
    void resize(std::uint32_t count);
    void put_back(FormIndex form, const Saved& saved);
    ChangedPages<4>& changed() { return changed_; }
    Slots<FormIndex>& slots() { return slots_; }

    /// As `Slots::members`. The entries hold addresses, and are left out.
    [[nodiscard]] auto members() const {
        [[maybe_unused]] const auto& [geometries, uses, slots, entries, buckets, changed] = *this;
        return std::tie(geometries, uses, slots);
    }

private:
    FormIndex& bucket_of(const Key& key);
    void list(FormIndex form);
    Entry& unlist(FormIndex form);

    ArrayBy<FormIndex, const Geometry*> geometries_;
    ArrayBy<FormIndex, std::uint32_t> uses_;
    Slots<FormIndex> slots_;
    /// A hash table that is chained through its entries, so that an edit allocates nothing.
    ArrayBy<FormIndex, Entry> entries_;
    std::vector<FormIndex> buckets_{FormIndex::none};
    ChangedPages<4> changed_;
};

}  // namespace graze
