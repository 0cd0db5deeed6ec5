// Finds the soldiers under a click and in a drag box.

#include <graze/picker.hpp>
#include <iostream>
#include <vector>

int main() {
    graze::Picker picker;

    // An arrowhead with a notch underneath, standing on its origin. All the soldiers share it.
    const std::vector<graze::Vec2> arrowhead{{0, -32}, {16, 0}, {0, -10}, {-16, 0}};
    const graze::Result<graze::OutlineId> outline = picker.add_outline(arrowhead);
    if (!outline) {
        std::cerr << outline.error().message() << '\n';
        return 1;
    }
    for (const graze::UnitId id : {1, 2, 3}) {
        picker.add_unit(id, *outline, {});
    }

    // Each frame, hand over every position, in the order of picker.ids().
    const std::vector<graze::Vec2> positions{{100, 100}, {104, 106}, {300, 100}};
    picker.set_positions(positions);

    // Soldiers 1 and 2 both hold this point, and 2 stands lower on the screen.
    std::cout << "click: " << picker.pick({102, 85}).value_or(-1) << '\n';
    std::cout << "click in the notch: " << picker.pick({300, 95}).value_or(-1) << '\n';
    std::cout << "touch in the notch: " << picker.pick({300, 95}, graze::all_layers, 8).value_or(-1) << '\n';
    for (const graze::UnitId id : picker.pick_rect({{0, 0}, {200, 200}})) {
        std::cout << "in the box: " << id << '\n';
    }
}
