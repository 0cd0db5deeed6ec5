#pragma once

#include <forward_list>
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

/// The pickables of one viewport, as units of a Picker in the viewport's coordinates. Queries give those that are
/// visible, front first.
class PickableIndex {
public:
    /// A pickable's place in the index, while it is in the tree.
    class Entry {
    public:
        Entry(PickableIndex& index, PickTarget& pickable);
        Entry(const Entry&) = delete;
        Entry& operator=(const Entry&) = delete;
        ~Entry();

        /// Its own transform or its sprite's frame has changed.
        void mark_stale();
        /// Its polygon, its sprite's path or its layer has changed.
        void reset();
        /// The sprite's opaque pixels, in the pickable's coordinates.
        [[nodiscard]] Figure sprite_figure();

    private:
        friend class PickableIndex;

        struct Rank;

        void find_sprite();
        void release_sprite();
        void update();
        void set_outline(OutlineId outline);
        [[nodiscard]] bool is_visible() const;
        [[nodiscard]] Rank rank() const;

        PickableIndex& index_;
        PickTarget& pickable_;
        UnitId id_;
        std::size_t slot_;
        Placements::Id placement_;
        Placements::Id sprite_ = Placements::none;
        SpriteKind sprite_kind_ = SpriteKind::none;
        /// To the signals of a sprite whose pixels are the outline.
        std::forward_list<Connection> sprite_changes_;
        std::optional<Connection> sprite_left_;
        OutlineId outline_{};
        /// The item that the outline moves with.
        Placements::Id carrier_ = Placements::none;
        /// From the outline's coordinates to the carrier's.
        Transform local_;
        /// The refresh in which the picker last learnt where it is.
        std::uint64_t placed_in_ = 0;
        bool was_reset_ = true;
    };

    PickableIndex();

    /// Null for none. With no unit at the point, the nearest within `radius`.
    PickTarget* pick(Vec2 point, std::uint32_t mask, float radius, Freshness freshness);
    std::vector<PickTarget*> pick_all(Vec2 point, std::uint32_t mask);
    std::vector<PickTarget*> pick_rect(const Bounds& box, std::uint32_t mask);

    /// Both ends of each edge.
    [[nodiscard]] std::vector<Vec2> edges(const Figure& figure) const;

private:
    /// All that a refresh reads of a pickable that has not changed.
    struct Slot {
        Entry* entry = nullptr;
        Lookout lookout;  ///< For the carrier.
        Placements::Id sprite = Placements::none;
        Placements::Id unit = Placements::none;  ///< The pickable's parent.
        bool stale = true;
        bool shows_sprite = false;
    };

    /// Tells the picker where the pickables are that may be in `region`. It keeps old places for the others.
    void refresh(const Bounds& region, Freshness freshness);
    void place(Entry& entry);
    [[nodiscard]] std::vector<PickTarget*> visible_front_first(std::span<const UnitId> ids) const;
    [[nodiscard]] PickTarget* nearest_visible(Vec2 point, std::uint32_t mask, float radius) const;

    Picker picker_;
    OutlineCache outlines_;
    Placements placements_;
    std::vector<Slot> slots_;
    std::unordered_map<UnitId, const Entry*> entries_;
    std::uint64_t refreshes_ = 0;
};

}  // namespace graze::gd
