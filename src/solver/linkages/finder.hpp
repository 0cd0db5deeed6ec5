#pragma once

#include "solver/linkages/linkage.hpp"

namespace graze {

/// Finds the groups of joints that gain from being solved together, and can afford it. It keeps only its memory.
class LinkageFinder {
public:
    /// For rows that are prepared. It marks those that it takes.
    void find(const JointContext& context, std::span<JointRow> rows, Linkages& linkages);

private:
    struct Node {
        std::uint32_t first_end = no_index;  ///< An end is twice the place of a row, plus one for its B.
        std::uint32_t rank = no_index;       ///< Its place in its group.
    };

    void list_ends();
    void gather(BodyIndex first);
    [[nodiscard]] bool gains() const;
    [[nodiscard]] bool add_columns(BlockMatrix& matrix);
    void add_linkage(Linkages& linkages, std::uint32_t first_column) const;
    template <class Visit>
    void for_each_joint(BodyIndex body, const Visit& visit) const;

    const JointContext* context_ = nullptr;
    std::span<JointRow> rows_;
    ArrayBy<BodyIndex, Node> nodes_;  ///< Blank between calls.
    std::vector<std::uint32_t> next_ends_;
    std::vector<BodyIndex> listed_;
    /// One group. Its bodies are in the order of a breadth-first search.
    std::vector<BodyIndex> bodies_;
    std::vector<JointRow*> joints_;
    std::vector<std::uint32_t> later_;
};

}  // namespace graze
