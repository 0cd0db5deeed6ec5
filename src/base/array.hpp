#pragma once

#include <cstddef>
#include <vector>

#include "base/platform.hpp"

namespace graze {

void* allocate_array(std::size_t bytes, std::size_t alignment);
void free_array(void* memory, std::size_t bytes, std::size_t alignment);

template <class T>
struct ArrayAllocator {
    using value_type = T;

    ArrayAllocator() = default;
    template <class Other>
    explicit ArrayAllocator(const ArrayAllocator<Other>& /*other*/) {}

    // NOLINTBEGIN(bugprone-sizeof-expression): an item may be a pointer.
    T* allocate(std::size_t count) { return static_cast<T*>(allocate_array(count * sizeof(T), alignof(T))); }
    void deallocate(T* items, std::size_t count) { free_array(items, count * sizeof(T), alignof(T)); }
    // NOLINTEND(bugprone-sizeof-expression)
    friend bool operator==(ArrayAllocator, ArrayAllocator) = default;
};

/// A vector for what can grow to megabytes and is read in no order. Where the system has huge pages it asks for
/// them, as finding a small page can take longer than reading from it.
template <class T>
using Array = std::vector<T, ArrayAllocator<T>>;

}  // namespace graze
