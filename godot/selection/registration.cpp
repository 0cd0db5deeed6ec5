#include "selection/registration.hpp"

#include "selection/gestures.hpp"
#include "selection/pickable.hpp"
#include "selection/script_picker.hpp"
#include "selection/selector.hpp"

namespace graze::gd {

void register_picking() {
    ScriptPicker::register_class();
    Pickable::register_class();
    Selector::register_class();
    Gestures::register_class();
}

}  // namespace graze::gd
