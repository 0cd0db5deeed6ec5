#pragma once

/// The saved versions of one world's state. They share all pages in which they agree, so saving and going back cost
/// what has changed, in time and in memory.

#include <tuple>
#include <vector>

#include "rollback/page_trees.hpp"
#include "rollback/paging.hpp"

namespace graze {

using Tables = decltype(tables_of(std::declval<State&>()));
inline constexpr std::size_t table_count = std::tuple_size_v<Tables>;

/// A tuple of `Map<T>` for each T of `Tuple`.
template <template <class> class Map, class Tuple>
struct Mapped;
template <template <class> class Map, class... Types>
struct Mapped<Map, std::tuple<Types...>> {
    using Type = std::tuple<Map<std::remove_reference_t<Types>>...>;
};

/// The tables of a state at one moment.
struct Pages {
    std::array<Root, table_count> roots{};
    std::array<std::uint32_t, table_count> sizes{};
};

/// A state at one moment, but for its swarms.
struct Version {
    template <class Set>
    struct ListOf;
    template <class Index>
    struct ListOf<FlagSet<Index>> : std::vector<Index> {};

    Pages pages;
    Mapped<ListOf, decltype(passing_sets_of(std::declval<State&>()))>::Type passing_sets;
    Mapped<std::type_identity_t, decltype(whole_parts_of(std::declval<State&>()))>::Type whole_parts;
};

/// Each `Pages` holds a use of its trees, which ends with `release`. The caller guards the archive against threads.
class Archive {
public:
    /// `base` is what `state` was when it was last saved or put back, or empty. It becomes what `state` is now.
    void update(State& state, Pages& base);
    /// Makes `version` the same as `state`.
    void save(State& state, Pages& base, Version& version);
    /// Makes `state`, which is the same as `base`, and `base` too, the same as `version`.
    void put_back(State& state, Pages& base, const Version& version);
    void release(Pages& pages);

    /// Replaces `items` with the sorted numbers of the rows of a table that may differ, or that only one side has.
    template <TableNumber Number, class Index>
    void list_differences(const Pages& first, const Pages& second, std::vector<Index>& items) {
        constexpr std::uint32_t page_size = Trees<Number>::page_size;
        const bool in_order = first.sizes[Number] >= second.sizes[Number];
        const Pages& longer = in_order ? first : second;
        items.clear();
        std::get<Number>(trees_).for_each_unshared(
            longer.roots[Number], (in_order ? second : first).roots[Number], [&](std::uint32_t page, const auto&) {
                for (std::uint32_t row = page * page_size; row < std::min((page + 1) * page_size, longer.sizes[Number]);
                     ++row) {
                    items.push_back(Index{row});
                }
            });
    }

    /// `digest_rows(begin, end)` is asked only for the pages that no earlier call has seen.
    template <TableNumber Number, class DigestRows>
    Digest digest(const Pages& pages, const DigestRows& digest_rows) {
        constexpr std::uint32_t page_size = Trees<Number>::page_size;
        return std::get<Number>(trees_).digest(pages.roots[Number], [&](std::uint32_t page) {
            return digest_rows(page * page_size, std::min((page + 1) * page_size, pages.sizes[Number]));
        });
    }

private:
    template <class AnyTable>
    struct TreesOf;
    template <class Changed, class... Columns>
    struct TreesOf<Table<Changed, Columns...>>
        : PageTrees<std::tuple<std::array<typename Paging<Columns>::Item, Changed::page_size>...>> {
        static constexpr std::uint32_t page_size = Changed::page_size;
    };
    using AllTrees = Mapped<TreesOf, Tables>::Type;
    template <std::size_t Number>
    using Trees = std::tuple_element_t<Number, AllTrees>;

    void share(const Pages& source, Pages& pages);

    AllTrees trees_;
    std::vector<std::uint32_t> changed_;
};

}  // namespace graze
