#include "server/call.hpp"

#include <string>

namespace graze::gd {
namespace {

/// Empty for a RID that names nothing of ours.
std::string live_kind_name(Rid rid) {
    if (store->objects.find(rid) != nullptr) {
        return kind_of(rid) == Kind::area ? "an area" : "a body";
    }
    if (store->shapes.find(rid) != nullptr) {
        return "a shape";
    }
    if (store->joints.find(rid) != nullptr) {
        return "a joint";
    }
    return store->spaces.find(rid) != nullptr ? "a space" : "";
}

}  // namespace

void Call::refuse_rid(const char* call, Rid rid, Kind wanted) {
    constexpr std::array names{"a body or an area", "a shape", "a space", "an area", "a body", "a joint"};
    const std::string actual = live_kind_name(rid);
    const std::string given = !rid             ? "is null"
                              : actual.empty() ? "has been freed, or is not the 2D physics server's"
                                               : "is that of " + actual;
    log_error(call, std::string("it needs ") + names[static_cast<std::size_t>(wanted)] + ", but the RID " + given);
}

void Call::refuse_type(const char* call, const Variant& value, VariantType wanted) {
    log_error(call, "the value must be of type " + type_name(wanted) + ", not " + value.type_name());
}

void Call::refuse_number(const char* call, std::int64_t value, const char* what) {
    log_error(call, std::string("there is no ") + what + " " + std::to_string(value));
}

}  // namespace graze::gd
