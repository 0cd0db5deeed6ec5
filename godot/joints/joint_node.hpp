#pragma once

#include <optional>

#include "binding/connection.hpp"
#include "generated/joints/engine.hpp"
#include "joints/sketch.hpp"
#include "server/call.hpp"

namespace graze::gd {

inline constexpr Hint hertz_hint{engine::global::PROPERTY_HINT_RANGE, "0,30,0.01,or_greater,suffix:Hz"};
inline constexpr Hint ratio_hint{engine::global::PROPERTY_HINT_RANGE, "0,2,0.01,or_greater"};
inline constexpr Hint length_hint{engine::global::PROPERTY_HINT_RANGE, "0,1000,0.1,or_greater,suffix:px"};
inline constexpr Hint strength_hint{engine::global::PROPERTY_HINT_RANGE, "0,1000000,1,or_greater"};

/// GrazeJoint2D. Its values stand in its joint's record, so that the singleton's calls and a rewind reach them too.
class JointNode : public Extension {
public:
    static constexpr const char* class_name = "GrazeJoint2D";
    static constexpr const char* parent_name = "Node2D";

    static void register_class();
    virtual ~JointNode();

    void notification(int what);

protected:
    enum class Range : std::uint8_t { any, not_negative };

    JointNode(const char* own_class, JointKind kind);

    /// Registers a class that extends this one.
    template <class Node>
    static Class<Node> register_kind() {
        Class<Node> type;
        type.template override_method<&JointNode::configuration_warnings>(engine::Node::_get_configuration_warnings);
        return type;
    }
    /// Adds a property that is `Field` of the settings `Group` of a JointDef.
    template <auto Group, auto Field, Literal Name, Range Allowed = Range::not_negative, class Node>
    static void add_setting(Class<Node>& type, const Hint& hint = {}) {
        type.template property<&JointNode::setting<Group, Field>, &JointNode::set_setting<Group, Field, Name, Allowed>>(
            Name.text.data(), hint);
    }

    /// B's anchor and the joint's axis, in the node's own coordinates. A's anchor is its origin.
    [[nodiscard]] virtual Layout layout() const { return {}; }
    virtual void sketch(Sketch& sketch, const JointDef& def) const = 0;
    /// For the editor. Null if all is well.
    [[nodiscard]] virtual const char* own_warning(const JointDef& /*def*/) const { return nullptr; }

    [[nodiscard]] Rid rid() const { return rid_; }
    [[nodiscard]] float travel() const { return status().travel; }
    [[nodiscard]] JointRecord record() const;
    void edit(const std::function<void(JointDef&)>& change);
    bool require(const char* property, bool holds, std::string_view cause) const;
    /// Takes the anchors from where the node and its bodies stand now.
    void join();

private:
    struct Bodies {
        Object a;
        Object b;
        const char* fault = nullptr;
    };

    template <auto Group, auto Field>
    using Value = std::decay_t<decltype(JointDef{}.*Group.*Field)>;

    template <auto Group, auto Field>
    [[nodiscard]] Value<Group, Field> setting() const {
        return record().def.*Group.*Field;
    }
    template <auto Group, auto Field, Literal Name, Range Allowed>
    void set_setting(Value<Group, Field> value) {
        if (accepts(Name.text.data(), static_cast<float>(value), Allowed)) {
            edit([&](JointDef& def) { def.*Group.*Field = value; });
        }
    }
    [[nodiscard]] bool accepts(const char* property, float value, Range allowed) const;

    [[nodiscard]] NodePath node_a() const { return paths_[0]; }
    void set_node_a(const NodePath& path) { set_path(0, path); }
    [[nodiscard]] NodePath node_b() const { return paths_[1]; }
    void set_node_b(const NodePath& path) { set_path(1, path); }
    [[nodiscard]] bool disable_collision() const { return record().def.disable_collision; }
    void set_disable_collision(bool disable);
    [[nodiscard]] bool enabled() const { return record().enabled; }
    void set_enabled(bool enabled);
    template <auto Field>
    [[nodiscard]] float limit() const;
    template <auto Field, Literal Name>
    void set_limit(float value);
    [[nodiscard]] Vec2 force() const { return status().force; }
    [[nodiscard]] float torque() const { return status().torque; }
    [[nodiscard]] PackedStringArray configuration_warnings() const;

    [[nodiscard]] JointStatus status() const;
    /// Calls `use(call, record)` under the lock. False if the server has no record for the node.
    bool with_record(Intent intent, const std::function<void(const Call&, JointRecord&)>& use) const;
    void set_path(std::size_t end, const NodePath& path);
    [[nodiscard]] Bodies find_bodies() const;
    void anchor(const Call& call, JointRecord& joint, Rid a, Rid b) const;
    void let_go();
    void log_fault() const;
    [[nodiscard]] const char* warning_of_bodies() const;
    void refresh() const;
    [[nodiscard]] bool is_drawn() const;
    void draw() const;

    const char* own_class_;
    JointKind kind_;
    Rid rid_;
    /// Holds the values where Graze2D is not the physics engine.
    JointRecord spare_;
    std::array<NodePath, 2> paths_;
    std::array<std::optional<Connection>, 2> exits_;
    bool has_complained_ = false;
};

}  // namespace graze::gd
