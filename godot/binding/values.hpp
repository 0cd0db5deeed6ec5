#pragma once

/// Godot's plain values and strings. Each has the bytes of Godot's own type, so a pointer to one crosses as it is.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "binding/interface.hpp"
#include "graze/math.hpp"

namespace graze::gd {

struct Rid {
    static constexpr VariantType tag = GDEXTENSION_VARIANT_TYPE_RID;
    std::uint64_t id = 0;  ///< Zero is invalid.

    explicit operator bool() const { return id != 0; }
    friend auto operator<=>(Rid, Rid) = default;  // NOLINT(modernize-use-nullptr)
};

struct Rect2 {
    static constexpr VariantType tag = GDEXTENSION_VARIANT_TYPE_RECT2;
    Vec2 position;
    Vec2 size;

    friend bool operator==(const Rect2&, const Rect2&) = default;
};

struct Color {
    static constexpr VariantType tag = GDEXTENSION_VARIANT_TYPE_COLOR;
    float r = 0;
    float g = 0;
    float b = 0;
    float a = 1;

    friend bool operator==(const Color&, const Color&) = default;
};

/// Asks for a value with no contents yet, for Godot to construct in place.
struct Unconstructed {};

/// Owns a value that Godot constructs, copies and destroys. All zeros stands for one that holds nothing.
/// A word is as wide as a pointer.
template <VariantType Tag, std::size_t Words>
class Owned {
public:
    static constexpr VariantType tag = Tag;

    Owned() {
        if constexpr (Tag == GDEXTENSION_VARIANT_TYPE_ARRAY || Tag == GDEXTENSION_VARIANT_TYPE_DICTIONARY) {
            api.types[Tag].construct(this, nullptr);
        }
    }
    explicit Owned(Unconstructed /*unused*/) {}
    Owned(const Owned& other) {
        const void* const source = &other;
        api.types[Tag].copy(this, &source);
    }
    Owned(Owned&& other) noexcept : words_(std::exchange(other.words_, {})) {}
    Owned& operator=(Owned other) noexcept {
        words_.swap(other.words_);
        return *this;
    }
    ~Owned() {
        if (!is_blank()) {
            api.types[Tag].destroy(this);
        }
    }

protected:
    /// It skips the second of four words, which in a 32-bit Callable is padding.
    [[nodiscard]] bool is_blank() const { return (words_.front() | words_[Words / 2] | words_.back()) == 0; }
    [[nodiscard]] std::uint64_t first_word() const { return words_.front(); }

private:
    std::array<std::uintptr_t, Words> words_{};
};

class String : public Owned<GDEXTENSION_VARIANT_TYPE_STRING, 1> {
public:
    using Owned::Owned;
    String(std::string_view utf8);
    String(const char* utf8) : String(std::string_view(utf8)) {}
    String(const std::string& utf8) : String(std::string_view(utf8)) {}

    [[nodiscard]] std::string utf8() const;
};

class StringName : public Owned<GDEXTENSION_VARIANT_TYPE_STRING_NAME, 1> {
public:
    using Owned::Owned;
    StringName(std::string_view utf8);
    StringName(const char* utf8) : StringName(std::string_view(utf8)) {}

    /// A name that is never destroyed, as Godot is gone by the time that static objects are.
    [[nodiscard]] static const StringName& permanent(const char* literal, void* storage);

    [[nodiscard]] bool empty() const { return is_blank(); }
    /// Equal names have equal keys, while one of them lives.
    [[nodiscard]] std::uint64_t key() const { return first_word(); }
    friend bool operator==(const StringName& a, const StringName& b) { return a.key() == b.key(); }
};

class NodePath : public Owned<GDEXTENSION_VARIANT_TYPE_NODE_PATH, 1> {
public:
    using Owned::Owned;

    [[nodiscard]] bool empty() const { return is_blank(); }
};

/// A string literal as a template argument.
template <std::size_t Size>
struct Literal {
    std::array<char, Size> text{};

    constexpr Literal(const char (&literal)[Size]) { std::copy_n(literal, Size, text.begin()); }
};

/// `"position"_name` is made at its first use and costs nothing after that.
template <Literal Text>
const StringName& operator""_name() {
    static std::uint64_t storage = 0;
    static const StringName& name = StringName::permanent(Text.text.data(), &storage);
    return name;
}

/// The same for a String.
template <Literal Text>
const String& operator""_text() {
    static const String* const text = new String(Text.text.data());
    return *text;
}

}  // namespace graze::gd
