#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "base/flag_set.hpp"

namespace graze {

/// Which pages of some parallel arrays may have been written to since the last save. Before the first save it watches
/// nothing, so a world that is never saved pays one comparison for a note.
template <std::uint32_t Size>
class ChangedPages {
public:
    static constexpr std::uint32_t page_size = Size;

    /// Threads may do this at once.
    void note(std::uint32_t item) {
        if (watches(item)) {
            pages_.add(item / page_size);
        }
    }
    void note_run(std::uint32_t first, std::uint32_t count) {
        for (std::uint32_t item = first - first % page_size; item < first + count && watches(item); item += page_size) {
            pages_.add(item / page_size);
        }
    }
    [[nodiscard]] bool watches(std::uint32_t item) const { return item < watched_; }

    /// Replaces `pages`, in rising order. Items that came since the save count as changed.
    void list(std::uint32_t items, std::vector<std::uint32_t>& pages) const {
        pages_.list(pages);
        if (items > watched_) {
            const std::uint32_t first = std::max(watched_ / page_size, pages.empty() ? 0 : pages.back() + 1);
            for (std::uint32_t page = first; page * page_size < items; ++page) {
                pages.push_back(page);
            }
        }
    }

    /// The arrays have just been saved or restored, and are this long.
    void restart(std::uint32_t items) {
        pages_.clear();
        pages_.cover(items / page_size + 1);
        watched_ = items;
    }

    /// As `Slots::members`. The notes are no part of the state.
    [[nodiscard]] std::tuple<> members() const { return {}; }

private:
    std::uint32_t watched_ = 0;
    FlagSet<std::uint32_t> pages_;
};

}  // namespace graze
