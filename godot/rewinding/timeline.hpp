#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

namespace graze::gd {

using Tick = std::int64_t;
/// Instance ids or RIDs.
using Keys = std::vector<std::uint64_t>;

inline void sort_and_merge(Keys& keys) {
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
}

/// Values by key, and what each was before its recent changes. A change bears the tick that it leads to. The log is a
/// ring whose entries keep their memory, so a steady tick allocates nothing.
template <class Value>
class Timeline {
public:
    /// Null for a key that has no value.
    [[nodiscard]] const Value* find(std::uint64_t key) const {
        const auto found = values_.find(key);
        return found != values_.end() ? &found->second : nullptr;
    }

    /// Sets a value with no way back.
    void seed(std::uint64_t key, const Value& value) { values_[key] = value; }

    /// Does nothing if the key has that value. Undoing its first leaves it with none.
    void record(Tick tick, std::uint64_t key, const Value& value) {
        const auto [entry, is_new] = values_.try_emplace(key);
        if (is_new || entry->second != value) {
            std::swap(append(tick, key, !is_new), entry->second);
            entry->second = value;
        }
    }

    /// As `record`, but a key's first value also counts for the ticks before.
    void record_or_seed(Tick tick, std::uint64_t key, const Value& value) {
        if (!values_.try_emplace(key, value).second) {
            record(tick, key, value);
        }
    }

    void remove(Tick tick, std::uint64_t key) {
        if (auto entry = values_.extract(key)) {
            append(tick, key, true) = std::move(entry.mapped());
        }
    }

    /// Goes back to `tick`, and appends the keys that this concerns, some more than once.
    void undo(Tick tick, Keys& undone) {
        undo(tick, undone, [](std::uint64_t, const Value&, const Value&) {});
    }
    /// Also calls `visit(key, before, after)` for each change to a value.
    template <class Visit>
    void undo(Tick tick, Keys& undone, const Visit& visit) {
        for (; size_ > 0 && at(size_ - 1).tick > tick; --size_) {
            Entry& entry = at(size_ - 1);
            if (entry.had_value) {
                Value& value = values_[entry.key];
                visit(entry.key, entry.before, value);
                std::swap(value, entry.before);
            } else {
                values_.erase(entry.key);
            }
            undone.push_back(entry.key);
        }
    }

    /// Drops the way back to the ticks before this one.
    void forget_before(Tick tick) {
        for (; size_ > 0 && at(0).tick <= tick; --size_) {
            first_ = (first_ + 1) % log_.size();
        }
        // Building a level fills the log once.
        if (log_.size() > 4 * size_ + 1024) {
            resize(2 * size_);
        }
    }

    template <class IsGone>
    void erase_if(const IsGone& is_gone) {
        std::erase_if(values_, [&](const auto& entry) { return is_gone(entry.first); });
    }

private:
    struct Entry {
        Tick tick = 0;
        std::uint64_t key = 0;
        bool had_value = false;
        Value before{};
    };

    Entry& at(std::size_t place) { return log_[(first_ + place) % log_.size()]; }

    void resize(std::size_t capacity) {
        std::rotate(log_.begin(), log_.begin() + static_cast<std::ptrdiff_t>(std::exchange(first_, 0)), log_.end());
        log_.resize(capacity);
        log_.shrink_to_fit();
    }

    Value& append(Tick tick, std::uint64_t key, bool had_value) {
        if (size_ == log_.size()) {
            resize(size_ + size_ / 2 + 8);
        }
        Entry& entry = at(size_++);
        entry.tick = tick;
        entry.key = key;
        entry.had_value = had_value;
        return entry.before;
    }

    std::unordered_map<std::uint64_t, Value> values_;
    std::vector<Entry> log_;
    std::size_t first_ = 0;
    std::size_t size_ = 0;
};

}  // namespace graze::gd
