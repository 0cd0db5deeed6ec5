#include "editor/help.hpp"

#include "binding/interface.hpp"

namespace graze::gd {

void load_help_page(const char* xml) {
    // Only the editor has this function, so it cannot be loaded with the rest of the interface.
    reinterpret_cast<void (*)(const char*)>(api.find("editor_help_load_xml_from_utf8_chars"))(xml);
}

}  // namespace graze::gd
