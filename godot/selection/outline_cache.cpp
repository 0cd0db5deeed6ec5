#include "selection/outline_cache.hpp"

#include <cmath>

#include "binding/connection.hpp"
#include "binding/log.hpp"
#include "generated/selection/engine.hpp"

namespace graze::gd {
namespace {

/// Bounds the memory that an animated polygon or a scrolling region can take.
constexpr std::size_t max_remembered = 4096;
constexpr std::uint8_t opaque = 255;

template <class Map>
void retire_all(Picker& picker, Map& outlines) {
    for (const auto& [key, outline] : outlines) {
        picker.remove_outline(outline);
    }
    outlines.clear();
}

/// Remembers what `make` gives. A failure is not remembered, and gives `fallback`.
template <class Map, class Make>
OutlineId find_or_make(Picker& picker, Map& outlines, const typename Map::key_type& key, OutlineId fallback,
                       Make make) {
    if (const auto known = outlines.find(key); known != outlines.end()) {
        return known->second;
    }
    if (outlines.size() >= max_remembered) {
        retire_all(picker, outlines);
    }
    const Result<OutlineId> made = make();
    return check("GrazePickable2D", made) ? outlines.emplace(key, *made).first->second : fallback;
}

/// Null if the pixels cannot be had.
Ref rgba_image(Object texture) {
    // Some textures hand out the image that they keep.
    Ref image = engine::Resource::duplicate(engine::Texture2D::get_image(texture));
    if (!image || engine::Image::is_empty(image)) {
        return {};
    }
    if (engine::Image::is_compressed(image) && engine::Image::decompress(image) != engine::global::OK) {
        return {};
    }
    engine::Image::clear_mipmaps(image);
    engine::Image::convert(image, engine::Image::FORMAT_RGBA8);
    return image;
}

/// The nearest of the lines 0 to `count` between pixels.
std::uint32_t nearest_line(float coordinate, std::uint32_t count) {
    return coordinate > 0 ? static_cast<std::uint32_t>(std::min(std::round(coordinate), static_cast<float>(count))) : 0;
}

}  // namespace

/// One texture's alpha channel, read once, and the outlines cut from it.
class OutlineCache::Sheet {
public:
    Sheet(Picker& picker, Object texture)
        : picker_(picker), changed_(texture, "changed"_name, callable_for<&Sheet::forget>(*this)) {}
    Sheet(const Sheet&) = delete;
    Sheet& operator=(const Sheet&) = delete;
    ~Sheet() { forget(); }

    Figure figure(const SpriteFrame& frame, OutlineId blank) {
        if (alpha_.empty()) {
            read(frame.texture);
        }
        // A texture's size may differ from its image's, and change with no signal.
        const Vec2 size = engine::Texture2D::get_size(frame.texture);
        const Vec2 pixel{size.x / static_cast<float>(width_), size.y / static_cast<float>(height_)};
        const std::uint32_t left = nearest_line(frame.source.min.x / pixel.x, width_);
        const std::uint32_t top = nearest_line(frame.source.min.y / pixel.y, height_);
        const std::uint32_t right = nearest_line(frame.source.max.x / pixel.x, width_);
        const std::uint32_t bottom = nearest_line(frame.source.max.y / pixel.y, height_);
        if (left >= right || top >= bottom) {
            return {blank, {}};
        }
        const OutlineId outline = find_or_make(picker_, outlines_, {left, top, right, bottom}, blank, [&] {
            return picker_.add_alpha_outline({.bytes = std::span(alpha_).subspan(std::size_t{top} * width_ + left),
                                              .width = right - left,
                                              .height = bottom - top,
                                              .row_stride = width_});
        });
        const Transform to_texture{{pixel.x, 0}, {0, pixel.y}, {}};
        const Transform to_pixels = Transform::at({static_cast<float>(left), static_cast<float>(top)});
        return {outline, frame.to_sprite * to_texture * to_pixels};
    }

private:
    /// A texture that has no image, such as a placeholder, counts as opaque.
    void read(Object texture) {
        const Vec2 size = engine::Texture2D::get_size(texture);
        const Ref image = rgba_image(texture);
        constexpr std::uint32_t max_side = 16384;
        width_ = image ? engine::Image::get_width(image) : std::max(nearest_line(size.x, max_side), 1U);
        height_ = image ? engine::Image::get_height(image) : std::max(nearest_line(size.y, max_side), 1U);
        alpha_.assign(std::size_t{width_} * height_, opaque);
        const PackedByteArray data = engine::Image::get_data(image);
        const std::span rgba = data.items();
        for (std::size_t pixel = 0; pixel < std::min(alpha_.size(), rgba.size() / 4); ++pixel) {
            alpha_[pixel] = rgba[pixel * 4 + 3];
        }
    }

    void forget() {
        alpha_.clear();
        retire_all(picker_, outlines_);
    }

    Picker& picker_;
    Connection changed_;
    std::vector<std::uint8_t> alpha_;
    std::uint32_t width_ = 0;
    std::uint32_t height_ = 0;
    std::map<std::array<std::uint32_t, 4>, OutlineId> outlines_;
};

OutlineCache::OutlineCache(Picker& picker) : picker_(picker), blank_(*picker.add_alpha_outline({})) {}

OutlineCache::~OutlineCache() = default;

OutlineId OutlineCache::of(std::span<const Vec2> polygon) {
    if (polygon.size() < 3) {
        return blank_;
    }
    const std::string key(reinterpret_cast<const char*>(polygon.data()), polygon.size_bytes());
    return find_or_make(picker_, polygons_, key, blank_, [&] { return picker_.add_outline(polygon); });
}

Figure OutlineCache::of(const SpriteFrame& frame) {
    return frame.texture ? sheet_of(frame.texture).figure(frame, blank_) : Figure{blank_, {}};
}

OutlineCache::Sheet& OutlineCache::sheet_of(Object texture) {
    if (sheets_.size() > 2 * sheets_after_purge_) {
        std::erase_if(sheets_, [](const auto& entry) { return !Object::from_id(entry.first); });
        sheets_after_purge_ = sheets_.size();
    }
    std::unique_ptr<Sheet>& sheet = sheets_[texture.id()];
    if (!sheet) {
        sheet = std::make_unique<Sheet>(picker_, texture);
    }
    return *sheet;
}

}  // namespace graze::gd
