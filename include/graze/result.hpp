#pragma once

/// How calls fail. A call that fails has changed nothing, though a failed query empties its output.
///
/// Graze throws nothing of its own. After `std::bad_alloc` a world or picker may only be destroyed, and memory that
/// runs out in the middle of threaded work ends the program.

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

namespace graze {

enum class ErrorCode : std::uint8_t {
    none,
    not_finite,     ///< A NaN, an infinity, or a value beyond `max_magnitude`.
    out_of_range,   ///< A finite value that makes no sense: a negative size, a bad index, too few vertices.
    unknown_id,     ///< An id that is null, destroyed or was never given out.
    id_in_use,      ///< A caller-chosen id that is taken or reserved.
    wrong_kind,     ///< An area given to a call for bodies, or the like.
    size_mismatch,  ///< Arrays that must be equally long are not.
    limit_reached,  ///< See limits.hpp.
};

/// What went wrong. The texts live as long as the program.
struct Error {
    ErrorCode code = ErrorCode::none;
    const char* call = "";
    const char* cause = "";

    /// For a log: "set_transform: the transform is not finite".
    [[nodiscard]] std::string message() const { return std::string(call) + ": " + cause; }
};

/// Hears of each fault that any call finds, before that call returns and on its thread, whether or not the caller looks
/// at the result. It must not throw, nor call the world or picker that failed.
using ErrorHandler = void (*)(const Error& error);

/// For the whole program. Null, the default, is none. Returns the one before.
ErrorHandler set_error_handler(ErrorHandler handler);

/// The outcome of a call that gives no value. True on success.
class Status {
public:
    constexpr Status() = default;
    constexpr Status(const Error& error) : error_(error) {}

    [[nodiscard]] constexpr bool ok() const { return error_.code == ErrorCode::none; }
    constexpr explicit operator bool() const { return ok(); }
    [[nodiscard]] constexpr const Error& error() const { return error_; }

private:
    Error error_;
};

/// A value, or why there is none. After a failure the value is `T{}`, so reading it is always safe.
template <class T>
class [[nodiscard]] Result : public Status {
public:
    constexpr Result(T value) : value_(std::move(value)) {}
    constexpr Result(const Error& error) : Status(error) {}

    /// True on success, whatever the value. A `Result<bool>` would invite a mix-up, so it has only `ok()` and `*`.
    constexpr explicit operator bool() const requires(!std::is_same_v<T, bool>) { return ok(); }
    explicit operator bool() const requires std::is_same_v<T, bool>
    = delete;

    [[nodiscard]] constexpr const T& operator*() const& { return value_; }
    [[nodiscard]] constexpr T operator*() && { return std::move(value_); }
    [[nodiscard]] constexpr const T* operator->() const { return &value_; }

private:
    T value_{};
};

}  // namespace graze
