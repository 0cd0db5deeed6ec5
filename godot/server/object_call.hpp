#pragma once

/// Calls about one body or area.

#include "base/platform.hpp"
#include "server/call.hpp"
#include "server/waking.hpp"

namespace graze::gd {

/// The groups of an object's values that a World reads and writes whole.
template <class Part>
inline constexpr std::nullptr_t accessors{};
template <>
inline constexpr std::pair accessors<Filter>{&World::filter, &World::set_filter};
template <>
inline constexpr std::pair accessors<AreaSettings>{&World::area_settings, &World::set_area_settings};
template <>
inline constexpr std::pair accessors<BodySettings>{&World::body_settings, &World::set_body_settings};
template <>
inline constexpr std::pair accessors<Push>{&World::constant_force, &World::set_constant_force};

/// A call about one body or area. After a bad RID it changes nothing and gives empty values.
class ObjectCall : public Call {
public:
    ObjectCall(Intent intent, Rid rid, Kind kind, const char* name, Change change = Change::edited)
        : Call(intent, name), record_(object(rid, kind)) {
        if (intent == Intent::write && record_ != nullptr) {
            store->note_change(*record_, change);
        }
    }

    explicit operator bool() const { return record_ != nullptr; }
    /// Only after a good RID.
    [[nodiscard]] ObjectRecord& record() const { return *record_; }
    [[nodiscard]] ObjectDetails& details() const { return store->details(*record_); }

    /// Calls a World's getter for the object.
    template <auto Getter, class... Arguments>
    [[nodiscard]] auto get(const Arguments&... arguments) const {
        using Value = std::decay_t<decltype(*(record_->home->world.*Getter)(record_->id, arguments...))>;
        if (record_ == nullptr) [[unlikely]] {
            return Value{};
        }
        Result<Value> result = (record_->home->world.*Getter)(record_->id, arguments...);
        check(result);
        return *std::move(result);
    }

    /// Calls a World's setter for the object.
    template <auto Setter, class... Arguments>
    bool set(const Arguments&... arguments) const {
        return record_ != nullptr && check((record_->home->world.*Setter)(record_->id, arguments...));
    }

    template <class Part, class Field>
    [[nodiscard]] Field field(Field Part::*member) const {
        return record_ != nullptr ? get<accessors<Part>.first>().*member : Field{};
    }

    template <class Part, class Field>
    bool set_field(Field Part::*member, const std::type_identity_t<Field>& value) const {
        Part part = get<accessors<Part>.first>();
        part.*member = value;
        return set<accessors<Part>.second>(part);
    }

    template <class Part, class Field>
    void set_field_and_wake(Field Part::*member, const std::type_identity_t<Field>& value) const {
        if (set_field(member, value)) {
            wake_after_edit(*record_);
        }
    }

    [[nodiscard]] Rid space_rid() const { return record_ != nullptr && record_->in_space ? record_->home->rid : Rid{}; }
    [[nodiscard]] std::uint64_t instance_id() const { return record_ != nullptr ? record_->instance_id : 0; }
    [[nodiscard]] std::uint64_t canvas_id() const { return record_ != nullptr ? details().canvas_id : 0; }
    [[nodiscard]] std::int32_t shape_count() const;
    [[nodiscard]] Rid shape_rid(std::int32_t index) const;
    [[nodiscard]] ShapeInstance shape_instance(std::int32_t index) const;
    [[nodiscard]] bool has_shape(std::int32_t index) const;

    void set_space(Rid space_rid) const;
    void set_instance_id(std::uint64_t id) const;
    void set_canvas_id(std::uint64_t id) const;
    void set_pickable(bool pickable) const;
    void add_shape(Rid shape_rid, const Transform& transform, bool disabled) const;
    void replace_shape(std::int32_t index, Rid shape_rid) const;
    bool move_shape(std::int32_t index, const Transform& transform) const;
    void remove_shape(std::int32_t index) const;
    void clear_shapes() const;

    /// `edit` changes a ShapeInstance.
    template <class Edit>
    bool edit_shape(std::int32_t index, Edit edit) const {
        if (!has_shape(index)) {
            return false;
        }
        const auto slot = static_cast<std::uint32_t>(index);
        ShapeInstance instance = get<&World::shape>(slot);
        edit(instance);
        note_shape(slot);
        return set<&World::set_shape>(slot, instance);
    }

protected:
    void note_shape(std::uint32_t index) const;

    ObjectRecord* record_;
};

inline ObjectCall read_area(Rid area, const char* name = GRAZE_CALLER_NAME()) {
    return {Intent::read, area, Kind::area, name};
}

inline ObjectCall edit_area(Rid area, const char* name = GRAZE_CALLER_NAME()) {
    return {Intent::write, area, Kind::area, name};
}

inline ObjectCall read_body(Rid body, const char* name = GRAZE_CALLER_NAME()) {
    return {Intent::read, body, Kind::body, name};
}

inline ObjectCall edit_body(Rid body, const char* name = GRAZE_CALLER_NAME()) {
    return {Intent::write, body, Kind::body, name};
}

}  // namespace graze::gd
