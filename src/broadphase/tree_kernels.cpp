#include "broadphase/tree_kernels.hpp"

#include <bit>
#include <cstring>

#include "base/array.hpp"
#include "math/pose.hpp"
#include "math/wide.hpp"

HWY_BEFORE_NAMESPACE();
namespace graze {
namespace {

using Floats = hn::CappedTag<float, node_width>;
using Words = hn::RebindToUnsigned<Floats>;
using Wide = hn::Vec<Floats>;
constexpr std::uint32_t lanes = hn::MaxLanes(Floats{});
constexpr std::uint32_t stack_size = (max_tree_depth + 2) * node_width;

HWY_INLINE std::uint32_t bits_of(hn::Mask<Floats> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Floats{}, mask, bytes.data());
    return bytes[0] | static_cast<std::uint32_t>(bytes[1]) << 8;
}

/// For each choice of up to eight lanes, their numbers in rising order. Highway 1.0's `Compress` copies such a table to
/// the stack at each use, on all targets but AVX-512.
constexpr std::array<std::array<std::uint8_t, 8>, 256> lanes_of_choice = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (std::uint32_t choice = 0; choice < table.size(); ++choice) {
        for (std::uint32_t rest = choice, place = 0; rest != 0; rest &= rest - 1) {
            table[choice][place++] = static_cast<std::uint8_t>(std::countr_zero(rest));
        }
    }
    return table;
}();

/// Appends the lanes whose bits are set in `choice`, with no branch. It may write a whole vector.
template <class Values>
HWY_INLINE std::uint32_t append(Values values, std::uint32_t choice, void* end) {
    if constexpr (lanes > 8) {
        const std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(choice),
                                               static_cast<std::uint8_t>(choice >> 8)};
        values = hn::CompressBits(values, bits.data());
    } else if constexpr (lanes > 1) {
        const auto order = hn::LoadU(hn::Rebind<std::uint8_t, Words>(), lanes_of_choice[choice].data());
        values = hn::TableLookupLanes(values, hn::IndicesFromVec(Words{}, hn::PromoteTo(Words{}, order)));
    }
    if constexpr (lanes > 1) {  // GCC takes a memcpy of 32 bytes through the stack.
        const hn::CappedTag<std::uint8_t, sizeof values> bytes;
        hn::StoreU(hn::BitCast(bytes, values), bytes, static_cast<std::uint8_t*>(end));
    } else {
        std::memcpy(end, &values, sizeof values);
    }
    return static_cast<std::uint32_t>(std::popcount(choice));
}

HWY_INLINE void prefetch_node(const TreeNode& node) {
    for (const void* line :
         std::array<const void*, 5>{&node.min_x, &node.min_y, &node.max_x, &node.max_y, &node.children}) {
        prefetch(line);
    }
}

void collect(const TreeNode* nodes, const Bounds& region, Found& found, std::uint32_t most) {
    const Floats d;
    const Wide min_x = hn::Set(d, region.min.x);
    const Wide min_y = hn::Set(d, region.min.y);
    const Wide max_x = hn::Set(d, region.max.x);
    const Wide max_y = hn::Set(d, region.max.y);
    std::array<std::uint32_t, stack_size> stack;
    stack[0] = 0;
    std::uint32_t pending = 0;
    for (std::uint32_t next = 0;; next = stack[--pending] & ~node_bit) {
        const TreeNode& node = nodes[next];
        prefetch_node(nodes[stack[pending - (pending > 0 ? 1 : 0)] & ~node_bit]);
        std::uint32_t count = found.size();
        found.reserve(count + node_width);
        for (std::uint32_t lane = 0; lane < node_width; lane += lanes) {
            const auto across =
                hn::And(hn::Load(d, &node.min_x[lane]) <= max_x, min_x <= hn::Load(d, &node.max_x[lane]));
            const auto down = hn::And(hn::Load(d, &node.min_y[lane]) <= max_y, min_y <= hn::Load(d, &node.max_y[lane]));
            const std::uint32_t met = bits_of(hn::And(across, down));
            const auto children = hn::Load(Words{}, &node.children[lane]);
            const hn::RebindToSigned<Floats> signs;
            const std::uint32_t is_node = bits_of(hn::RebindMask(d, hn::BitCast(signs, children) < hn::Zero(signs)));
            pending += append(children, met & is_node, &stack[pending]);
            count += append(children, met & ~is_node, found.begin() + count);
        }
        found.resize(count);
        if (pending == 0 || count > most) {
            return;
        }
    }
}

/// The ray along one axis. It is padded, so that rounding never hides a hit that the exact test would find.
struct Slab {
    Wide near_origin;
    Wide far_origin;
    Wide inverse;
    bool forward;
};

HWY_INLINE Slab make_slab(float from, float along, float padding) {
    const bool forward = along >= 0;
    const float inverse = std::abs(along) > 1e-20F ? 1 / along : (forward ? 1e20F : -1e20F);
    const float pad = forward ? padding : -padding;
    return {hn::Set(Floats{}, from + pad), hn::Set(Floats{}, from - pad), hn::Set(Floats{}, inverse), forward};
}

HWY_INLINE Wide crossing(const std::array<float, node_width>& planes, std::uint32_t lane, Wide origin, Wide inverse) {
    return (hn::Load(Floats{}, &planes[lane]) - origin) * inverse;
}

/// Min and Max are safe here: they only decide what is looked at, and the sign of a zero does not.
HWY_INLINE std::uint32_t crossed_lanes(const TreeNode& node, const Slab& x, const Slab& y, float limit,
                                       float* entries) {
    std::uint32_t crossed = 0;
    for (std::uint32_t lane = 0; lane < node_width; lane += lanes) {
        const Wide entry = hn::Max(crossing(x.forward ? node.min_x : node.max_x, lane, x.near_origin, x.inverse),
                                   crossing(y.forward ? node.min_y : node.max_y, lane, y.near_origin, y.inverse));
        const Wide exit = hn::Min(crossing(x.forward ? node.max_x : node.min_x, lane, x.far_origin, x.inverse),
                                  crossing(y.forward ? node.max_y : node.min_y, lane, y.far_origin, y.inverse));
        hn::StoreU(entry, Floats{}, entries + lane);
        crossed |= bits_of(hn::Max(entry, hn::Zero(Floats{})) <= hn::Min(exit, hn::Set(Floats{}, limit))) << lane;
    }
    return crossed;
}

struct Pending {
    float entry;
    std::uint32_t child;
};

HWY_INLINE void prefetch_child(const TreeNode* nodes, const RaySearch& search, std::uint32_t child) {
    if ((child & node_bit) == 0) {
        const std::size_t owner = number_of(search.links[ColliderIndex{child}].owner);
        prefetch(static_cast<const std::byte*>(search.owner_lines) + owner * 64);
        return;
    }
    prefetch_node(nodes[child & ~node_bit]);
}

void trace(const TreeNode* nodes, RaySearch& search) {
    const float padding = 8 * rounding_at(extent_of(search.from) + extent_of(search.along)) + 1e-12F;
    const Slab x = make_slab(search.from.x, search.along.x, padding);
    const Slab y = make_slab(search.from.y, search.along.y, padding);
    std::array<Pending, stack_size> stack;
    stack[0] = {0, node_bit};
    for (std::uint32_t pending = 1; pending > 0;) {
        const Pending next = stack[--pending];
        if (next.entry > search.limit) {
            continue;
        }
        if ((next.child & node_bit) == 0) {
            search.visit(search, ColliderIndex{next.child});
            continue;
        }
        const TreeNode& node = nodes[next.child & ~node_bit];
        std::array<float, node_width> entries;
        const std::uint32_t first = pending;
        for (std::uint32_t bits = crossed_lanes(node, x, y, search.limit, entries.data()); bits != 0;
             bits &= bits - 1) {
            const auto lane = static_cast<std::uint32_t>(std::countr_zero(bits));
            prefetch_child(nodes, search, node.children[lane]);
            std::uint32_t place = pending++;
            for (; place > first && stack[place - 1].entry < entries[lane]; --place) {
                stack[place] = stack[place - 1];
            }
            stack[place] = {entries[lane], node.children[lane]};
        }
    }
}

HWY_INLINE float lowest(const std::array<float, node_width>& values, float sign) {
    Wide low = hn::Set(Floats{}, infinity);
    for (std::uint32_t lane = 0; lane < node_width; lane += lanes) {
        low = hn::Min(low, hn::Load(Floats{}, &values[lane]) * hn::Set(Floats{}, sign));
    }
    return hn::GetLane(hn::MinOfLanes(Floats{}, low)) * sign;
}

Bounds enclose(const TreeNode& node) {
    return {{lowest(node.min_x, 1), lowest(node.min_y, 1)}, {lowest(node.max_x, -1), lowest(node.max_y, -1)}};
}

}  // namespace
}  // namespace graze
HWY_AFTER_NAMESPACE();

namespace graze {

template <>
const TreeKernels& kernels_of<TreeKernels, GRAZE_SIMD_TARGET>() {
    static constexpr TreeKernels kernels{collect, trace, enclose};
    return kernels;
}

}  // namespace graze
