#pragma once

/// The checks at the door. `call` names the public function, for the error.

#include "base/failure.hpp"
#include "state/state.hpp"

namespace graze {

inline Result<ObjectIndex> find_object(const State& state, ObjectId id, const char* call) {
    if (!state.has(id)) [[unlikely]] {
        return failure(ErrorCode::unknown_id, call, "no object of this world has that id");
    }
    return index_of(id);
}

inline Result<ObjectIndex> find_area(const State& state, ObjectId id, const char* call) {
    if (state.has(id) && !state.objects[index_of(id)].is_area()) [[unlikely]] {
        return failure(ErrorCode::wrong_kind, call, "the object is a body, not an area");
    }
    return find_object(state, id, call);
}

inline Result<BodyIndex> find_body(const State& state, ObjectId id, const char* call) {
    if (!state.has(id)) [[unlikely]] {
        return find_object(state, id, call).error();
    }
    if (state.objects[index_of(id)].is_area()) [[unlikely]] {
        return failure(ErrorCode::wrong_kind, call, "the object is an area, not a body");
    }
    return state.objects[index_of(id)].body;
}

Result<ColliderIndex> find_shape(const State& state, ObjectId id, std::uint32_t index, const char* call);

/// The error of `found`, or else what `use` makes of its value.
template <class Out, class Index, class Use>
Out with(const Result<Index>& found, const Use& use) {
    if (!found) [[unlikely]] {
        return found.error();
    }
    return use(*found);
}

inline Status require(bool holds, ErrorCode code, const char* call, const char* cause) {
    return holds ? Status{} : failure(code, call, cause);
}

template <class... Values>
Status require_finite(const char* call, const char* cause, const Values&... values) {
    return require((is_finite(values) && ...), ErrorCode::not_finite, call, cause);
}

/// The first that failed.
inline Status all_of(std::initializer_list<Status> checks) {
    for (const Status& check : checks) {
        if (!check) {
            return check;
        }
    }
    return {};
}

inline Status check(const Transform& transform, const char* call) {
    return require_finite(call, "the transform is not finite", transform);
}
inline Status check(const Velocity& velocity, const char* call) {
    return require_finite(call, "the velocity is not finite", velocity.linear, velocity.angular);
}
inline Status check(const Push& push, const char* call) {
    return require_finite(call, "the force, torque or impulse is not finite", push.linear, push.angular);
}
Status check(const ShapeInstance& instance, const char* call);
Status check(const BodySettings& settings, const char* call);
Status check(const AreaSettings& settings, const char* call);
Status check(const WorldSettings& settings, const char* call);
Status check(const State& state, const JointDef& def, const char* call);
Status check_room(const State& state, std::uint32_t objects, std::uint32_t shapes, const char* call);

}  // namespace graze
