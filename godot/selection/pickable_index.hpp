#pragma once

#include <forward_list>
#include <list>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "binding/connection.hpp"
#include "graze/picker.hpp"
#include "selection/lookout.hpp"
#include "selection/outline_cache.hpp"
#include "selection/pick_target.hpp"

namespace graze::gd {

/// How new the frames, flips and offsets of the sprites near a query must be. Transforms are always current.
enum class Freshness : std::uint8_t {
    current,   ///< Every sprite is asked.
    as_drawn,  ///< Only those that have been drawn anew are asked.
};

/// What decides the front unit after the canvas layer and the z index. Scripts see the values.
enum class PickOrder : std::uint8_t { by_y, as_drawn };

struct PickRules {
    std::uint32_t mask = 1;
    PickOrder order = PickOrder::by_y;
};

/// The pickables of one viewport, as units of a Picker in the viewport's coordinates. Queries give those that are
/// visible, front first.
class PickableIndex {
    class Part;

public:
    /// A pickable's place in the index, while it is in the tree.
    class Entry {
    public:
        Entry(PickableIndex& index, PickTarget& pickable);
        Entry(const Entry&) = delete;
        Entry& operator=(const Entry&) = delete;
        ~Entry();

        /// Its own transform has changed.
        void mark_stale();
        /// Its polygon, its sprite's path, the nodes under that or its layer have changed.
        void reset();
        /// Both ends of each edge of the visible sprites' opaque pixels, in the pickable's coordinates.
        [[nodiscard]] std::vector<Vec2> sprite_edges();
        /// Changes when those do, and costs less.
        [[nodiscard]] std::vector<Figure> sprite_figures();

    private:
        friend class PickableIndex;

        /// Makes the parts.
        void gather();
        void gather_under(Object node);
        /// Calls `visit(figure)` for each visible sprite. The next may retire its outline.
        template <class Visit>
        void for_each_figure(const Visit& visit);

        PickableIndex& index_;
        PickTarget& pickable_;
        Placements::Id placement_;
        std::list<Part> parts_;
        std::forward_list<Connection> tree_changes_;
        std::optional<std::list<Entry*>::iterator> waiting_at_;  ///< In `ungathered_`.
    };

    PickableIndex();

    /// Null for none. With no unit at the point, the nearest within `radius`.
    PickTarget* pick(Vec2 point, const PickRules& rules, float radius, Freshness freshness);
    std::vector<PickTarget*> pick_all(Vec2 point, const PickRules& rules);
    std::vector<PickTarget*> pick_rect(const Bounds& box, const PickRules& rules);

private:
    /// One outline of a pickable, which is one unit of the picker: its polygon, or the pixels of one sprite.
    class Part {
    public:
        /// `drawn` is the item whose visibility and z index count, if that is not the pickable.
        Part(Entry& owner, Object drawn, SpriteKind sprite_kind);
        Part(const Part&) = delete;
        Part& operator=(const Part&) = delete;
        ~Part();

        void mark_stale();
        /// Godot can free a node with no signal.
        [[nodiscard]] bool exists() const;
        void update();
        [[nodiscard]] bool is_visible() const;
        [[nodiscard]] Object drawn() const { return entry.index_.placements_.item(drawn_id()); }
        [[nodiscard]] Placements::Id drawn_id() const { return sprite != Placements::none ? sprite : entry.placement_; }

        Entry& entry;
        UnitId id;
        std::size_t slot;
        Placements::Id sprite;
        SpriteKind kind;  ///< None for a polygon.
        /// The item that the outline moves with.
        Placements::Id carrier = Placements::none;
        /// From the outline's coordinates to the carrier's.
        Transform local;
        /// The refresh in which the picker last learnt where it is.
        std::uint64_t placed_in = 0;

    private:
        std::forward_list<Connection> sprite_changes_;
        OutlineId outline_{};
    };

    /// All that a refresh reads of a part that has not changed.
    struct Slot {
        Part* part = nullptr;
        Lookout lookout;  ///< For the carrier.
        Placements::Id sprite = Placements::none;
        Placements::Id unit = Placements::none;  ///< The pickable's parent.
        bool stale = true;
        bool shows_sprite = false;
    };
    struct Rank;

    /// Tells the picker where the parts are that may be in `region`. It keeps old places for the others.
    void refresh(const Bounds& region, Freshness freshness);
    /// False if it came upon a part whose sprite is gone.
    bool place_parts(const Bounds& region, Freshness freshness);
    void place(Part& part);
    [[nodiscard]] Rank rank_of(const Part& part, PickOrder order) const;
    [[nodiscard]] std::vector<PickTarget*> visible_front_first(std::span<const UnitId> ids, PickOrder order) const;
    [[nodiscard]] PickTarget* nearest_visible(Vec2 point, const PickRules& rules, float radius) const;

    Picker picker_;
    OutlineCache outlines_;
    Placements placements_;
    std::vector<Slot> slots_;
    std::unordered_map<UnitId, const Part*> parts_;
    std::list<Entry*> ungathered_;
    UnitId last_part_ = 0;
    std::uint64_t refreshes_ = 0;
};

}  // namespace graze::gd
