#include "base/array.hpp"

#include <algorithm>
#include <new>

#if defined(GRAZE_ON_LINUX)
#include <sys/mman.h>
#endif

namespace graze {
namespace {

#if defined(GRAZE_ON_LINUX)
constexpr std::size_t huge_page = std::size_t{2} << 20;
#else
constexpr std::size_t huge_page = 1;
#endif

std::align_val_t alignment_for(std::size_t bytes, std::size_t alignment) {
    return std::align_val_t{std::max({alignment, alignof(std::max_align_t), bytes >= 2 * huge_page ? huge_page : 1})};
}

}  // namespace

void* allocate_array(std::size_t bytes, std::size_t alignment) {
    void* memory = ::operator new(bytes, alignment_for(bytes, alignment));
#if defined(GRAZE_ON_LINUX)
    // A vector that has just doubled is sure to fill only its first half, and a huge page is resident as a whole.
    const std::size_t advised = (bytes < 4 * huge_page ? bytes / 2 : bytes) / huge_page * huge_page;
    if (advised > 0) {
        madvise(memory, advised, MADV_HUGEPAGE);  // Mere advice, so a refusal is no fault.
    }
#endif
    return memory;
}

void free_array(void* memory, std::size_t bytes, std::size_t alignment) {
    ::operator delete(memory, alignment_for(bytes, alignment));
}

}  // namespace graze
