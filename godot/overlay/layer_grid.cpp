#include "overlay/layer_grid.hpp"

#include <bit>

#include "extras/explain.hpp"

namespace graze::gd {
namespace {

constexpr int layer_count = 32;
/// The row of the objects that are on no layer.
constexpr int no_layer = layer_count;

/// The masks of the objects on one layer.
struct Scanned {
    std::uint32_t by_some = 0;
    std::uint32_t by_all = all_layers;
};

std::vector<int> bits_of(std::uint64_t set) {
    std::vector<int> bits;
    for (; set != 0; set &= set - 1) {
        bits.push_back(std::countr_zero(set));
    }
    return bits;
}

std::string cell(const std::string& text) {
    return "[cell padding=6,1,6,1]" + text + "[/cell]";
}

std::string row_title(int row) {
    if (row == no_layer) {
        return "no layer";
    }
    std::string title = std::to_string(row + 1) + " ";
    for (const char letter : layer_name(row)) {
        title += letter == '[' ? "[lb]" : std::string(1, letter);
    }
    return title;
}

const char* verdict(const Scanned& scanned, int column) {
    if ((scanned.by_some >> column & 1U) == 0) {
        return "[color=gray]-[/color]";
    }
    return (scanned.by_all >> column & 1U) != 0 ? "[color=palegreen]all[/color]" : "[color=gold]some[/color]";
}

}  // namespace

std::string layer_grid(const Space& space) {
    std::array<Scanned, layer_count + 1> rows;
    std::uint64_t used = 0;
    for (const ObjectRecord& object : store->objects.slots()) {
        if (!object.is_in(space)) {
            continue;
        }
        const Filter filter = *space.world.filter(object.id);
        used |= filter.layer;
        if (is_static(object)) {
            continue;
        }
        const std::uint64_t own_rows = filter.layer != 0 ? filter.layer : std::uint64_t{1} << no_layer;
        used |= own_rows;
        for (const int row : bits_of(own_rows)) {
            rows[row].by_some |= filter.mask;
            rows[row].by_all &= filter.mask;
        }
    }
    const std::vector<int> columns = bits_of(used & all_layers);
    std::string table = "[table=" + std::to_string(columns.size() + 1) + "]" + cell("Objects on layer… scan:");
    for (const int column : columns) {
        table += cell(std::to_string(column + 1));
    }
    for (const int row : bits_of(used)) {
        table += cell(row_title(row));
        for (const int column : columns) {
            table += cell(verdict(rows[row], column));
        }
    }
    return table + "[/table]";
}

}  // namespace graze::gd
