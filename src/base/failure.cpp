#include "base/failure.hpp"

#include <atomic>

namespace graze {
namespace {

std::atomic<ErrorHandler> present_handler{nullptr};

}  // namespace

ErrorHandler set_error_handler(ErrorHandler handler) {
    return present_handler.exchange(handler);
}

void announce(const Error& error) {
    if (const ErrorHandler handler = present_handler.load()) {
        handler(error);
    }
}

}  // namespace graze
