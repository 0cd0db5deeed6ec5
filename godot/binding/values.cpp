#include "binding/values.hpp"

namespace graze::gd {

String::String(std::string_view utf8) {
    api.string_new_with_utf8_chars_and_len2(this, utf8.data(), static_cast<GDExtensionInt>(utf8.size()));
}

std::string String::utf8() const {
    const GDExtensionInt size = api.string_to_utf8_chars(this, nullptr, 0);
    std::string text(static_cast<std::size_t>(size), '\0');
    api.string_to_utf8_chars(this, text.data(), size);
    return text;
}

StringName::StringName(std::string_view utf8) {
    api.string_name_new_with_utf8_chars_and_len(this, utf8.data(), static_cast<GDExtensionInt>(utf8.size()));
}

const StringName& StringName::permanent(const char* literal, void* storage) {
    auto* const name = new (storage) StringName;
    api.string_name_new_with_latin1_chars(name, literal, 1);
    return *name;
}

}  // namespace graze::gd
