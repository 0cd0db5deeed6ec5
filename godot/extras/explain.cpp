#include "extras/explain.hpp"

#include <algorithm>

#include "generated/extras/engine.hpp"
#include "server/lifetime.hpp"

namespace graze::gd {
namespace {

Object node_of(const ObjectRecord& object) {
    const Object instance = Object::from_id(object.instance_id);
    return instance.is("Node") ? instance : Object();
}

/// Empty for null, and for a node that has never been in the tree.
std::string node_name(Object node) {
    return Variant(engine::Node::get_name(node)).text();
}

/// Scenes repeat names such as Hitbox, which their parents tell apart.
std::string with_parent(const ObjectRecord& object, const std::string& name) {
    const std::string parent = node_name(engine::Node::get_parent(node_of(object)));
    return parent.empty() ? name : parent + "/" + name;
}

}  // namespace

std::string name_of(const ObjectRecord& object) {
    const Rid rid = store->objects.rid_of(object);
    const std::string name = node_name(node_of(object));
    return !name.empty() ? name : (kind_of(rid) == Kind::area ? "Area " : "Body ") + Variant(rid).text();
}

bool is_static(const ObjectRecord& object) {
    const Result<BodySettings> settings = object.home->world.body_settings(object.id);
    return settings && settings->mode == BodyMode::fixed;
}

std::string layer_name(int bit) {
    const std::string setting = "layer_names/2d_physics/layer_" + std::to_string(bit + 1);
    return engine::ProjectSettings::get_setting(setting, "").text();
}

std::optional<Explanation> explain_pair(const Call& call, const ObjectRecord& a, const ObjectRecord& b) {
    ExplanationNames names{name_of(a), name_of(b)};
    if (names.a == names.b) {
        names.a = with_parent(a, names.a);
        names.b = with_parent(b, names.b);
    }
    for (std::size_t bit = 0; bit < names.layers.size(); ++bit) {
        names.layers[bit] = layer_name(static_cast<int>(bit));
    }
    const bool apart = a.home != b.home;
    const Result<Explanation> result = a.home->world.explain(a.id, b.id, names, apart ? &b.home->world : nullptr);
    if (!call.check(result)) {
        return std::nullopt;
    }
    Explanation explanation = *result;
    // Neither World knows of an exception that spans the two.
    if (apart && are_excepted(a, b)) {
        explanation.obstacles.push_back(Obstacle::exception);
        explanation.text += "\nA collision exception or a joint would still let them pass through each other.";
    }
    return explanation;
}

}  // namespace graze::gd
