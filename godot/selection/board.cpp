#include "selection/board.hpp"

#include <unordered_map>
#include <unordered_set>

#include "generated/selection/engine.hpp"

namespace graze::gd {
namespace {

/// By the viewport's id. Nodes enter and leave the tree on the main thread only.
std::unordered_map<std::uint64_t, std::weak_ptr<Board>> boards;

}  // namespace

std::shared_ptr<Board> Board::of(Object node) {
    const std::uint64_t viewport = engine::Node::get_viewport(node).id();
    std::shared_ptr<Board> board = boards[viewport].lock();
    if (!board) {
        board = std::make_shared<Board>(viewport);
        boards[viewport] = board;
    }
    return board;
}

Board::~Board() {
    boards.erase(viewport_);
}

std::vector<PickTarget*> Board::selection() const {
    std::vector<PickTarget*> pickables;
    pickables.reserve(selection_.size());
    for (const auto& [revision, pickable] : selection_) {
        pickables.push_back(pickable);
    }
    return pickables;
}

void Board::set_selection(std::span<PickTarget* const> pickables) {
    const std::unordered_set<PickTarget*> kept(pickables.begin(), pickables.end());
    std::vector<PickTarget*> affected = selection();
    affected.insert(affected.end(), pickables.begin(), pickables.end());
    std::vector<Announcement> changed;
    for (PickTarget* const pickable : affected) {
        if (mark(*pickable, kept.contains(pickable))) {
            changed.push_back(pickable->announcement());
        }
    }
    announce(std::move(changed));
}

void Board::set_selected(PickTarget& pickable, bool selected) {
    if (mark(pickable, selected)) {
        announce({pickable.announcement()});
    }
}

void Board::set_hovered(PickTarget* pickable) {
    if (pickable == hovered_) {
        return;
    }
    std::vector<Announcement> changed;
    for (const PickTarget* const affected : {std::exchange(hovered_, pickable), pickable}) {
        if (affected != nullptr) {
            changed.push_back(affected->announcement());
        }
    }
    announce(std::move(changed));
}

void Board::arrive(PickTarget& pickable) {
    if (pickable.is_selected() && mark(pickable, true)) {
        announce_later();
    }
}

void Board::leave(PickTarget& pickable) {
    const bool was_hovered = hovered_ == &pickable;
    if (was_hovered) {
        hovered_ = nullptr;
    }
    if (mark(pickable, false) || was_hovered) {
        announce_later();
    }
}

bool Board::mark(PickTarget& pickable, bool selected) {
    if ((pickable.selected_at_ != 0) == selected) {
        return false;
    }
    ++revision_;
    if (selected) {
        selection_.emplace(revision_, &pickable);
    } else {
        selection_.erase(pickable.selected_at_);
    }
    pickable.selected_ = selected;
    pickable.selected_at_ = selected ? revision_ : 0;
    return true;
}

void Board::announce(std::vector<Announcement> nodes) const {
    for (const BoardWatcher* const selector : selectors_) {
        nodes.push_back(selector->announcement());
    }
    for (const Announcement& announcement : nodes) {
        announcement.send(announcement.node);
    }
}

void Board::announce_later() const {
    for (BoardWatcher* const selector : selectors_) {
        selector->announce_later();
    }
}

}  // namespace graze::gd
