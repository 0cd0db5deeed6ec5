#pragma once

/// The door through which each of Godot's calls comes: it takes the lock, finds what the RIDs name, and logs errors
/// under the name of the function that opened it.

#include <cmath>
#include <optional>
#include <string_view>

#include "base/platform.hpp"
#include "binding/geometry.hpp"
#include "binding/log.hpp"
#include "server/store.hpp"

namespace graze::gd {

class Call {
public:
    explicit Call(Intent intent, const char* name = GRAZE_CALLER_NAME()) : guard_(store->lock, intent), name_(name) {}

    /// These return false on a failure, which they log.
    bool check(const Status& status) const { return gd::check(name_, status); }
    bool require(bool holds, std::string_view cause) const {
        if (!holds) [[unlikely]] {
            log_error(name_, cause);
        }
        return holds;
    }
    bool require_finite(float value) const { return require(is_finite(value), "the value is not finite"); }
    /// For enums and indices.
    bool require_below(std::int64_t value, std::int64_t end, const char* what) const {
        const bool holds = value >= 0 && value < end;
        if (!holds) [[unlikely]] {
            refuse_number(name_, value, what);
        }
        return holds;
    }

    /// Empty if the value is of another type.
    template <class T>
    [[nodiscard]] std::optional<T> unbox(const Variant& value) const {
        if (!value.is<T>()) [[unlikely]] {
            refuse_type(name_, value, variant_type<T>);
            return std::nullopt;
        }
        return value.as<T>();
    }

    /// Leaves `field` as it is if the value is of another type.
    template <class T>
    bool assign(T& field, const Variant& value) const {
        const std::optional<T> given = unbox<T>(value);
        field = given.value_or(field);
        return given.has_value();
    }

    /// Each gives null for a bad RID. An object of `Kind::none` may be a body or an area.
    [[nodiscard]] ObjectRecord* object(Rid rid, Kind kind) const { return find(store->objects, rid, kind); }
    [[nodiscard]] ShapeRecord* shape(Rid rid) const { return find(store->shapes, rid, Kind::shape); }
    [[nodiscard]] JointRecord* joint(Rid rid) const { return find(store->joints, rid, Kind::joint); }
    [[nodiscard]] Space* space(Rid rid) const {
        const SpaceRecord* const record = find(store->spaces, rid, Kind::space);
        return record != nullptr ? record->space.get() : nullptr;
    }

private:
    template <class Record>
    Record* find(Table<Record>& table, Rid rid, Kind kind) const {
        Record* const record = kind == Kind::none || kind_of(rid) == kind ? table.find(rid) : nullptr;
        if (record == nullptr) [[unlikely]] {
            refuse_rid(name_, rid, kind);
        }
        return record;
    }

    GRAZE_COLD static void refuse_rid(const char* call, Rid rid, Kind wanted);
    GRAZE_COLD static void refuse_type(const char* call, const Variant& value, VariantType wanted);
    GRAZE_COLD static void refuse_number(const char* call, std::int64_t value, const char* what);

    BiasedLock::Guard guard_;
    const char* name_;
};

}  // namespace graze::gd
