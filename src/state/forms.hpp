#pragma once

#include <memory>
#include <vector>

#include "base/slots.hpp"
#include "geometry/geometry.hpp"

namespace graze {

/// Shapes with their scale and skew baked in, so that everything else deals in rigid poses. Equal uses share one form.
/// A copy is cheap: the table that owns the geometry is shared until one side changes it.
class Forms {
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
        return form == FormIndex::none ? Shape{} : table_->entries[form].source;
    }

    [[nodiscard]] const Geometry* source_geometry(FormIndex form) const {
        return form == FormIndex::none ? nullptr : table_->entries[form].key.source;
    }

    /// How many colliders have each form.
    [[nodiscard]] const ArrayBy<FormIndex, std::uint32_t>& uses() const { return uses_; }
    [[nodiscard]] const Transform& map_of(FormIndex form) const { return table_->entries[form].key.map; }

    /// As `Slots::members`. The shared table is no part of a snapshot's size, and is left out.
    [[nodiscard]] auto members() const {
        [[maybe_unused]] const auto& [geometries, uses, slots, table] = *this;
        return std::tie(geometries, uses, slots);
    }

private:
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
    /// A hash table that is chained through its entries, so that an edit allocates nothing and a copy is flat.
    struct Table {
        ArrayBy<FormIndex, Entry> entries;
        std::vector<FormIndex> buckets{FormIndex::none};

        FormIndex& bucket_of(const Key& key);
        void list(FormIndex form);
    };

    Table& own_table();
    /// Returns the entry, which is now this table's own.
    Entry& unlist(FormIndex form);

    ArrayBy<FormIndex, const Geometry*> geometries_;
    ArrayBy<FormIndex, std::uint32_t> uses_;
    Slots<FormIndex> slots_;
    std::shared_ptr<Table> table_ = std::make_shared<Table>();
};

}  // namespace graze
