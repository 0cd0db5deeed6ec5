#pragma once

/// Versions of an array that share the pages in which they agree: a persistent tree with path copying (Driscoll,
/// Sarnak, Sleator and Tarjan, "Making Data Structures Persistent", 1989).

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <type_traits>
#include <vector>

namespace graze {

/// A polynomial hash of a sequence. That of two sequences in a row follows from their own, so a tree can keep it.
struct Digest {
    std::uint64_t sum = 0;
    std::uint64_t scale = 1;

    void append(const Digest& later) {
        sum = sum * later.scale + later.sum;
        scale *= later.scale;
    }
    void append(std::uint64_t item) { append({item, 0xD1342543DE82EF95ULL}); }
};

/// Records that count their users. Number 0 stands for none. The memory of one that is let go is used again.
template <class Record>
class SharedRecords {
public:
    struct Head {
        std::uint32_t users = 0;
        Digest digest{0, 0};  ///< A scale of 0 means that it is not known.
    };

    std::uint32_t take() {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(heads_.size()));
            heads_.emplace_back();
            records_.emplace_back();
            free_.reserve(heads_.capacity());
        }
        const std::uint32_t number = free_.back();
        free_.pop_back();
        heads_[number].users = 1;
        return number;
    }
    /// True if that was its last user.
    bool let_go(std::uint32_t number) {
        if (number == 0 || --heads_[number].users > 0) {
            return false;
        }
        free_.push_back(number);
        return true;
    }

    Head& head(std::uint32_t number) { return heads_[number]; }
    Record& operator[](std::uint32_t number) { return records_[number]; }

private:
    std::vector<Head> heads_{1};
    std::deque<Record> records_{1};
    std::vector<std::uint32_t> free_;
};

/// The number of a tree's root; 0 for an array with no pages.
using Root = std::uint32_t;

template <class Page>
class PageTrees {
public:
    void retain(Root root) { ++branches_.head(root).users; }
    void release(Root root) { release(root, top); }

    /// Takes over a use of `root`, and returns a tree in which `fill(number, Page&)` has written the sorted `pages`.
    template <class Fill>
    Root rewrite(Root root, std::span<const std::uint32_t> pages, const Fill& fill) {
        return pages.empty() ? root : rewrite(root, top, pages, fill);
    }

    /// Calls `visit(number, const Page&)`, in rising order, for each page of `root` that `other` does not share.
    template <class Visit>
    void for_each_unshared(Root root, Root other, const Visit& visit) {
        for_each_unshared(root, other, top, 0, visit);
    }

    /// `digest_page(number)` is asked only for pages whose digest is not known yet.
    template <class DigestPage>
    Digest digest(Root root, const DigestPage& digest_page) {
        return root == 0 ? Digest{} : digest(root, top, 0, digest_page);
    }

private:
    static constexpr std::uint32_t bits = 4;
    static constexpr std::uint32_t width = 1U << bits;
    /// The level of a root. Pages are at level 0, and there can be `max_objects` of them.
    static constexpr std::uint32_t top = 6;

    using Branch = std::array<std::uint32_t, width>;

    void release(std::uint32_t node, std::uint32_t level) {
        if (level > 0 && branches_.let_go(node)) {
            for (const std::uint32_t child : branches_[node]) {
                release(child, level - 1);
            }
        } else if (level == 0 && pages_.let_go(node)) {
            if constexpr (!std::is_trivially_destructible_v<Page>) {
                pages_[node] = {};
            }
        }
    }

    /// A branch like `node` that nobody else uses.
    std::uint32_t own_branch(std::uint32_t node, std::uint32_t level) {
        if (node != 0 && branches_.head(node).users == 1) {
            return node;
        }
        const std::uint32_t copy = branches_.take();
        branches_[copy] = branches_[node];
        for (const std::uint32_t child : branches_[copy]) {
            if (child != 0) {
                ++(level > 1 ? branches_.head(child).users : pages_.head(child).users);
            }
        }
        branches_.let_go(node);
        return copy;
    }

    template <class Fill>
    std::uint32_t rewrite(std::uint32_t node, std::uint32_t level, std::span<const std::uint32_t> pages,
                          const Fill& fill) {
        if (level == 0) {
            pages_.let_go(node);
            const std::uint32_t page = pages_.take();
            pages_.head(page).digest.scale = 0;
            fill(pages.front(), pages_[page]);
            return page;
        }
        const std::uint32_t branch = own_branch(node, level);
        branches_.head(branch).digest.scale = 0;
        const std::uint32_t shift = bits * (level - 1);
        while (!pages.empty()) {
            const std::uint32_t lane = pages.front() >> shift;
            const auto end = std::ranges::find_if(pages, [&](std::uint32_t page) { return page >> shift != lane; });
            std::uint32_t& child = branches_[branch][lane % width];
            child = rewrite(child, level - 1, {pages.begin(), end}, fill);
            pages = {end, pages.end()};
        }
        return branch;
    }

    template <class Visit>
    void for_each_unshared(std::uint32_t node, std::uint32_t other, std::uint32_t level, std::uint32_t number,
                           const Visit& visit) {
        if (node == 0 || node == other) {
            return;
        }
        if (level == 0) {
            visit(number, pages_[node]);
            return;
        }
        const Branch& own = branches_[node];
        const Branch& theirs = branches_[other];
        for (std::uint32_t lane = 0; lane < width; ++lane) {
            if (own[lane] != theirs[lane]) {
                for_each_unshared(own[lane], theirs[lane], level - 1, number * width + lane, visit);
            }
        }
    }

    template <class DigestPage>
    Digest digest(std::uint32_t node, std::uint32_t level, std::uint32_t number, const DigestPage& digest_page) {
        Digest& known = level == 0 ? pages_.head(node).digest : branches_.head(node).digest;
        if (known.scale == 0) {
            known = level == 0 ? digest_page(number) : Digest{};
            for (std::uint32_t lane = 0; level > 0 && lane < width && branches_[node][lane] != 0; ++lane) {
                known.append(digest(branches_[node][lane], level - 1, number * width + lane, digest_page));
            }
        }
        return known;
    }

    SharedRecords<Branch> branches_;
    SharedRecords<Page> pages_;
};

}  // namespace graze
