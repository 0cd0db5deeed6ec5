#pragma once

#include "generated/rewinding/engine.hpp"
#include "rewinding/session.hpp"

namespace graze::gd {

/// GrazeRollback. It checks what scripts ask, and hands that to its session.
class RollbackNode final : public Extension {
public:
    static constexpr const char* class_name = "GrazeRollback";
    static constexpr const char* parent_name = "Node";
    static void register_class();

    void notification(int what);

private:
    using Scenes = TypedArray<RefOf<"PackedScene">>;
    enum class Needs : std::uint8_t { space, quiet };

    [[nodiscard]] std::int64_t history() const { return history_; }
    void set_history(std::int64_t ticks);
    [[nodiscard]] const Scenes& spawnable() const { return spawnable_; }
    void set_spawnable(const Scenes& scenes) { spawnable_ = scenes; }
    [[nodiscard]] std::int64_t get_tick() const { return session_ ? session_->tick() : tick_; }

    void step(float delta);
    engine::global::Error rewind(std::int64_t tick);
    void track(const Variant& object, const PackedStringArray& properties);
    ObjectOf<"Node"> spawn(const RefOf<"PackedScene">& scene, const Variant& parent);
    void despawn(const Variant& node);
    [[nodiscard]] std::int64_t get_hash() const;
    PackedByteArray to_bytes();
    engine::global::Error from_bytes(const PackedByteArray& bytes);
    [[nodiscard]] PackedStringArray configuration_warnings() const;

    void take_space();
    void leave_space();
    /// Null after an error. With `quiet`, no step, rewind or physics signal may be under way.
    [[nodiscard]] std::shared_ptr<Session> begin(const char* method, Needs needs) const;
    [[nodiscard]] std::vector<Ref> spawnable_scenes() const;

    std::int64_t history_ = 16;
    Scenes spawnable_;
    Tick tick_ = 0;  ///< While there is no session.
    bool space_was_active_ = false;
    std::shared_ptr<Tracking> tracking_ = std::make_shared<Tracking>();
    std::shared_ptr<Session> session_;
};

}  // namespace graze::gd
