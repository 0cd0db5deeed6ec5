#include "swarms/distance_field.hpp"

#include <algorithm>
#include <functional>

namespace graze {

DistanceField::DistanceField(const Links& links, std::span<const std::uint32_t> seeds)
    : distances_(links.cells.size(), unreached), front_(seeds.begin(), seeds.end()) {
    for (const std::uint32_t seed : seeds) {
        distances_[seed] = 0;
    }
}

void DistanceField::expand(const Links& links) {
    for (; !waiting_.empty() && waiting_.back() >> 32 <= level_; waiting_.pop_back()) {
        if (const auto cell = static_cast<std::uint32_t>(waiting_.back()); distances_[cell] == level_) {
            front_.push_back(cell);
        }
    }
    const auto further = static_cast<std::uint16_t>(level_ + 1);
    const std::array<std::uint32_t, 4> offsets = links.offsets();
    next_.resize(4 * front_.size());
    std::uint32_t* end = next_.data();
    std::uint16_t* const distances = distances_.data();
    for (const std::uint32_t cell : front_) {
        const std::uint8_t sides = links.cells[cell];
        for (int side = 0; side < 4; ++side) {
            if (is_linked(sides, side) && distances[cell + offsets[side]] > further) {
                distances[cell + offsets[side]] = further;
                *end++ = cell + offsets[side];
            }
        }
    }
    next_.resize(static_cast<std::size_t>(end - next_.data()));
    front_.swap(next_);
    level_ = further;
}

std::uint16_t DistanceField::least_beside(const Links& links, std::uint32_t cell) const {
    std::uint16_t least = unreached;
    for (int side = 0; side < 4; ++side) {
        least = is_linked(links.cells[cell], side) ? std::min(distances_[cell + links.offsets()[side]], least) : least;
    }
    return least;
}

void DistanceField::repair(const Links& links, std::span<const std::uint32_t> changed) {
    std::vector<std::uint32_t> doubted(changed.begin(), changed.end());
    for (std::size_t next = 0; next < doubted.size(); ++next) {
        const std::uint32_t cell = doubted[next];
        const std::uint16_t distance = distances_[cell];
        if (distance == 0 || distance == unreached || least_beside(links, cell) < distance) {
            continue;
        }
        distances_[cell] = unreached;
        for (int side = 0; side < 4; ++side) {
            if (const std::uint32_t beside = cell + links.offsets()[side]; is_linked(links.cells[cell], side) &&
                                                                           distances_[beside] > distance &&
                                                                           distances_[beside] != unreached) {
                doubted.push_back(beside);
            }
        }
    }
    const auto wait = [&](std::uint32_t cell) {
        if (distances_[cell] != unreached) {
            waiting_.push_back(std::uint64_t{distances_[cell]} << 32 | cell);
        }
    };
    std::ranges::for_each(front_, wait);
    front_.clear();
    for (const std::uint32_t cell : doubted) {
        if (const int through = least_beside(links, cell) + 1; through < distances_[cell]) {
            distances_[cell] = static_cast<std::uint16_t>(through);
            wait(cell);
        }
    }
    std::ranges::sort(waiting_, std::greater<>());
    waiting_.erase(std::unique(waiting_.begin(), waiting_.end()), waiting_.end());
    level_ = waiting_.empty() ? level_ : static_cast<std::uint16_t>(waiting_.back() >> 32);
}

}  // namespace graze
