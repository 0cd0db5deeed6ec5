#include "rewinding/values.hpp"

#include "binding/containers.hpp"

namespace graze::gd {
namespace {

bool add_value(std::uint64_t& hash, const Variant& value, int depth);

/// An array's items, or a dictionary's keys and values. `keys()` would allocate.
bool add_items(std::uint64_t& hash, const Variant& container, int depth) {
    GDExtensionBool is_valid = 0;
    Variant cursor;
    for (bool has_more = api.variant_iter_init(&container, &cursor, &is_valid) != 0; has_more;
         has_more = api.variant_iter_next(&container, &cursor, &is_valid) != 0) {
        Variant item;
        Variant value;
        api.variant_iter_get(&container, &cursor, &item, &is_valid);
        if (container.type() == Dictionary::tag) {
            api.variant_get_keyed(&container, &item, &value, &is_valid);
        }
        if (!add_value(hash, item, depth) || !add_value(hash, value, depth)) {
            return false;
        }
    }
    hash = mixed(hash, Array::tag);
    return true;
}

bool add_value(std::uint64_t& hash, const Variant& value, int depth) {
    constexpr int deepest = 64;
    const bool is_null = value.type() == Object::tag && !value.as<Object>() && !value.is_freed_object();
    if (value.is_nil() || is_null) {
        hash = mixed(hash, 0);
        return true;
    }
    hash = mixed(hash, value.type());
    switch (value.type()) {
        case Object::tag:
        case Rid::tag:
        case Callable::tag:
        case GDEXTENSION_VARIANT_TYPE_SIGNAL:
            return false;
        case Array::tag:
        case Dictionary::tag:
            return depth < deepest && add_items(hash, value, depth + 1);
        default:
            hash = mixed(hash, static_cast<std::uint32_t>(api.variant_hash(&value)));
            return true;
    }
}

}  // namespace

std::optional<std::uint64_t> hash_of(const Variant& value) {
    std::uint64_t hash = 0;
    return add_value(hash, value, 0) ? std::optional(hash) : std::nullopt;
}

Variant deep_copy(const Variant& value) {
    if (value.type() == Array::tag || value.type() == Dictionary::tag) {
        return value.call("duplicate"_name, true);
    }
    const bool is_packed = value.type() >= PackedByteArray::tag;
    return is_packed ? value.call("duplicate"_name) : value.type() == Object::tag ? Variant() : value;
}

}  // namespace graze::gd
