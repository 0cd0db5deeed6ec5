#include "rollback/archive.hpp"

#include <utility>

namespace graze {
namespace {

/// Calls `visit(number, item of first, item of second)` for each place of two tuples.
template <class First, class Second, class Visit>
void for_each_pair(First&& first, Second&& second, const Visit& visit) {
    [&]<std::size_t... Number>(std::index_sequence<Number...>) {
        (visit(Number, std::get<Number>(first), std::get<Number>(second)), ...);
    }
    (std::make_index_sequence<std::tuple_size_v<std::decay_t<First>>>());
}

/// Calls `copy(column, first row, the page's items for that column)`. A whole page has a length that the compiler
/// knows.
template <class AnyTable, class Page, class Copy>
void copy_page(const AnyTable& table, std::uint32_t number, Page& page, const Copy& copy) {
    constexpr std::uint32_t page_size = std::decay_t<decltype(table.changed)>::page_size;
    const std::uint32_t first = number * page_size;
    const std::uint32_t rest = table.size() - first;
    for_each_pair(table.columns, page, [&](std::size_t, auto& column, auto& items) {
        if (rest >= page_size) {
            copy(column, first, std::span(items));
        } else {
            copy(column, first, std::span(items).first(rest));
        }
    });
}

constexpr auto read_column = []<class Column>(Column& column, std::uint32_t first, auto items) {
    Paging<Column>::read(column, first, items);
};
constexpr auto write_column = []<class Column>(Column& column, std::uint32_t first, auto items) {
    Paging<Column>::write(column, first, items);
};

}  // namespace

void Archive::update(State& state, Pages& base) {
    for_each_pair(tables_of(state), trees_, [&](std::size_t number, const auto& table, auto& trees) {
        table.changed.list(table.size(), changed_);
        base.roots[number] = trees.rewrite(base.roots[number], changed_, [&](std::uint32_t page, auto& copy) {
            copy_page(table, page, copy, read_column);
        });
        base.sizes[number] = table.size();
        table.changed.restart(table.size());
    });
}

void Archive::save(State& state, Pages& base, Version& version) {
    // First, so that the pages which only these two shared are rewritten where they are.
    release(version.pages);
    update(state, base);
    share(base, version.pages);
    for_each_pair(passing_sets_of(state), version.passing_sets,
                  [](std::size_t, const auto& set, auto& members) { set.list(members); });
    version.whole_parts = whole_parts_of(state);
}

void Archive::put_back(State& state, Pages& base, const Version& version) {
    const Pages& wanted = version.pages;
    for_each_pair(tables_of(state), trees_, [&](std::size_t number, const auto& table, auto& trees) {
        const auto resize = [from = table.size(), to = wanted.sizes[number]]<class... Columns>(Columns&... columns) {
            (Paging<Columns>::resize(columns, from, to), ...);
        };
        std::apply(resize, table.columns);
        trees.for_each_unshared(wanted.roots[number], base.roots[number], [&](std::uint32_t page, const auto& copy) {
            copy_page(table, page, copy, write_column);
        });
        table.changed.restart(table.size());
    });
    release(base);
    share(wanted, base);
    state.cover_sets();
    for_each_pair(passing_sets_of(state), version.passing_sets, [](std::size_t, auto& set, const auto& members) {
        set.clear();
        for (const auto member : members) {
            set.add(member);
        }
    });
    whole_parts_of(state) = version.whole_parts;
}

void Archive::release(Pages& pages) {
    for_each_pair(trees_, pages.roots, [](std::size_t, auto& trees, Root root) { trees.release(root); });
    pages = {};
}

void Archive::share(const Pages& source, Pages& pages) {
    pages = source;
    for_each_pair(trees_, pages.roots, [](std::size_t, auto& trees, Root root) { trees.retain(root); });
}

}  // namespace graze
