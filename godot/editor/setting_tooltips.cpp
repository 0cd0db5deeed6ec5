#include "editor/setting_tooltips.hpp"

#include "editor/help.hpp"
#include "generated/editor/engine.hpp"
#include "server/settings.hpp"

namespace graze::gd {
namespace {

constexpr const char* page_name = "GrazeSettings";

std::string member_of(const Setting& setting) {
    const Variant standard = std::visit([](auto value) { return Variant(value); }, setting.standard);
    return std::string("<member name=\"") + setting.name + "\" type=\"" + standard.type_name() + "\" default=\"" +
           standard.text() + R"(" setter="" getter="">)" + setting.help + "</member>";
}

std::string page() {
    std::string text = "<class name=\"";
    text += page_name;
    text +=
        "\"><brief_description>The project settings of the Graze2D physics engine.</brief_description>"
        "<description>A space reads them when it is created.</description><members>";
    for (const Setting& setting : settings::all) {
        text += member_of(setting);
    }
    return text + "</members></class>";
}

/// How a row's tooltip names an entry of the help.
std::string help_link(const char* page_with_entry, const Setting& setting) {
    return std::string("property|") + page_with_entry + "|" + setting.name;
}

Variant redirect_tooltip(void* context, std::span<const Variant* const> /*arguments*/) {
    const Object row(context);
    const std::string tooltip = engine::Control::get_tooltip_text(row).utf8();
    for (const Setting& setting : settings::all) {
        if (tooltip == help_link("ProjectSettings", setting)) {
            // The editor keeps a page that has no class only if it comes after the rest of the help.
            load_help_page(page().c_str());
            engine::Control::set_tooltip_text(row, help_link(page_name, setting));
        }
    }
    return {};
}

/// A row gets its tooltip just after it enters the tree.
Variant watch_row(void* /*context*/, std::span<const Variant* const> arguments) {
    if (const auto node = arguments.front()->as<Object>(); node.is("EditorProperty")) {
        Variant(Callable(redirect_tooltip, node.pointer(), node)).call("call_deferred"_name);
    }
    return {};
}

}  // namespace

void SettingTooltips::register_class() {
    const Class<SettingTooltips> registered(Exposure::internal);
}

void SettingTooltips::notification(int what) {
    if (what == engine::Node::NOTIFICATION_ENTER_TREE) {
        node_added_.emplace(engine::Node::get_tree(object()), "node_added"_name, Callable(watch_row, nullptr));
    } else if (what == engine::Node::NOTIFICATION_EXIT_TREE) {
        node_added_.reset();
    }
}

}  // namespace graze::gd
