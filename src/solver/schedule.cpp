#include "solver/schedule.hpp"

#include <numeric>

namespace graze {

/// A counting sort, with one more bucket for what is left out.
void Schedule::sort(std::span<const std::uint32_t> items, std::span<const Bucket> buckets, std::uint32_t bucket_count) {
    bucket_count_ = items.empty() ? 0 : bucket_count;
    starts_.assign(bucket_count_ + 3, 0);
    items_.resize(items.size());
    std::uint32_t* const next = starts_.data() + 1;
    for (const Bucket bucket : buckets) {
        ++next[std::min<std::uint32_t>(bucket, bucket_count) + 1];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t place = 0; place < items.size(); ++place) {
        items_[next[std::min<std::uint32_t>(buckets[place], bucket_count)]++] = items[place];
    }
}

}  // namespace graze
