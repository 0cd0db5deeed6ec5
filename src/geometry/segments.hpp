#pragma once

#include <array>
#include <memory>

#include "geometry/segment_tree.hpp"

namespace graze {

/// A piece, with room for the vertices of a segment that had to be stretched.
class HeldPiece {
public:
    explicit HeldPiece(const Piece& piece) : piece_(piece) {}
    HeldPiece(Vec2 from, Vec2 to) {
        const Vec2 normal = edge_normal(from, to);
        points_ = {from, to, normal, -normal};
        piece_ = {points_.data(), points_.data() + 2, normal == Vec2{} ? 1U : 2U};
    }
    HeldPiece(const HeldPiece&) = delete;
    HeldPiece& operator=(const HeldPiece&) = delete;
    ~HeldPiece() = default;

    const Piece& operator*() const { return piece_; }
    const Piece* operator->() const { return &piece_; }

private:
    Piece piece_;
    std::array<Vec2, 4> points_;
};

/// The segments of a concave shape under a linear map. The map is applied to what a search looks at, so stretching an
/// outline costs the same however long it is, and its segments keep their numbers.
class Segments {
public:
    explicit Segments(std::span<const Vec2> ends) : tree_(std::make_shared<SegmentTree>(ends)) {}
    Segments(const Segments& source, const Transform& stretch)
        : tree_(source.tree_), stretch_(stretch), is_stretched_(true) {}

    [[nodiscard]] std::uint32_t size() const { return tree_->size(); }
    [[nodiscard]] std::size_t size_with_chords() const { return tree_->size_with_chords(); }
    [[nodiscard]] bool is_stretched() const { return is_stretched_; }
    [[nodiscard]] Bounds bounds() const { return stretched(tree_->bounds()); }
    [[nodiscard]] Bounds bounds(std::uint32_t index) const { return stretched(tree_->bounds(index)); }

    [[nodiscard]] HeldPiece piece(std::uint32_t index) const {
        const Piece plain = tree_->piece(index);
        if (!is_stretched_) {
            return HeldPiece(plain);
        }
        return {apply_basis(stretch_, plain.vertices[0]), apply_basis(stretch_, plain.vertices[1])};
    }

    /// As `SegmentTree::search`.
    template <class Wanted, class Visit>
    void search(const Wanted& wanted, const Visit& visit, float tolerance = 0) const {
        const float scale = is_stretched_ ? length({length(stretch_.x), length(stretch_.y)}) : 1;
        tree_->search([&](const Bounds& box) { return wanted(stretched(box)); }, visit,
                      scale > 0 ? tolerance / scale : 0);
    }

private:
    [[nodiscard]] Bounds stretched(const Bounds& box) const {
        return is_stretched_ ? bounds_under(box, stretch_) : box;
    }

    std::shared_ptr<const SegmentTree> tree_;
    Transform stretch_;
    bool is_stretched_ = false;
};

}  // namespace graze
