#pragma once

#include <pixhit/core/detail/list.hpp>
#include <pixhit/mask/detail/flips.hpp>
#include <pixhit/mask/tile_map.hpp>

#include <optional>

namespace pixhit {

static_assert(TileMap::flip_x == detail::flip_x_bit && TileMap::flip_y == detail::flip_y_bit &&
              TileMap::flip_diagonal == detail::flip_diagonal_bit);

PIXHIT_API Result<Bitmask> from_tile_map(const TileMap& map, std::span<const Bitmask> tileset) {
    const auto refuse = [](auto... parts) { return Error{detail::join_text("pixhit::from_tile_map: ", parts...)}; };
    if (map.cell_width < 1 || map.cell_height < 1)
        return refuse("the cell size ", map.cell_width, "x", map.cell_height, " must be at least 1x1");
    const std::int64_t width = std::int64_t{map.columns} * map.cell_width,
                       height = std::int64_t{map.rows} * map.cell_height;
    if (!detail::size_is_valid(width, height)) return refuse("the level's ", detail::size_problem(width, height));
    if (std::ssize(map.ids) != std::int64_t{map.columns} * map.rows)
        return refuse("there are ", map.ids.size(), " IDs for ", map.columns, "x", map.rows, " cells");

    constexpr std::uint32_t id_bits = 0x0FFFFFFFU;
    const auto columns = static_cast<std::size_t>(map.columns);
    for (std::size_t cell = 0; cell < map.ids.size(); ++cell) {
        const std::uint32_t id = map.ids[cell] & id_bits;
        if (id == 0 || (id >= map.first_id && id - map.first_id < tileset.size())) continue;
        return refuse("the cell at column ", cell % columns, ", row ", cell / columns, " has tile ID ", id,
                      ", but the tileset has ", tileset.size(), " tiles from ID ", map.first_id);
    }

    detail::Bits level("from_tile_map", width, height);
    detail::FlippedTiles oriented;
    for (std::size_t cell = 0; cell < map.ids.size(); ++cell) {
        const std::uint32_t id = map.ids[cell];
        if ((id & id_bits) == 0) continue;
        const std::size_t index = (id & id_bits) - map.first_id;
        const Bitmask& tile = oriented.get(tileset[index], index, id);
        const auto column = static_cast<std::int64_t>(cell % columns), row = static_cast<std::int64_t>(cell / columns);
        detail::blend(level,
                      {&detail::plane_of(tile), {column * map.cell_width, (row + 1) * map.cell_height - tile.height()}},
                      detail::Blend::draw);
    }
    level.measure();
    return detail::mask_of(std::move(level));
}

} // namespace pixhit
