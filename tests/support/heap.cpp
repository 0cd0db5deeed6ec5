#include "support/heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <memory>
#include <new>

namespace {

// Relaxed, or the counts would order the threads and hide races from ThreadSanitizer.
constexpr std::memory_order unordered = std::memory_order_relaxed;
std::atomic<std::size_t> allocations;
std::atomic<std::size_t> bytes;

/// Stands just before each block.
struct alignas(std::max_align_t) Header {
    void* start;
    std::size_t size;
};

void* allocate(std::size_t size, std::size_t alignment = alignof(Header)) noexcept {
    // No spare bytes follow an ordinary block, so AddressSanitizer still sees an overrun.
    std::size_t space = size + std::max(alignment, alignof(Header)) - alignof(Header);
    void* start = std::malloc(sizeof(Header) + space);
    if (start == nullptr) {
        return nullptr;
    }
    void* block = static_cast<Header*>(start) + 1;
    std::align(alignment, size, block, space);
    static_cast<Header*>(block)[-1] = {start, size};
    allocations.fetch_add(1, unordered);
    bytes.fetch_add(size, unordered);
    return block;
}

void* or_throw(void* block) {
    return block != nullptr ? block : throw std::bad_alloc();
}

void release(void* block) noexcept {
    if (block != nullptr) {
        const Header header = static_cast<Header*>(block)[-1];
        bytes.fetch_sub(header.size, unordered);
        std::free(header.start);
    }
}

}  // namespace

std::size_t graze::test::allocations_so_far() {
    return allocations.load(unordered);
}

std::size_t graze::test::bytes_in_use() {
    return bytes.load(unordered);
}

void* operator new(std::size_t size) {
    return or_throw(allocate(size));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return or_throw(allocate(size, static_cast<std::size_t>(alignment)));
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return allocate(size);
}
void operator delete(void* block) noexcept {
    release(block);
}
void operator delete(void* block, std::size_t) noexcept {
    release(block);
}
void operator delete(void* block, std::align_val_t) noexcept {
    release(block);
}
void operator delete(void* block, std::size_t, std::align_val_t) noexcept {
    release(block);
}
