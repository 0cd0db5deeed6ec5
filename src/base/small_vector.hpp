#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>

#include "base/platform.hpp"

namespace graze {

/// A vector of plain values whose first `local_capacity` items need no allocation. Queries keep their scratch data
/// in these, on the stack, which is what makes them safe to run together.
template <class T, std::uint32_t local_capacity>
class SmallVector {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    SmallVector() {}  // NOLINT(modernize-use-equals-default): a defaulted one would let `{}` zero the storage.
    SmallVector(const SmallVector&) = delete;
    SmallVector& operator=(const SmallVector&) = delete;
    ~SmallVector() = default;

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    T* begin() { return items_; }
    T* end() { return items_ + size_; }
    [[nodiscard]] const T* begin() const { return items_; }
    [[nodiscard]] const T* end() const { return items_ + size_; }
    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    operator std::span<const T>() const { return {items_, size_}; }

    void clear() { size_ = 0; }
    void reserve(std::uint32_t capacity) {
        if (capacity > capacity_) [[unlikely]] {
            grow(capacity);
        }
    }
    /// New items hold whatever was there.
    void resize(std::uint32_t size) {
        reserve(size);
        size_ = size;
    }
    void assign(std::span<const T> items) {
        resize(static_cast<std::uint32_t>(items.size()));
        std::copy(items.begin(), items.end(), items_);
    }
    void push_back(T item) {
        reserve(size_ + 1);
        items_[size_++] = item;
    }

    /// As `push_back(T{parts...})`, with no copy.
    template <class... Parts>
    void emplace_back(const Parts&... parts) {
        reserve(size_ + 1);
        new (items_ + size_++) T{parts...};
    }

private:
    GRAZE_NEVER_INLINE void grow(std::uint32_t capacity) {
        capacity_ = std::bit_ceil(capacity);
        std::unique_ptr<std::byte[]> larger(new std::byte[capacity_ * sizeof(T)]);
        std::memcpy(larger.get(), items_, size_ * sizeof(T));
        heap_ = std::move(larger);
        items_ = reinterpret_cast<T*>(heap_.get());
    }

    T* items_ = reinterpret_cast<T*>(local_);
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = local_capacity;
    std::unique_ptr<std::byte[]> heap_;
    alignas(T) std::byte local_[local_capacity * sizeof(T)];
};

}  // namespace graze
