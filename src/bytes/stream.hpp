#pragma once

/// Numbers as little-endian bytes. `Writer` and `Reader` take the same calls, so one list of fields serves both.

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

namespace graze {

static_assert(std::endian::native == std::endian::little);

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;

class Writer {
public:
    static constexpr bool reads = false;

    template <Number T>
    void number(T value) {
        bytes.resize(bytes.size() + sizeof value);
        std::memcpy(&bytes[bytes.size() - sizeof value], &value, sizeof value);
    }
    /// Writes how many items follow, and returns that.
    std::uint32_t count(std::size_t items, std::size_t /*least_bytes_each*/) {
        number(static_cast<std::uint32_t>(items));
        return static_cast<std::uint32_t>(items);
    }

    std::vector<std::uint8_t> bytes;
};

/// After its first fault it reads only zeros, so its caller need not check each call.
class Reader {
public:
    static constexpr bool reads = true;

    explicit Reader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

    template <Number T>
    void number(T& value) {
        value = {};
        if (require(rest_.size() >= sizeof value, "the bytes end too soon") && is_sound<T>()) {
            std::memcpy(&value, rest_.data(), sizeof value);
            rest_ = rest_.subspan(sizeof value);
        }
    }
    /// No more than the bytes that are left can hold, so that a short message cannot ask for much memory.
    std::uint32_t count(std::size_t /*items*/, std::size_t least_bytes_each) {
        std::uint32_t items = 0;
        number(items);
        return require(items <= rest_.size() / least_bytes_each, "a count is more than the bytes hold") ? items : 0;
    }

    bool require(bool holds, const char* cause) {
        if (!holds && fault_ == nullptr) {
            fault_ = cause;
            rest_ = {};
        }
        return holds;
    }
    [[nodiscard]] const char* fault() const { return fault_; }
    [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }

private:
    template <class T>
    bool is_sound() {
        if constexpr (std::is_same_v<T, bool>) {
            return require(rest_[0] <= 1, "a flag is neither 0 nor 1");
        } else if constexpr (std::is_floating_point_v<T>) {
            T value = 0;
            std::memcpy(&value, rest_.data(), sizeof value);
            return require(std::isfinite(value), "a number is not finite");
        }
        return true;
    }

    std::span<const std::uint8_t> rest_;
    const char* fault_ = nullptr;
};

}  // namespace graze
