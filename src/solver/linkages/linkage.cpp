/// Each constraint is taken as a very stiff damper, so that the unknowns are the bodies' changes of velocity, and a
/// closed loop is as well posed as a chain. Which impulses are at their bounds is found by trial: an active set.

#include "solver/linkages/linkage.hpp"

#include "solver/joints/constraints.hpp"
#include "solver/linkages/braces.hpp"

namespace graze {
namespace {

using Role = Term::Role;

/// After this many trials, impulses only go to their bounds, which must come to an end.
constexpr int open_trials = 6;

/// How a constraint's speed follows from the velocities of its bodies, as far as they can change.
struct Gradient {
    Triple a;
    Triple b;

    Gradient(const JointRow& row, const Axis& axis)
        : a{-axis.direction.x, -axis.direction.y, row.a.inverse_inertia > 0 ? -axis.arm_a : 0},
          b{axis.direction.x, axis.direction.y, row.b.inverse_inertia > 0 ? axis.arm_b : 0} {}
};

Role role_for(const Constraint& it, float impulse) {
    return impulse <= it.low || it.mass == 0 ? Role::at_low : impulse >= it.high ? Role::at_high : Role::free;
}

float bound_of(const Term& term) {
    return term.constraint->mass == 0 ? 0 : term.role == Role::at_low ? term.constraint->low : term.constraint->high;
}

class LinkageSolver {
public:
    LinkageSolver(const JointContext& context, Linkages& linkages, Linkage& linkage, JointPass pass)
        : context_(context), all_(linkages), linkage_(linkage), links_(linkages.links_of(linkage)), pass_(pass) {}

    void run() {
        for_each_term(
            [&](const Link&, Term& term) { cast(term, role_for(*term.constraint, term.constraint->impulse)); });
        for (int trial = 0; trial == 0 || !linkage_.is_factored; ++trial) {
            if (!std::exchange(linkage_.is_factored, true)) {
                factor();
            }
            find_changes();
            const bool has_engaged = review_roles(trial < open_trials);
            if (has_engaged && trial == 0) {
                engage_ropes();
            }
            for (Link& link : linkage_.is_factored&& trial < 2 * open_trials ? links_ : std::span<Link>()) {
                linkage_.is_factored &= !strengthen_braces(context_, link);
            }
        }
        apply();
    }

private:
    template <class Visit>
    void for_each_term(const Visit& visit) {
        for (Link& link : links_) {
            for (Term& term : std::span(link.terms).first(link.term_count)) {
                visit(link, term);
            }
        }
    }

    void cast(Term& term, Role role) {
        linkage_.is_factored &= (std::exchange(term.role, role) == Role::free) == (role == Role::free);
    }

    [[nodiscard]] double stiffness_of(const Constraint& it) const {
        const double rigid = it.axis.direction == Vec2{} ? linkage_.turn_stiffness : linkage_.stiffness;
        return it.yield == Yield::as_spring && it.give * rigid > 1 ? 1.0 / it.give : rigid;
    }

    /// The speed that a constraint lacks before any change.
    [[nodiscard]] double missing(const Link& link, const Constraint& it) const {
        const float speed = JointVisit{context_, *link.row, pass_}.speed_along(it.axis);
        return double{it.target(pass_)} - speed - (it.yields(pass_) ? it.impulse / stiffness_of(it) : 0);
    }

    void factor() {
        BlockMatrix& matrix = all_.matrix;
        matrix.zero(linkage_.columns);
        for (std::uint32_t column = linkage_.columns.begin; column < linkage_.columns.end; ++column) {
            const Inertia& it = context_.bodies.inertias[all_.bodies[column]];
            Block& block = matrix.diagonal(column);
            block[0][0] = block[1][1] = 1.0 / it.inverse_mass;
            block[2][2] = it.inverse_inertia > 0 ? 1.0 / it.inverse_inertia : 1;
        }
        for_each_term([&](const Link& link, const Term& term) {
            if (term.role == Role::free) {
                add_to_matrix(link, Gradient(*link.row, term.constraint->axis), stiffness_of(*term.constraint));
            }
        });
        matrix.factor(linkage_.columns);
    }

    void add_to_matrix(const Link& link, const Gradient& gradient, double stiffness) {
        BlockMatrix& matrix = all_.matrix;
        const auto [a, b] = std::pair(link.column_a, link.column_b);
        if (a != no_index) {
            add_product(matrix.diagonal(a), gradient.a, gradient.a, stiffness);
        }
        if (b != no_index) {
            add_product(matrix.diagonal(b), gradient.b, gradient.b, stiffness);
        }
        if (a != no_index && b != no_index) {
            a > b ? add_product(matrix.at(a, b), gradient.a, gradient.b, stiffness)
                  : add_product(matrix.at(b, a), gradient.b, gradient.a, stiffness);
        }
    }

    void find_changes() {
        std::vector<Triple>& changes = all_.changes;
        std::fill(changes.begin() + linkage_.columns.begin, changes.begin() + linkage_.columns.end, Triple{});
        for_each_term([&](const Link& link, const Term& term) {
            const Constraint& it = *term.constraint;
            const double impulse =
                term.role == Role::free ? stiffness_of(it) * missing(link, it) : bound_of(term) - it.impulse;
            const Gradient gradient(*link.row, it.axis);
            if (link.column_a != no_index) {
                add_scaled(changes[link.column_a], gradient.a, impulse);
            }
            if (link.column_b != no_index) {
                add_scaled(changes[link.column_b], gradient.b, impulse);
            }
        });
        all_.matrix.solve(linkage_.columns, changes);
    }

    /// The speed that a constraint lacks after the changes.
    [[nodiscard]] double shortfall(const Link& link, const Constraint& it) const {
        const Gradient gradient(*link.row, it.axis);
        return missing(link, it) - (link.column_a != no_index ? dot(gradient.a, all_.changes[link.column_a]) : 0) -
               (link.column_b != no_index ? dot(gradient.b, all_.changes[link.column_b]) : 0);
    }

    /// Sets each term's next impulse. Returns whether one has left its bound.
    bool review_roles(bool may_engage) {
        const double least = 1e-3 * context_.step.tolerances.pixel;
        bool has_engaged = false;
        for_each_term([&](const Link& link, Term& term) {
            const Constraint& it = *term.constraint;
            const double lack = it.low < it.high && it.mass > 0 ? shortfall(link, it) : 0;
            const double wanted = it.impulse + stiffness_of(it) * lack;
            if (term.role == Role::free) {
                term.next = static_cast<float>(std::clamp(wanted, -1e30, 1e30));
                cast(term, role_for(it, term.next));
                return;
            }
            term.next = bound_of(term);
            const double inwards = (wanted - term.next) * (term.role == Role::at_low ? 1 : -1);
            if (may_engage && it.low < it.high && it.mass > 0 &&
                inwards > least * std::min<double>(it.mass, stiffness_of(it))) {
                cast(term, Role::free);
                has_engaged |= link.row->kind == JointKind::rope;
            }
        });
        return has_engaged;
    }

    /// A jerk would otherwise get one rope further in each trial. Those that then push are let go again.
    void engage_ropes() {
        const float widest_gap = 4 * context_.step.tolerances.pixel;
        for (Link& link : links_) {
            const Constraint& it = *link.terms[0].constraint;
            if (link.row->kind == JointKind::rope && it.mass > 0 &&
                std::abs(it.relaxing.speed) * context_.sub_step < widest_gap) {
                cast(link.terms[0], Role::free);
            }
        }
    }

    void apply() {
        for (std::uint32_t column = linkage_.columns.begin; column < linkage_.columns.end; ++column) {
            const auto part = [&](std::size_t line) {
                return static_cast<float>(std::clamp(all_.changes[column][line], -1e30, 1e30));
            };
            Motion& velocity = context_.bodies.velocities[all_.bodies[column]];
            velocity = velocity + bounded({{part(0), part(1)}, part(2)});
            all_.solved[column] = velocity;
        }
        for_each_term([](const Link&, const Term& term) { term.constraint->impulse = term.next; });
    }

    const JointContext& context_;
    Linkages& all_;
    Linkage& linkage_;
    std::span<Link> links_;
    JointPass pass_;
};

/// By contacts, or by joints that are not its own.
bool was_disturbed(const JointContext& context, const Linkages& linkages, const Linkage& linkage) {
    for (std::uint32_t column = linkage.columns.begin; column < linkage.columns.end; ++column) {
        if (has_changed(context, linkages.bodies[column], linkages.solved[column])) {
            return true;
        }
    }
    return false;
}

}  // namespace

void begin_sub_step(const JointContext& context, Linkages& linkages, Linkage& linkage) {
    for (Link& link : linkages.links_of(linkage)) {
        const bool was_braced = link.term_count > link.row->constraint_count;
        reset_braces(context, link);
        linkage.is_factored &= !strengthen_braces(context, link) && !was_braced;
    }
}

bool solve_linkage(const JointContext& context, Linkages& linkages, Linkage& linkage, JointPass pass) {
    if (pass == JointPass::relax && context.pass == 0) {
        for (const Link& link : linkages.links_of(linkage)) {
            follow_bodies(context, *link.row);
            aim_constraints(context, *link.row);
        }
        linkage.is_factored = false;
    }
    const bool is_due = context.pass == 0 || was_disturbed(context, linkages, linkage);
    if (is_due) {
        LinkageSolver(context, linkages, linkage, pass).run();
    }
    return is_due;
}

}  // namespace graze
