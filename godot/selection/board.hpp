#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "selection/pickable_index.hpp"

namespace graze::gd {

/// The part of a GrazeSelector2D that its board works with.
class BoardWatcher : public Extension {
public:
    [[nodiscard]] virtual Announcement announcement() const = 0;
    /// Sends its signals at the end of the frame.
    virtual void announce_later() = 0;

protected:
    ~BoardWatcher() = default;
};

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

    void add(BoardWatcher& selector) { selectors_.push_back(&selector); }
    void remove(BoardWatcher& selector) { std::erase(selectors_, &selector); }
    /// The first to come, which alone follows the pointer. Null for none.
    [[nodiscard]] BoardWatcher* active_selector() const { return selectors_.empty() ? nullptr : selectors_.front(); }

    /// In the order of selecting.
    [[nodiscard]] std::vector<PickTarget*> selection() const;
    void set_selection(std::span<PickTarget* const> pickables);
    void set_selected(PickTarget& pickable, bool selected);

    [[nodiscard]] PickTarget* hovered() const { return hovered_; }
    void set_hovered(PickTarget* pickable);

    /// For a pickable that enters or leaves the tree. The selector's signals wait for the end of the frame, as the
    /// tree is locked now, and so that an army's end is one change.
    void arrive(PickTarget& pickable);
    void leave(PickTarget& pickable);

    /// Counts the edits of the selection.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    /// False if it was so already.
    bool mark(PickTarget& pickable, bool selected);
    /// Has these pickables, and then the selectors, send their signals.
    void announce(std::vector<Announcement> nodes) const;
    void announce_later() const;

    std::uint64_t viewport_;
    PickableIndex index_;
    std::vector<BoardWatcher*> selectors_;
    /// By the revision that added each.
    std::map<std::uint64_t, PickTarget*> selection_;
    std::uint64_t revision_ = 0;
    PickTarget* hovered_ = nullptr;
};

}  // namespace graze::gd
