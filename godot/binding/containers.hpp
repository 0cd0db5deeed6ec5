#pragma once

/// Godot's typed arrays, packed arrays and dictionaries. A span of one lasts until that container is changed or
/// destroyed.

#include <algorithm>
#include <span>

#include "binding/variant.hpp"

namespace graze::gd {

/// `Array[Element]` in a script. As an argument it may be any Array, so check its items.
template <class Element>
class TypedArray : public Array {
public:
    using ElementType = Element;

    explicit TypedArray(Unconstructed blank) : Array(blank) {}
    TypedArray() {
        if constexpr (ObjectPointer<Element>) {
            set_element_type(Object::tag, Element::class_name);
        } else {
            set_element_type(variant_type<Element>, {});
        }
    }
};

/// Copies share their entries, as in a script.
class Dictionary : public Owned<GDEXTENSION_VARIANT_TYPE_DICTIONARY, 1> {
public:
    using Owned::Owned;

    void set(const Variant& key, Variant value);
    /// Nil for a missing key.
    [[nodiscard]] Variant get(const Variant& key) const;
};

/// Copies share their memory, so only what `allocate` returns may be written to.
template <class T, VariantType Tag, auto Interface::*Index>
class PackedArray : public Sequence<Tag, 2> {
public:
    using Sequence<Tag, 2>::Sequence;

    explicit PackedArray(std::span<const T> source) { std::ranges::copy(source, allocate(source.size()).begin()); }
    /// An element for each of `source`: what `read` gives for it.
    template <class Range, class Read>
    PackedArray(const Range& source, const Read& read) {
        std::ranges::transform(source, allocate(source.size()).begin(), read);
    }

    [[nodiscard]] std::span<const T> items() const {
        const std::size_t count = this->size();
        return {count > 0 ? static_cast<const T*>((api.*Index)(this, 0)) : nullptr, count};
    }

    /// Replaces the contents with `count` elements for the caller to fill.
    std::span<T> allocate(std::size_t count) {
        *this = PackedArray();
        this->set_size(count);
        const std::span<const T> elements = items();
        return {const_cast<T*>(elements.data()), elements.size()};
    }
};

using PackedByteArray = PackedArray<std::uint8_t, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
                                    &Interface::packed_byte_array_operator_index_const>;
using PackedColorArray = PackedArray<Color, GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY,
                                     &Interface::packed_color_array_operator_index_const>;
using PackedInt32Array = PackedArray<std::int32_t, GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY,
                                     &Interface::packed_int32_array_operator_index_const>;
using PackedInt64Array = PackedArray<std::int64_t, GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY,
                                     &Interface::packed_int64_array_operator_index_const>;
using PackedFloat32Array = PackedArray<float, GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY,
                                       &Interface::packed_float32_array_operator_index_const>;
using PackedStringArray = PackedArray<String, GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY,
                                      &Interface::packed_string_array_operator_index_const>;
using PackedVector2Array = PackedArray<Vec2, GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY,
                                       &Interface::packed_vector2_array_operator_index_const>;

}  // namespace graze::gd
