#include "solver/linkages/finder.hpp"

#include <algorithm>

#include "solver/joints/constraints.hpp"

namespace graze {
namespace {

/// A net costs more to factor the wider it is. One beyond these is solved in turn.
constexpr std::size_t most_loops = 64;
constexpr std::size_t products_per_body = 4;
constexpr std::size_t spare_products = 1200;
/// Pins in turn cope with a load of this many times the lightest link.
constexpr float lopsided = 5;
/// On the whole mass, a linkage is this much stiffer from end to end than one joint that is solved in turn.
constexpr double firmness = 2;

/// A pin whose body was placed is closed gently, and not here.
bool can_link(const JointRow& row) {
    return row.constraint_count > 0 || (row.is_simple_pin && row.drift == Vec2{});
}

bool is_rigid(const JointRow::Side& side) {
    return side.inverse_mass > 0;
}

}  // namespace

/// Calls `visit(row, the other side)`.
template <class Visit>
void LinkageFinder::for_each_joint(BodyIndex body, const Visit& visit) const {
    for (std::uint32_t end = nodes_[body].first_end; end != no_index; end = next_ends_[end]) {
        JointRow& row = rows_[end / 2];
        visit(row, end % 2 == 0 ? row.b : row.a);
    }
}

void LinkageFinder::list_ends() {
    next_ends_.resize(2 * rows_.size());
    listed_.clear();
    for (std::uint32_t end = 0; end < next_ends_.size(); ++end) {
        const JointRow& row = rows_[end / 2];
        if (const JointRow::Side& side = end % 2 == 0 ? row.a : row.b; can_link(row) && is_rigid(side)) {
            nodes_.resize(std::max<std::size_t>(nodes_.size(), number_of(side.body) + 1));
            next_ends_[end] = std::exchange(nodes_[side.body].first_end, end);
            if (next_ends_[end] == no_index) {
                listed_.push_back(side.body);
            }
        }
    }
}

void LinkageFinder::gather(BodyIndex first) {
    bodies_.assign(1, first);
    joints_.clear();
    nodes_[first].rank = 0;
    for (std::uint32_t rank = 0; rank < bodies_.size(); ++rank) {
        for_each_joint(bodies_[rank], [&](JointRow& row, const JointRow::Side& other) {
            if (is_rigid(other) && nodes_[other.body].rank == no_index) {
                nodes_[other.body].rank = static_cast<std::uint32_t>(bodies_.size());
                bodies_.push_back(other.body);
            }
            if (!is_rigid(other) || nodes_[other.body].rank > rank) {
                joints_.push_back(&row);
            }
        });
    }
}

/// Games are tuned to the sag of a bridge of pins, so pins alone are taken only as a loaded chain with one end free.
bool LinkageFinder::gains() const {
    if (joints_.size() > 2 * bodies_.size() + most_loops) {
        return false;
    }
    std::array<std::size_t, 8> kinds{};
    std::size_t inner = 0;
    for (const JointRow* row : joints_) {
        ++kinds[static_cast<std::size_t>(row->kind)];
        inner += is_rigid(row->a) && is_rigid(row->b) ? 1 : 0;
    }
    const auto count = [&](JointKind kind) { return kinds[static_cast<std::size_t>(kind)]; };
    if (inner >= bodies_.size() + most_loops) {
        return false;
    }
    if (count(JointKind::weld) + count(JointKind::slider) + count(JointKind::rope) > 0) {
        return joints_.size() > 1 || count(JointKind::rope) == 0;
    }
    const auto inverse_mass = [&](BodyIndex body) { return context_->bodies.inertias[body].inverse_mass; };
    const auto [heaviest, lightest] = std::ranges::minmax(bodies_, {}, inverse_mass);
    return count(JointKind::pin) > 1 && joints_.size() <= bodies_.size() &&
           inverse_mass(lightest) > lopsided * inverse_mass(heaviest);
}

/// The last body that was found comes first, so that a tree needs no more blocks than it has joints (reverse
/// Cuthill-McKee order).
bool LinkageFinder::add_columns(BlockMatrix& matrix) {
    const std::uint32_t last = matrix.size() + static_cast<std::uint32_t>(bodies_.size()) - 1;
    std::size_t products = 0;
    for (auto rank = static_cast<std::uint32_t>(bodies_.size()); rank-- > 0;) {
        later_.clear();
        for_each_joint(bodies_[rank], [&](const JointRow&, const JointRow::Side& other) {
            if (is_rigid(other) && nodes_[other.body].rank < rank) {
                later_.push_back(last - nodes_[other.body].rank);
            }
        });
        products += matrix.add_column(later_);
        if (products > products_per_body * bodies_.size() + spare_products) {
            return false;
        }
    }
    return true;
}

void LinkageFinder::add_linkage(Linkages& linkages, std::uint32_t first_column) const {
    const JointContext& context = *context_;
    const std::uint32_t end = linkages.matrix.size();
    Linkage it{{first_column, end},
               static_cast<std::uint32_t>(linkages.links.size()),
               static_cast<std::uint32_t>(joints_.size())};
    const double scale = firmness * it.link_count * context.softness.mass_scale / context.softness.impulse_scale;
    const Vec2 origin = context.bodies.centers[joints_[0]->a.body].position + joints_[0]->a.arm;
    for (const BodyIndex body : bodies_) {
        const Inertia& inertia = context.bodies.inertias[body];
        const double spread = length_squared(context.bodies.centers[body].position - origin);
        it.stiffness += scale / inertia.inverse_mass;
        it.turn_stiffness +=
            scale * (spread / inertia.inverse_mass + (inertia.inverse_inertia > 0 ? 1.0 / inertia.inverse_inertia : 0));
    }
    linkages.all.push_back(it);
    linkages.bodies.insert(linkages.bodies.end(), bodies_.rbegin(), bodies_.rend());
    const auto column_of = [&](const JointRow::Side& side) {
        return is_rigid(side) ? end - 1 - nodes_[side.body].rank : no_index;
    };
    for (JointRow* row : joints_) {
        if (row->is_simple_pin) {
            row->is_plain_pin = false;
            start_constraints(context, *row, {row->impulse});
        }
        row->is_linked = true;
        Link& link = linkages.links.emplace_back(Link{row, column_of(row->a), column_of(row->b)});
        for (; link.term_count < row->constraint_count; ++link.term_count) {
            Constraint& constraint = constraint_of(context, *row, link.term_count);
            link.terms[link.term_count] = {&constraint, constraint.impulse};
        }
    }
}

void LinkageFinder::find(const JointContext& context, std::span<JointRow> rows, Linkages& linkages) {
    context_ = &context;
    rows_ = rows;
    linkages.all.clear();
    linkages.links.clear();
    linkages.bodies.clear();
    linkages.matrix.truncate(0);
    list_ends();
    for (const BodyIndex body : listed_) {
        if (nodes_[body].rank == no_index) {
            const std::uint32_t first_column = linkages.matrix.size();
            gather(body);
            gains() && add_columns(linkages.matrix) ? add_linkage(linkages, first_column)
                                                    : linkages.matrix.truncate(first_column);
        }
    }
    for (const BodyIndex body : listed_) {
        nodes_[body] = {};
    }
    linkages.changes.resize(linkages.bodies.size());
    linkages.solved.resize(linkages.bodies.size());
}

}  // namespace graze
