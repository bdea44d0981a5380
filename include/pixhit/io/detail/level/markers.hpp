#pragma once
// The tiles of a collision layer, which are signs for walls and not pictures of them.

#include <pixhit/io/detail/level/level_plan.hpp>
#include <pixhit/mask/components.hpp>

#include <bit>

namespace pixhit::detail {

// One bit for each.
inline unsigned corners_set(const Bitmask& mask) {
    const int right = mask.width() - 1, bottom = mask.height() - 1;
    unsigned bits = 0;
    for (const Vec2i corner : {Vec2i{}, {right, 0}, {0, bottom}, {right, bottom}})
        bits = 2 * bits + (mask.get(corner) ? 1 : 0);
    return bits;
}

// A marker stands for its whole tile, unless it is a slope or a part of a block.
inline Bitmask filled_marker(const Bitmask& pixels) {
    const int width = pixels.width(), height = pixels.height();
    if (!pixels.any() || !size_is_valid(width + 2, height + 2)) return pixels;
    const Bitmask clear = ~pixels.cropped({-1, -1, width + 2, height + 2});
    Bitmask filled = Bitmask::box(width, height);
    const Patch outside = *component_at(clear, {0, 0}, Connectivity::four);
    filled.erase(outside.mask.at(outside.position - Vec2i{1, 1}));

    const Rect used = filled.bounds();
    const Bitmask sign = filled.trimmed().with_pivot({});
    if (used.x > 0 && used.y > 0 && used.x + used.w < width && used.y + used.h < height) {
        const bool is_slope = std::popcount(corners_set(sign)) == 3 &&
                              2 * sign.count() >= std::int64_t{used.w} * used.h && 2 * used.w > width;
        return is_slope ? sign.resized(width, height) : Bitmask::box(width, height);
    }
    // Crosses, rounded squares, and squares with a grid line on two sides.
    const int rim = width - used.w;
    const bool is_square_sign =
        rim == height - used.h && rim <= greater(1, width / 8) && width > 2 && (sign == sign.turned(2).with_pivot({}));
    return is_square_sign ? Bitmask::box(width, height) : filled;
}

// Finds markers that differ in more than their shape. A game tells those apart for some reason.
class MarkerTwins {
public:
    explicit MarkerTwins(LevelPlan& plan) : plan_(plan) {}

    // `pixels` are as its picture has them.
    void add(const LevelSprite& sprite, const Bitmask& pixels, const Bitmask& filled) {
        const std::string name = join_text(plan_.level.tilesets[*sprite.tileset].name, ":", sprite.id);
        used_[signature_of(filled)].insert(name);
        // Any sheet has several full tiles. Several of one slope are several kinds of ground.
        if (filled.count() < std::int64_t{filled.width()} * filled.height() &&
            census(*sprite.tileset)[signature_of(pixels)] > 1)
            of_a_kind_.insert(name);
    }

    // Of those added since the last call.
    NameSet take() {
        NameSet twins = std::exchange(of_a_kind_, {});
        for (const auto& [signature, names] : std::exchange(used_, {})) {
            if (names.size() > 1) twins.insert(names.begin(), names.end());
        }
        return twins;
    }

private:
    using Signature = std::array<std::int64_t, 6>;

    static Signature signature_of(const Bitmask& mask) {
        const Rect used = mask.bounds();
        return {mask.count(), used.x, used.y, used.w, used.h, corners_set(mask)};
    }

    // How many tiles of a sheet have each shape. A sheet of markers is small.
    std::map<Signature, int>& census(std::size_t tileset) {
        const auto [entry, is_new] = sheets_.try_emplace(tileset);
        const LevelTileset& set = plan_.level.tilesets[tileset];
        if (!is_new || !set.image || !plan_.pictures.open(*set.image)) return entry->second;
        const Bitmask& sheet = plan_.pictures.open(*set.image)->opaque;
        for (std::uint32_t id = 0; id < 1024; ++id) {
            const Rect cell = sheet_cell(set, id);
            if (cell.w == 0 || cell.y >= sheet.height() || !plan_.input.spend_pixels(cell.w, cell.h)) break;
            ++entry->second[signature_of(sheet.cropped(cell))];
        }
        return entry->second;
    }

    LevelPlan& plan_;
    std::map<Signature, NameSet> used_;
    NameSet of_a_kind_;
    std::map<std::size_t, std::map<Signature, int>> sheets_;
};

} // namespace pixhit::detail
