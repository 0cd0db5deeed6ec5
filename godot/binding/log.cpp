#include "binding/log.hpp"

#include <string>

#include "binding/interface.hpp"

namespace graze::gd {
namespace {

void print(GDExtensionInterfacePrintError printer, std::string_view call, std::string_view cause) {
    const std::string function(call);
    const std::string text = function + ": " + std::string(cause);
    printer(text.c_str(), function.c_str(), "Graze", 0, 0);
}

}  // namespace

void log_error(std::string_view call, std::string_view cause) {
    print(api.print_error, call, cause);
}

void log_warning(std::string_view call, std::string_view cause) {
    print(api.print_warning, call, cause);
}

}  // namespace graze::gd
