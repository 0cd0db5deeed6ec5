#include "server/object_call.hpp"

#include "server/lifetime.hpp"

namespace graze::gd {

std::int32_t ObjectCall::shape_count() const {
    return record_ != nullptr ? static_cast<std::int32_t>(details().shapes.size()) : -1;
}

bool ObjectCall::has_shape(std::int32_t index) const {
    return record_ != nullptr && require_below(index, shape_count(), "shape with index");
}

Rid ObjectCall::shape_rid(std::int32_t index) const {
    return has_shape(index) ? store->shapes.rid_of(store->shapes[details().shapes[index].shape]) : Rid{};
}

ShapeInstance ObjectCall::shape_instance(std::int32_t index) const {
    return has_shape(index) ? get<&World::shape>(static_cast<std::uint32_t>(index)) : ShapeInstance{};
}

void ObjectCall::set_space(Rid space_rid) const {
    if (record_ == nullptr) {
        return;
    }
    if (!space_rid) {
        leave_space(*this, *record_);
    } else if (Space* const target = space(space_rid)) {
        join_space(*this, *record_, *target);
    }
}

void ObjectCall::set_instance_id(std::uint64_t id) const {
    if (record_ != nullptr) {
        record_->instance_id = id;
    }
}

void ObjectCall::set_canvas_id(std::uint64_t id) const {
    if (record_ != nullptr) {
        record_->on_canvas_layer = id != 0;
        details().canvas_id = id;
    }
}

void ObjectCall::set_pickable(bool pickable) const {
    if (record_ != nullptr) {
        record_->pickable = pickable;
    }
}

void ObjectCall::add_shape(Rid shape_rid, const Transform& transform, bool disabled) const {
    ShapeRecord* const added = record_ != nullptr ? shape(shape_rid) : nullptr;
    if (added != nullptr && set<&World::add_shape>(ShapeInstance{added->shape, transform, disabled})) {
        details().shapes.push_back(begin_use(*added, *record_));
        note_reshaping(*record_);
        store->note_change(*record_, Change::reshaped);
    }
}

void ObjectCall::replace_shape(std::int32_t index, Rid shape_rid) const {
    ShapeRecord* const added = record_ != nullptr ? shape(shape_rid) : nullptr;
    if (added != nullptr && edit_shape(index, [added](ShapeInstance& instance) { instance.shape = added->shape; })) {
        end_use(std::exchange(details().shapes[index], begin_use(*added, *record_)));
        note_reshaping(*record_);
        store->note_change(*record_, Change::reshaped);
    }
}

bool ObjectCall::move_shape(std::int32_t index, const Transform& transform) const {
    if (!has_shape(index)) {
        return false;
    }
    note_shape(static_cast<std::uint32_t>(index));
    return set<&World::set_shape_transform>(static_cast<std::uint32_t>(index), transform);
}

void ObjectCall::note_shape(std::uint32_t index) const {
    if (Journal* const journal = record_->home->journal) [[unlikely]] {
        journal->note_shape(store->objects.rid_of(*record_), index);
    }
}

void ObjectCall::remove_shape(std::int32_t index) const {
    if (has_shape(index)) {
        gd::remove_shape(*record_, static_cast<std::uint32_t>(index));
    }
}

void ObjectCall::clear_shapes() const {
    for (std::int32_t index = shape_count() - 1; index >= 0; --index) {
        remove_shape(index);
    }
}

}  // namespace graze::gd
