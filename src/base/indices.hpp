#pragma once

/// Each kind of record has its own type of index, so that one cannot be used in another's array.
/// They are declared here because the broad phase and the solver, which come before the state, hold some of them.

#include <cassert>
#include <cstdint>

#include "base/array.hpp"

namespace graze {

inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

enum class ObjectIndex : std::uint32_t { none = no_index };
/// `ground` stands for the world in joints with one body. It has no object.
enum class BodyIndex : std::uint32_t { ground = 0, none = no_index };
enum class ColliderIndex : std::uint32_t { none = no_index };
enum class ContactIndex : std::uint32_t { none = no_index };
enum class JointIndex : std::uint32_t { none = no_index };
enum class SwarmIndex : std::uint32_t { none = no_index };
enum class FormIndex : std::uint32_t { none = no_index };
enum class OverrideIndex : std::uint32_t { none = no_index };
enum class ReportIndex : std::uint32_t { none = no_index };

template <class Index>
constexpr std::uint32_t number_of(Index index) {
    return static_cast<std::uint32_t>(index);
}

/// All indices below `count`, for a range-based loop.
template <class Index>
struct IndexRange {
    struct Iterator {
        std::uint32_t number;

        Index operator*() const { return Index{number}; }
        void operator++() { ++number; }
        friend bool operator==(Iterator, Iterator) = default;
    };

    std::uint32_t count;

    [[nodiscard]] Iterator begin() const { return {0}; }
    [[nodiscard]] Iterator end() const { return {count}; }
};

/// A view of an `ArrayBy`, for hot loops. It is valid until the array changes size.
template <class Index, class T>
class SpanBy {
public:
    SpanBy() = default;
    explicit SpanBy(T* items) : items_(items) {}

    T& operator[](Index index) const { return items_[number_of(index)]; }
    [[nodiscard]] T* data() const { return items_; }

private:
    T* items_ = nullptr;
};

/// An array that takes only its own type of index.
template <class Index, class T>
class ArrayBy : public Array<T> {
public:
    T& operator[](Index index) {
        assert(covers(index));
        return this->data()[number_of(index)];
    }
    const T& operator[](Index index) const {
        assert(covers(index));
        return this->data()[number_of(index)];
    }
    operator SpanBy<Index, T>() { return SpanBy<Index, T>(this->data()); }
    operator SpanBy<Index, const T>() const { return SpanBy<Index, const T>(this->data()); }

    [[nodiscard]] bool covers(Index index) const { return number_of(index) < this->size(); }
    [[nodiscard]] IndexRange<Index> indices() const { return {static_cast<std::uint32_t>(this->size())}; }
};

}  // namespace graze
