#pragma once

/// Godot's arrays and dictionaries. A span of one lasts until that container is changed or destroyed.

#include <algorithm>
#include <initializer_list>
#include <span>

#include "binding/variant.hpp"

namespace graze::gd {

template <VariantType Tag, std::size_t Words>
class Sequence : public Owned<Tag, Words> {
public:
    using Owned<Tag, Words>::Owned;

    [[nodiscard]] std::size_t size() const {
        std::int64_t count = 0;
        api.types[Tag].size(const_cast<Sequence*>(this), nullptr, &count, 0);
        return static_cast<std::size_t>(count);
    }
    [[nodiscard]] bool empty() const { return size() == 0; }

protected:
    void set_size(std::size_t count) {
        const auto wanted = static_cast<std::int64_t>(count);
        const void* const argument = &wanted;
        std::int64_t error = 0;
        api.types[Tag].resize(this, &argument, &error, 1);
    }
};

/// Copies share their elements, as in a script.
class Array : public Sequence<GDEXTENSION_VARIANT_TYPE_ARRAY, 1> {
public:
    using Sequence::Sequence;

    [[nodiscard]] static Array of(std::initializer_list<Variant> items);

    [[nodiscard]] std::span<const Variant> items() const;
    /// Nothing checks the item against the type of a typed array.
    void push_back(Variant item);
    /// Returns the elements, for writing.
    std::span<Variant> resize(std::size_t count);

protected:
    void set_element_type(VariantType type, const StringName& class_name);
};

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
