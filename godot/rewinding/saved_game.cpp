#include "rewinding/saved_game.hpp"

#include <cmath>

#include "generated/rewinding/engine.hpp"
#include "rewinding/values.hpp"

namespace graze::gd {
namespace {

constexpr std::array<std::uint8_t, 8> head{'G', 'R', 'Z', 'N', 1, 0, 0, 0};
constexpr std::size_t magic_size = 4;
constexpr std::size_t checksum_size = 16;

template <class Self, class Record>
concept Is = std::same_as<std::remove_const_t<Self>, Record>;

// The order of the fields is the format. A new one goes at the end of its record, under a new version.
// clang-format off
auto order(Is<Key> auto& it) { return std::tie(it.path, it.number); }
auto order(Is<Rid> auto& it) { return std::tie(it.id); }
auto order(Is<Vec2> auto& it) { return std::tie(it.x, it.y); }
auto order(Is<Transform> auto& it) { return std::tie(it.x, it.y, it.origin); }
auto order(Is<Velocity> auto& it) { return std::tie(it.linear, it.angular); }
auto order(Is<Push> auto& it) { return std::tie(it.linear, it.angular); }
auto order(Is<Listed> auto& it) { return std::tie(it.other, it.other_shape, it.own_shape); }
auto order(Is<HeldMotion> auto& it) { return std::tie(it.force, it.velocity, it.conveyor_waits); }
auto order(Is<SavedGame::Node> auto& it) { return std::tie(it.key, it.state); }
auto order(Is<SpringSettings> auto& it) { return std::tie(it.rest_length, it.stiffness, it.drag); }
auto order(Is<SavedGame::Swarm> auto& it) { return std::tie(it.key, it.id.index, it.id.generation); }
auto order(Is<SavedGame::Tracked> auto& it) { return std::tie(it.key, it.names, it.values); }
auto order(Is<WeldSettings> auto& it) { return std::tie(it.reference_angle, it.hertz, it.damping_ratio); }
auto order(Is<RopeSettings> auto& it) { return std::tie(it.min_length, it.max_length); }
auto order(Is<DragSettings> auto& it) { return std::tie(it.hertz, it.damping_ratio, it.max_acceleration); }
// clang-format on

auto order(Is<SliderSettings> auto& it) {
    return std::tie(it.axis, it.reference_angle, it.limit_enabled, it.lower, it.upper, it.motor_speed,
                    it.max_motor_force);
}

auto order(Is<WheelSettings> auto& it) {
    return std::tie(it.axis, it.hertz, it.damping_ratio, it.travel, it.motor_speed, it.max_motor_torque);
}

auto order(Is<PinSettings> auto& it) {
    return std::tie(it.softness, it.limit_enabled, it.lower_angle, it.upper_angle, it.reference_angle, it.motor_enabled,
                    it.motor_speed);
}

auto order(Is<JointDef> auto& it) {
    return std::tie(it.kind, it.anchor_a, it.anchor_b, it.groove_end, it.pin, it.spring, it.bias, it.max_correction,
                    it.max_force, it.disable_collision, it.weld, it.rope, it.slider, it.wheel, it.drag, it.break_force,
                    it.break_torque);
}

auto order(Is<SavedGame::Joint> auto& it) {
    return std::tie(it.key, it.id.index, it.id.generation, it.def, it.a_lifted, it.b_lifted, it.first_length);
}

auto order(Is<SlideHit> auto& it) {
    return std::tie(it.collider, it.collider_shape, it.own_shape, it.point, it.normal, it.collider_velocity, it.depth);
}

auto order(Is<Footing> auto& it) {
    return std::tie(it.velocity, it.on_floor, it.on_wall, it.on_ceiling, it.floor_normal, it.wall_normal, it.start,
                    it.real_velocity, it.platform, it.platform_layer, it.platform_velocity, it.hits);
}

auto order(Is<SavedGame::Spawn> auto& it) {
    return std::tie(it.parent, it.name, it.serial, it.place, it.scene, it.scene_place);
}

auto order(Is<SavedGame::Body> auto& it) {
    return std::tie(it.key, it.state.id.index, it.state.id.generation, it.state.in_space, it.state.turn,
                    it.state.conveyor, it.state.exceptions, it.listing, it.held, it.wakes);
}

auto order(Is<SavedGame> auto& it) {
    return std::tie(it.tick, it.spawn_counter, it.world, it.spawns, it.gone, it.nodes, it.objects, it.joints, it.swarms,
                    it.puppets, it.tracked);
}

/// Writes a flat list of Godot's values.
struct Packer {
    static constexpr bool reads = false;

    template <class T>
    void value(const T& given) {
        items.emplace_back(given);
    }
    std::size_t count(std::size_t size) {
        value(static_cast<std::int64_t>(size));
        return size;
    }

    Values items;
};

/// After its first fault it reads nothing, so its caller need not check each call.
struct Unpacker {
    static constexpr bool reads = true;

    template <class T>
    void value(T& wanted) {
        is_sound = is_sound && !rest.empty() && take(rest.front(), wanted);
        rest = is_sound ? rest.subspan(1) : std::span<const Variant>();
    }
    std::size_t count(std::size_t /*size*/) {
        std::uint32_t size = 0;
        value(size);
        is_sound = is_sound && size <= rest.size();
        return is_sound ? size : 0;
    }

    template <class T>
    static bool take(const Variant& item, T& wanted) {
        if constexpr (std::same_as<T, Variant>) {
            wanted = item;
            return hash_of(item).has_value();
        } else if constexpr (std::same_as<T, std::string>) {
            wanted = item.as<String>().utf8();
            return item.type() == String::tag;
        } else if constexpr (std::same_as<T, float>) {
            wanted = item.as<float>();
            return item.type() == variant_type<float> && std::isfinite(wanted);
        } else {
            wanted = item.type() == variant_type<T> ? item.as<T>() : T{};
            return item.type() == variant_type<T>;
        }
    }

    std::span<const Variant> rest;
    bool is_sound = true;
};

template <class Stream, class... Fields>
void transfer(Stream& stream, Fields&... fields);

template <class Stream>
void transfer_node(Stream& stream, auto& it) {
    transfer(stream, it.role, it.settings);
    if (it.role != Role::other) {
        transfer(stream, it.pose.transform, it.pose.rotation, it.pose.scale, it.pose.skew);
    }
    if (it.role == Role::animatable) {
        transfer(stream, it.pose.placed);
    } else if (it.role == Role::rigid) {
        transfer(stream, it.pose.velocity, it.pose.sleeping, it.pose.monitors_contacts, it.pose.freezes_as_kinematic);
    } else if (it.role == Role::character) {
        transfer(stream, it.footing);
    }
}

/// An optional is a flag and then any value. A vector is a count and then its items.
template <class Stream, class Field>
void transfer_one(Stream& stream, Field& field) {
    if constexpr (Is<Field, NodeState>) {
        transfer_node(stream, field);
    } else if constexpr (requires { order(field); }) {
        std::apply([&](auto&... parts) { transfer(stream, parts...); }, order(field));
    } else if constexpr (requires { field.has_value(); }) {
        bool has_value = field.has_value();
        stream.value(has_value);
        if constexpr (Stream::reads) {
            field = has_value ? Field(std::in_place) : std::nullopt;
        }
        if (field) {
            transfer_one(stream, *field);
        }
    } else if constexpr (requires(std::remove_const_t<Field> it) { it.emplace_back(); }) {
        // Item by item, so that a forged count asks for no more memory than the items that are there.
        const std::size_t count = stream.count(field.size());
        for (std::size_t place = 0; place < count; ++place) {
            if constexpr (Stream::reads) {
                if (!stream.is_sound) {
                    return;
                }
                field.emplace_back();
            }
            transfer_one(stream, field[place]);
        }
    } else {
        stream.value(field);
    }
}

template <class Stream, class... Fields>
void transfer(Stream& stream, Fields&... fields) {
    (transfer_one(stream, fields), ...);
}

PackedByteArray checksum_of(std::span<const std::uint8_t> bytes) {
    const Ref context(Object::create("HashingContext"));
    engine::HashingContext::start(context, engine::HashingContext::HASH_MD5);
    engine::HashingContext::update(context, PackedByteArray(bytes));
    return engine::HashingContext::finish(context);
}

}  // namespace

PackedByteArray encode(const SavedGame& game) {
    Packer packer;
    transfer(packer, game);
    Array array;
    std::ranges::move(packer.items, array.resize(packer.items.size()).begin());
    const PackedByteArray body = engine::global::var_to_bytes(array);
    PackedByteArray bytes;
    const std::span<std::uint8_t> all = bytes.allocate(head.size() + body.size() + checksum_size);
    const auto end = std::ranges::copy(body.items(), std::ranges::copy(head, all.begin()).out).out;
    std::ranges::copy(checksum_of({all.begin(), end}).items(), end);
    return bytes;
}

const char* decode(const PackedByteArray& bytes, SavedGame& game) {
    const std::span<const std::uint8_t> all = bytes.items();
    if (all.size() <= head.size() + checksum_size ||
        !std::equal(head.begin(), head.begin() + magic_size, all.begin())) {
        return "these bytes did not come from to_bytes";
    }
    if (!std::ranges::equal(all.first(head.size()), head)) {
        return "the bytes are of a later version of Graze, or are damaged";
    }
    const std::span<const std::uint8_t> sealed = all.first(all.size() - checksum_size);
    if (!std::ranges::equal(checksum_of(sealed).items(), all.last(checksum_size))) {
        return "the bytes are damaged or cut short: their checksum is wrong";
    }
    const Variant body = engine::global::bytes_to_var(PackedByteArray(sealed.subspan(head.size())));
    const Array array = body.type() == Array::tag ? body.as<Array>() : Array();
    Unpacker unpacker{array.items()};
    transfer(unpacker, game);
    const auto is_count = [](std::int64_t it) { return it >= 0 && it <= INT64_MAX / 2; };
    const bool is_sound = unpacker.is_sound && unpacker.rest.empty() && is_count(game.tick) &&
                          is_count(game.spawn_counter) &&
                          std::ranges::all_of(game.spawns, is_count, &SavedGame::Spawn::serial);
    return is_sound ? nullptr : "the bytes hold a value of the wrong type or out of range";
}

}  // namespace graze::gd
