#include "nodes/registration.hpp"

#include "nodes/gestures.hpp"
#include "nodes/pickable.hpp"
#include "nodes/script_picker.hpp"
#include "nodes/selector.hpp"

namespace graze::gd {

void register_picking() {
    ScriptPicker::register_class();
    Pickable::register_class();
    Selector::register_class();
    Gestures::register_class();
}

}  // namespace graze::gd
