#pragma once

/// RIDs. The low half of one is an index; the high half is a stamp of its kind and of the slot's generation.

#include <cstdint>
#include <span>
#include <vector>

#include "binding/values.hpp"

namespace graze::gd {

enum class Kind : std::uint8_t { none, shape, space, area, body, joint };

inline constexpr std::uint32_t kind_mask = 7;

constexpr std::uint32_t index_of(Rid rid) {
    return static_cast<std::uint32_t>(rid.id);
}

constexpr std::uint32_t stamp_of(Rid rid) {
    return static_cast<std::uint32_t>(rid.id >> 32U);
}

/// What the RID claims to be. Only a table knows whether it is.
constexpr Kind kind_of(Rid rid) {
    return static_cast<Kind>(stamp_of(rid) & kind_mask);
}

/// Records that have a `stamp`. Adding one may move the others.
template <class Record>
class Table {
public:
    Rid add(Kind kind) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(records_.size()));
            records_.emplace_back().stamp = first_stamp;
        }
        Record& record = records_[free_.back()];
        free_.pop_back();
        record.stamp |= static_cast<std::uint32_t>(kind);
        return rid_of(record);
    }

    void remove(Record& record) {
        const std::uint32_t next_stamp = (record.stamp | kind_mask) + 1;
        if (next_stamp < end_stamp) {
            free_.push_back(index(record));
        }
        record = Record{};
        record.stamp = next_stamp;
    }

    /// Null for a RID that is null, freed or another table's.
    [[nodiscard]] Record* find(Rid rid) {
        const std::uint32_t slot = index_of(rid);
        const bool found =
            slot < records_.size() && records_[slot].stamp == stamp_of(rid) && kind_of(rid) != Kind::none;
        return found ? &records_[slot] : nullptr;
    }

    [[nodiscard]] Record& operator[](std::uint32_t slot) { return records_[slot]; }
    [[nodiscard]] std::uint32_t index(const Record& record) const {
        return static_cast<std::uint32_t>(&record - records_.data());
    }
    [[nodiscard]] Rid rid_of(const Record& record) const {
        return {std::uint64_t{record.stamp} << 32U | index(record)};
    }
    /// Free ones too, which hold their default values.
    [[nodiscard]] std::span<Record> slots() { return records_; }

private:
    /// Godot's other servers count their stamps up from 1, so that none of their RIDs passes for one of these.
    static constexpr std::uint32_t first_stamp = 1U << 30;
    /// A slot that gets this far is never used again.
    static constexpr std::uint32_t end_stamp = 1U << 31;

    std::vector<Record> records_;
    std::vector<std::uint32_t> free_;
};

}  // namespace graze::gd
