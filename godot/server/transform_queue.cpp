#include "server/transform_queue.hpp"

#include <cstring>

#include "generated/server/engine.hpp"

namespace graze::gd {
namespace {

/// What each CanvasItem holds. The list's head begins with a pointer to the first.
struct Link {
    const void* head;
    void* node;
    const void* next;
    const void* previous;
};

template <class Value>
Value read_at(const void* place, std::size_t offset = 0) {
    Value value;
    std::memcpy(&value, static_cast<const std::byte*>(place) + offset, sizeof value);
    return value;
}

bool has_tried = false;
const void* head = nullptr;
std::uint64_t tree = 0;

/// A node's position is stored after its link, so a search that gets as far as this one has stayed within the node.
constexpr Vec2 landmark{-7654.321F, 1234.567F};

Object add_moved_child(Object host) {
    const Object node = Object::create("Node2D");
    engine::Node::add_child(host, node, false, engine::Node::INTERNAL_MODE_BACK);
    engine::CanvasItem::set_notify_transform(node, true);
    engine::Node2D::set_position(node, landmark);
    return node;
}

/// Null unless both have a link at one offset, and `later` leads the list, with `earlier` next.
const void* head_of(Object earlier, Object later) {
    constexpr std::size_t furthest = 4096;
    for (std::size_t offset = 0; offset < furthest; offset += sizeof(float)) {
        if (read_at<Vec2>(later.pointer(), offset + sizeof(Link) - sizeof(Vec2)) == landmark) {
            break;
        }
        const auto first = read_at<Link>(later.pointer(), offset);
        const auto second = read_at<Link>(earlier.pointer(), offset);
        const auto place_in = [offset](Object node) { return static_cast<std::byte*>(node.pointer()) + offset; };
        if (first.node == later.pointer() && second.node == earlier.pointer() && first.next == place_in(earlier) &&
            second.previous == place_in(later) && first.head == second.head && first.head != nullptr) {
            return read_at<const void*>(first.head) == place_in(later) ? first.head : nullptr;
        }
    }
    return nullptr;
}

}  // namespace

void find_transform_queue(Object host) {
    if (!std::exchange(has_tried, true)) {
        const Object earlier = add_moved_child(host);
        const Object later = add_moved_child(host);
        head = head_of(earlier, later);
        tree = engine::Node::get_tree(host).id();
        later.destroy();
        earlier.destroy();
    }
}

bool list_queued_nodes(std::vector<Object>& nodes) {
    nodes.clear();
    if (head == nullptr || !Object::from_id(tree)) {
        return false;
    }
    for (const auto* place = read_at<const void*>(head); place != nullptr; place = read_at<Link>(place).next) {
        nodes.emplace_back(read_at<Link>(place).node);
    }
    return true;
}

}  // namespace graze::gd
