#include "bytes/format.hpp"

#include <unordered_map>

#include "bytes/layout.hpp"
#include "bytes/links.hpp"
#include "bytes/shapes.hpp"
#include "edit/objects.hpp"

namespace graze {
namespace {

constexpr std::uint32_t magic = 0x575A5247;  // "GRZW"
constexpr std::uint32_t version = 1;
constexpr std::size_t checksum_size = sizeof(std::uint64_t);

struct Translator {
    const UserDataMap& map;

    [[nodiscard]] std::uint64_t translated(std::uint64_t of_object) const {
        return map.objects ? map.objects(of_object) : of_object;
    }
    [[nodiscard]] std::uint64_t translated(const ShapeRef& shape) const { return translated(shape.user_data); }
    [[nodiscard]] std::uint64_t translated(const MemberDetail& member) const {
        return map.members ? map.members(member.user_data) : member.user_data;
    }
};

class StateWriter : public Writer, public Translator {
public:
    explicit StateWriter(const UserDataMap& wanted) : Translator{wanted} {}

    static bool require(bool holds, const char* /*cause*/) { return holds; }
    void user_data(std::uint64_t value) { number(translated(value)); }

    void overrides(const State& state, ObjectIndex area) {
        const AreaOverrides overrides = area_settings(state, area).overrides;
        stored::transfer(*this, overrides);
    }

    /// Shapes are numbered from 1 as they first come, and each is written out that once.
    void shape(const State& state, ColliderIndex collider) {
        const Geometry* const source = state.forms.source_geometry(state.colliders[collider].form);
        const auto [entry, is_new] = numbers_.emplace(source, static_cast<std::uint32_t>(numbers_.size()));
        number(entry->second);
        if (is_new) {
            write_shape(*this, *source);
        }
    }

private:
    std::unordered_map<const Geometry*, std::uint32_t> numbers_{{nullptr, 0}};
};

class StateReader : public Reader, public Translator {
public:
    StateReader(std::span<const std::uint8_t> bytes, const UserDataMap& wanted) : Reader(bytes), Translator{wanted} {}

    void user_data(std::uint64_t& value) {
        number(value);
        value = translated(value);
    }

    void overrides(State& state, ObjectIndex area) {
        AreaOverrides overrides;
        stored::transfer(*this, overrides);
        store_overrides(state, area, overrides);
    }

    void shape(const State& state, ColliderIndex collider) {
        std::uint32_t wanted = 0;
        number(wanted);
        if (wanted == known_.size()) {
            known_.push_back(read_shape(*this));
        }
        shapes.resize(state.colliders.size());
        shapes[collider] =
            require(wanted < known_.size(), "a shape is used before it is given") ? known_[wanted] : Shape{};
    }

    ArrayBy<ColliderIndex, Shape> shapes;

private:
    std::vector<Shape> known_{Shape{}};
};

const char* check_envelope(std::span<const std::uint8_t> bytes) {
    std::array<std::uint32_t, 2> head{};
    Reader reader(bytes);
    stored::transfer(reader, head);
    if (head[0] != magic || reader.bytes_left() < checksum_size) {
        return "these are not the bytes of a world";
    }
    if (head[1] == 0 || head[1] > version) {
        return "the bytes are of a later version of Graze, or are damaged";
    }
    std::uint64_t checksum = 0;
    Reader(bytes.last(checksum_size)).number(checksum);
    return checksum == checksum_of(bytes) ? nullptr : "the bytes are damaged or cut short: their checksum is wrong";
}

}  // namespace

/// Each step can be undone, so no change within one word goes unseen.
std::uint64_t checksum_of(std::span<const std::uint8_t> bytes) {
    const std::size_t size = bytes.size() - checksum_size;
    std::uint64_t sum = size;
    for (std::size_t place = 0; place < size; place += sizeof sum) {
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes[place], std::min(sizeof word, size - place));
        sum = (sum ^ word) * 0x9E3779B97F4A7C15ULL;
        sum ^= sum >> 29;
    }
    return sum;
}

std::vector<std::uint8_t> write_state(const State& state, const UserDataMap& map) {
    StateWriter writer(map);
    stored::transfer(writer, magic, version);
    stored::Layout(writer, state).run();
    std::vector<std::uint8_t>& bytes = writer.bytes;
    bytes.resize(bytes.size() + checksum_size);
    const std::uint64_t checksum = checksum_of(bytes);
    std::memcpy(&bytes[bytes.size() - checksum_size], &checksum, checksum_size);
    return std::move(bytes);
}

const char* read_state(std::span<const std::uint8_t> bytes, const UserDataMap& map, State& state) {
    if (const char* const fault = check_envelope(bytes)) {
        return fault;
    }
    StateReader reader(bytes.first(bytes.size() - checksum_size).subspan(sizeof magic + sizeof version), map);
    stored::Layout(reader, state).run();
    reader.require(reader.bytes_left() == 0, "there are bytes after the end");
    return reader.fault() != nullptr ? reader.fault() : rebuild_links(state, reader.shapes, bytes.size());
}

}  // namespace graze
