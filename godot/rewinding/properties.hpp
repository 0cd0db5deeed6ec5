#pragma once

/// The properties of Godot's own nodes that bear on physics, and that a rewind puts back.

#include <map>
#include <string>
#include <vector>

#include "binding/variant.hpp"

namespace graze::gd {

using Names = std::vector<StringName>;
using Values = std::vector<Variant>;

class Properties {
public:
    /// Valid while this lives.
    const Names& names_for(Object node);

private:
    std::map<std::string, Names> by_class_;
};

void read_properties(Object node, const Names& names, Values& values);
/// Sets those that differ. `values` may lack the last ones.
void put_back_properties(Object node, const Names& names, const Values& values);

}  // namespace graze::gd
