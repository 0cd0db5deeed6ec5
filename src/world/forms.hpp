#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "base/slots.hpp"
#include "geometry/geometry.hpp"

namespace graze {

/// Shapes with a transform baked in, so that everything else deals in rigid poses. Equal uses share one form.
/// A copy is cheap: the table that owns the geometry is shared until one side changes it.
class Forms {
public:
    /// Counts a use of `shape` under `map`. Gives `no_index` for the empty shape.
    std::uint32_t acquire(const Shape& shape, const Transform& map, float tolerance);
    void release(std::uint32_t form);

    /// Null if the form has nothing to touch.
    [[nodiscard]] const Geometry* find(std::uint32_t form) const {
        return form == no_index ? nullptr : geometries_[form];
    }
    const Geometry& operator[](std::uint32_t form) const { return *geometries_[form]; }
    [[nodiscard]] Shape source(std::uint32_t form) const {
        return form == no_index ? Shape{} : table_->entries[form].source;
    }

    [[nodiscard]] std::size_t bytes() const { return bytes_of(geometries_) + bytes_of(uses_) + slots_.bytes(); }

private:
    struct Key {
        const Geometry* source = nullptr;
        Transform map;

        friend bool operator==(const Key&, const Key&) = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };
    struct Entry {
        Key key;
        Shape source;
        std::shared_ptr<const Geometry> baked;
    };
    struct Table {
        std::vector<Entry> entries;
        std::unordered_map<Key, std::uint32_t, KeyHash> by_key;
    };

    Table& own_table();

    std::vector<const Geometry*> geometries_;
    std::vector<std::uint32_t> uses_;
    Slots slots_;
    std::shared_ptr<Table> table_ = std::make_shared<Table>();
};

}  // namespace graze
