#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "nodes/pickable_index.hpp"

namespace graze::gd {

class Selector;

/// What the pickables and the selector of one viewport share. It lives while one of them is in the tree.
///
/// Each edit changes all state first and sends its signals last, so that handlers see a settled selection and may
/// edit it again, or free anything. The caller too may be gone when an edit returns.
class Board {
public:
    [[nodiscard]] static std::shared_ptr<Board> of(Object node);

    explicit Board(std::uint64_t viewport) : viewport_(viewport) {}
    Board(const Board&) = delete;
    Board& operator=(const Board&) = delete;
    ~Board();

    [[nodiscard]] PickableIndex& index() { return index_; }

    void add(Selector& selector) { selectors_.push_back(&selector); }
    void remove(Selector& selector) { std::erase(selectors_, &selector); }
    /// The first to come, which alone follows the pointer. Null for none.
    [[nodiscard]] Selector* active_selector() const { return selectors_.empty() ? nullptr : selectors_.front(); }

    /// In the order of selecting.
    [[nodiscard]] std::vector<Pickable*> selection() const;
    void set_selection(std::span<Pickable* const> pickables);
    void set_selected(Pickable& pickable, bool selected);

    [[nodiscard]] Pickable* hovered() const { return hovered_; }
    void set_hovered(Pickable* pickable);

    /// For a pickable that enters or leaves the tree. The selector's signals wait for the end of the frame, as the
    /// tree is locked now, and so that an army's end is one change.
    void arrive(Pickable& pickable);
    void leave(Pickable& pickable);

    /// Counts the edits of the selection.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    /// False if it was so already.
    bool mark(Pickable& pickable, bool selected);
    /// Has the pickables with these ids, and then the selectors, send their signals.
    void announce(std::vector<std::uint64_t> nodes) const;
    void announce_later() const;

    std::uint64_t viewport_;
    PickableIndex index_;
    std::vector<Selector*> selectors_;
    /// By the revision that added each.
    std::map<std::uint64_t, Pickable*> selection_;
    std::uint64_t revision_ = 0;
    Pickable* hovered_ = nullptr;
};

}  // namespace graze::gd
