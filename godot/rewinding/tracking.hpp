#pragma once

#include <string>

#include "rewinding/properties.hpp"
#include "rewinding/timeline.hpp"

namespace graze::gd {

/// The game's own properties, and their past. Getters and setters may run scripts, so none of it is under the lock.
class Tracking {
public:
    struct Subject {
        std::uint64_t object = 0;
        /// The object itself for a node. For any other, the spawned node that was being made when it was tracked, if
        /// any. It counts only while that node is in the tree.
        std::uint64_t node = 0;
        Names names;
        bool has_complained = false;
    };

    /// Returns why not, or nothing.
    std::optional<std::string> add(Object object, const Names& names, std::uint64_t being_spawned);

    void note(Tick tick);
    void undo(Tick tick);
    /// Sets what differs from the last note, or from what `undo` or `seed` has left.
    void put_back();
    void forget_before(Tick tick);

    /// Of the present values, whatever the order in which nodes were tracked.
    [[nodiscard]] std::uint64_t hash(Object root) const;

    /// For bytes. Those that count now, in the order of their tracking.
    [[nodiscard]] std::vector<Subject> subjects() const;
    [[nodiscard]] Values values_of(const Subject& subject) const;
    void seed(std::uint64_t object, const Values& values);

private:
    struct Copy {
        Variant value;
        std::uint64_t hash = 0;

        [[nodiscard]] bool is_like(const Variant& other) const;
        friend bool operator==(const Copy&, const Copy&) = default;
    };
    using Copies = std::vector<Copy>;

    void note(Tick tick, std::size_t place);

    std::vector<Subject> subjects_;
    Timeline<Copies> copies_;
    Copies spare_;
    Keys undone_;
};

}  // namespace graze::gd
