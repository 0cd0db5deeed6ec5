#include "rewinding/tracking.hpp"

#include "binding/log.hpp"
#include "generated/rewinding/engine.hpp"
#include "rewinding/nodes.hpp"
#include "rewinding/values.hpp"

namespace graze::gd {
namespace {

constexpr const char* why_not_kept =
    " is or holds an Object, a Callable, a Signal or a RID, which cannot be saved. "
    "Track a name or a number that stands for it";

std::string quoted(const StringName& name) {
    return in_quotes(Variant(name).text());
}

bool has_property(Object object, const StringName& name) {
    if (!engine::Object::get(object, name).is_nil()) {
        return true;
    }
    const Array properties = engine::Object::get_property_list(object);
    return std::ranges::any_of(properties.items(), [&](const Variant& it) {
        return it.as<Dictionary>().get("name").as<StringName>() == name;
    });
}

/// Null unless it counts now.
Object object_of(const Tracking::Subject& subject) {
    const bool counts = subject.node == 0 || engine::Node::is_inside_tree(Object::from_id(subject.node));
    return counts ? Object::from_id(subject.object) : Object();
}

std::uint64_t hash_name(const StringName& name) {
    return hash_of(name).value_or(0);
}

/// Peers agree on it unless Godot made up a name, which is left out.
std::uint64_t hash_path(Object root, Object node) {
    std::uint64_t hash = 0;
    for (; node && node != root; node = engine::Node::get_parent(node)) {
        const StringName name = engine::Node::get_name(node);
        hash = mixed(hash, Variant(name).call("begins_with"_name, "@"_text).as<bool>() ? 0 : hash_name(name));
    }
    return node ? hash : 0;
}

}  // namespace

bool Tracking::Copy::is_like(const Variant& other) const {
    return hash_of(other) == hash && (other == value || value.is_nil());
}

std::optional<std::string> Tracking::add(Object object, const Names& names, std::uint64_t being_spawned) {
    for (const StringName& name : names) {
        if (!has_property(object, name)) {
            const bool is_path = Variant(name).text().find(':') != std::string::npos;
            return "the object has no property " + quoted(name) +
                   (is_path ? ". Track a whole property, not a part" : "");
        }
        if (!hash_of(engine::Object::get(object, name))) {
            return "the value of " + quoted(name) + why_not_kept;
        }
    }
    const Copies* const known = copies_.find(object.id());
    Values values;
    auto subject = known != nullptr ? std::ranges::find(subjects_, object.id(), &Subject::object) : subjects_.end();
    if (subject == subjects_.end()) {
        subject = subjects_.insert(subject, {object.id(), object.is("Node"_text) ? object.id() : being_spawned});
    } else {
        values = values_of(*subject);
    }
    for (const StringName& name : names) {
        if (std::ranges::count(subject->names, name) == 0) {
            subject->names.push_back(name);
        }
    }
    for (const Names all = subject->names; values.size() < all.size();) {
        values.push_back(engine::Object::get(object, all[values.size()]));
    }
    seed(object.id(), values);
    return std::nullopt;
}

/// A getter may track more, so `subjects_` is read anew each time.
void Tracking::note(Tick tick, std::size_t place) {
    const std::uint64_t id = subjects_[place].object;
    const Copies* const last = copies_.find(id);
    if (last == nullptr || !object_of(subjects_[place])) {
        return;
    }
    spare_ = *last;
    spare_.resize(subjects_[place].names.size());
    for (std::size_t property = 0; property < spare_.size(); ++property) {
        const Variant value = engine::Object::get(Object::from_id(id), subjects_[place].names[property]);
        if (spare_[property].is_like(value)) {
            continue;
        }
        if (const std::optional<std::uint64_t> hash = hash_of(value)) {
            spare_[property] = {deep_copy(value), *hash};
        } else if (!std::exchange(subjects_[place].has_complained, true)) {
            log_error("GrazeRollback.step",
                      "the tracked property " + quoted(subjects_[place].names[property]) + why_not_kept);
        }
    }
    copies_.record(tick, id, spare_);
}

void Tracking::note(Tick tick) {
    for (std::size_t place = 0; place < subjects_.size(); ++place) {
        note(tick, place);
    }
}

void Tracking::undo(Tick tick) {
    copies_.undo(tick, undone_);
    undone_.clear();
}

void Tracking::put_back() {
    for (std::size_t place = 0; place < subjects_.size(); ++place) {  // NOLINT(modernize-loop-convert): it may grow.
        const Copies* const copies = copies_.find(subjects_[place].object);
        for (std::size_t property = 0; copies != nullptr && property < copies->size(); ++property) {
            const StringName name = subjects_[place].names[property];
            if (const Object object = object_of(subjects_[place]);
                object && !(*copies)[property].is_like(engine::Object::get(object, name))) {
                engine::Object::set(object, name, deep_copy((*copies)[property].value));
            }
        }
    }
}

void Tracking::forget_before(Tick tick) {
    copies_.forget_before(tick);
    const auto is_gone = [](std::uint64_t id) { return !Object::from_id(id); };
    if (std::erase_if(subjects_, [&](const Subject& it) { return is_gone(it.object); }) > 0) {
        copies_.erase_if(is_gone);
    }
}

std::uint64_t Tracking::hash(Object root) const {
    std::uint64_t sum = 0;
    std::uint64_t unowned = 0;
    for (std::size_t place = 0; place < subjects_.size(); ++place) {  // NOLINT(modernize-loop-convert): it may grow.
        if (!object_of(subjects_[place])) {
            continue;
        }
        const std::uint64_t node = subjects_[place].node;
        const std::uint64_t identity = node != 0 ? hash_path(root, Object::from_id(node)) : ++unowned;
        for (std::size_t property = 0; property < subjects_[place].names.size(); ++property) {
            const StringName name = subjects_[place].names[property];
            const Variant value = engine::Object::get(object_of(subjects_[place]), name);
            sum += mixed(mixed(identity, hash_name(name)), hash_of(value).value_or(0));
        }
    }
    return sum;
}

std::vector<Tracking::Subject> Tracking::subjects() const {
    std::vector<Subject> counted;
    std::ranges::copy_if(subjects_, std::back_inserter(counted), [](const Subject& it) { return bool(object_of(it)); });
    return counted;
}

Values Tracking::values_of(const Subject& subject) const {
    Values values;
    std::ranges::transform(*copies_.find(subject.object), std::back_inserter(values), &Copy::value);
    return values;
}

void Tracking::seed(std::uint64_t object, const Values& values) {
    Copies copies;
    for (const Variant& value : values) {
        copies.push_back({deep_copy(value), hash_of(value).value_or(0)});
    }
    copies_.seed(object, copies);
}

}  // namespace graze::gd
