#include "nodes/board.hpp"

#include <unordered_map>
#include <unordered_set>

#include "generated/nodes/engine.hpp"
#include "nodes/pickable.hpp"
#include "nodes/selector.hpp"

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

std::vector<Pickable*> Board::selection() const {
    std::vector<Pickable*> pickables;
    pickables.reserve(selection_.size());
    for (const auto& [revision, pickable] : selection_) {
        pickables.push_back(pickable);
    }
    return pickables;
}

void Board::set_selection(std::span<Pickable* const> pickables) {
    const std::unordered_set<Pickable*> kept(pickables.begin(), pickables.end());
    std::vector<Pickable*> affected = selection();
    affected.insert(affected.end(), pickables.begin(), pickables.end());
    std::vector<std::uint64_t> changed;
    for (Pickable* const pickable : affected) {
        if (mark(*pickable, kept.contains(pickable))) {
            changed.push_back(pickable->object().id());
        }
    }
    announce(std::move(changed));
}

void Board::set_selected(Pickable& pickable, bool selected) {
    if (mark(pickable, selected)) {
        announce({pickable.object().id()});
    }
}

void Board::set_hovered(Pickable* pickable) {
    if (pickable != hovered_) {
        announce({id_of(std::exchange(hovered_, pickable)), id_of(pickable)});
    }
}

void Board::arrive(Pickable& pickable) {
    if (pickable.is_selected() && mark(pickable, true)) {
        announce_later();
    }
}

void Board::leave(Pickable& pickable) {
    const bool was_hovered = hovered_ == &pickable;
    if (was_hovered) {
        hovered_ = nullptr;
    }
    if (mark(pickable, false) || was_hovered) {
        announce_later();
    }
}

bool Board::mark(Pickable& pickable, bool selected) {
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

void Board::announce(std::vector<std::uint64_t> nodes) const {
    for (const Selector* const selector : selectors_) {
        nodes.push_back(selector->object().id());
    }
    for (const std::uint64_t id : nodes) {
        Pickable::announce(id);
        Selector::announce(id);
    }
}

void Board::announce_later() const {
    for (Selector* const selector : selectors_) {
        selector->announce_later();
    }
}

}  // namespace graze::gd
