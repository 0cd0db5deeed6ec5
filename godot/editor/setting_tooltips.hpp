#pragma once

#include <optional>

#include "binding/class.hpp"
#include "binding/connection.hpp"

namespace graze::gd {

/// The editor takes a setting's tooltip from the help page of ProjectSettings, which an extension cannot add to. This
/// points the row of each of our settings at a page of our own.
class SettingTooltips final : public Extension {
public:
    static constexpr const char* class_name = "GrazeSettingTooltips";
    static constexpr const char* parent_name = "EditorPlugin";
    static void register_class();

    void notification(int what);

private:
    std::optional<Connection> node_added_;
};

}  // namespace graze::gd
