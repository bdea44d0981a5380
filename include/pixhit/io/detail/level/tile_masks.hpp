#pragma once
// The masks of tiles as they are shown, each with its pivot at the sprite's top-left corner.

#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/io/detail/level/level_plan.hpp>

namespace pixhit::detail {

inline Bitmask rotated(const Bitmask& mask, float degrees, LevelInput& input) {
    if (degrees == 0) return mask;
    if (!is_within(widen(mask.pivot()), limits::level_reach)) input.reject("its offset is too large to be turned");
    const std::int64_t side = static_cast<std::int64_t>(std::hypot(mask.width(), mask.height())) + 4;
    return input.spend_pixels(side, side) ? mask.rotated(degrees) : Bitmask();
}

class TileMasks {
public:
    explicit TileMasks(LevelPlan& plan) : plan_(plan) {}

    Bitmask box(Rect area) const {
        return plan_.input.spend_pixels(area.w, area.h) ? Bitmask::box(area.w, area.h).with_pivot({-area.x, -area.y})
                                                        : Bitmask();
    }
    Bitmask rectangle(std::uint32_t sprite) const {
        const Vec2i size = plan_.level.sprites[sprite].size;
        return box({0, 0, size.x, size.y});
    }

    // The sprite's part of its picture, neither flipped nor stretched.
    Result<Picture> source(std::uint32_t index) const {
        const LevelSprite& sprite = plan_.level.sprites[index];
        const Result<Picture>& sheet = plan_.pictures.open(sprite.image);
        if (!sheet) return sheet;
        Rect area = sprite.source;
        if (const std::optional<std::uint32_t> id = plan_.sprites[index].sheet_id) {
            // As in Tiled, the picture itself overrules the size that the file remembers.
            LevelTileset& set = plan_.level.tilesets[*sprite.tileset];
            set.columns = tiles_across(set, sheet->opaque.width(), set.tile_size.x);
            area = sheet_cell(set, *id);
        }
        if (area.w == 0 || !plane_of(sheet->opaque).extent().contains(Point{area.x, area.y}))
            return Error{join_text("tile ", sprite.id, " is outside its picture")};
        if (!plan_.input.spend_pixels(area.w, area.h)) return plan_.input.error();
        return Picture{sheet->opaque.cropped(area).with_pivot({}), sheet->visible.cropped(area).with_pivot({})};
    }

    // Flips and stretches a mask as the sprite does its picture. The mask may reach outside that.
    Bitmask as_shown(const Bitmask& mask, std::uint32_t index) const {
        const LevelSprite& sprite = plan_.level.sprites[index];
        Vec2i frame = plan_.tiles[plan_.sprites[index].tile].size, pivot = mask.pivot();
        if ((sprite.flips & TileMap::flip_diagonal) != 0) {
            std::swap(frame.x, frame.y);
            std::swap(pivot.x, pivot.y);
        }
        if (!plan_.input.spend_pixels(mask.width(), mask.height())) return {};
        const Bitmask flipped = with_flips(mask, sprite.flips);
        if ((sprite.flips & TileMap::flip_x) != 0) pivot.x = flipped.width() - frame.x - pivot.x;
        if ((sprite.flips & TileMap::flip_y) != 0) pivot.y = flipped.height() - frame.y - pivot.y;
        if (frame == sprite.size || frame.x == 0 || frame.y == 0) return flipped.with_pivot(pivot);

        // Edges are scaled, and not sizes, so that neighbours meet.
        const auto scaled = [&](std::int64_t x, std::int64_t y) {
            return Point{floor_div(2 * x * sprite.size.x + frame.x, std::int64_t{2} * frame.x),
                         floor_div(2 * y * sprite.size.y + frame.y, std::int64_t{2} * frame.y)};
        };
        const Point corner = scaled(-pivot.x, -pivot.y),
                    size = scaled(flipped.width() - pivot.x, flipped.height() - pivot.y) - corner;
        if (!is_within(corner, limits::level_reach)) plan_.input.reject("a collision shape is too far from its tile");
        if (!plan_.input.spend_pixels(size.x, size.y)) return {};
        return flipped.resized(static_cast<int>(size.x), static_cast<int>(size.y)).with_pivot(-narrow(corner));
    }

    // All of its collision shapes, in a rectangle that holds the tile too.
    Bitmask shapes(std::uint32_t index) const {
        Bitmask all = rectangle(index);
        all.clear();
        for (const CollisionShape& shape : plan_.tiles[plan_.sprites[index].tile].shapes) {
            const Bitmask part = as_shown(shape.mask, index);
            const Box both = stamp_of(all).extent() | stamp_of(part).extent();
            if (!plan_.input.spend_pixels(both.width(), both.height())) break;
            all = all | part;
        }
        return all;
    }

private:
    LevelPlan& plan_;
};

} // namespace pixhit::detail
