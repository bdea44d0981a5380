#pragma once
// The eight ways that a tile may lie.

#include <pixhit/core/detail/list.hpp>
#include <pixhit/mask/bitmask.hpp>

#include <optional>

namespace pixhit::detail {

// As in TileMap.
inline constexpr std::uint32_t flip_x_bit = 1U << 31, flip_y_bit = 1U << 30, flip_diagonal_bit = 1U << 29;

inline Bitmask with_flips(const Bitmask& mask, std::uint32_t flips) {
    Bitmask result = (flips & flip_diagonal_bit) != 0 ? mask.transposed() : mask;
    if ((flips & flip_x_bit) != 0) result = result.flipped_x();
    if ((flips & flip_y_bit) != 0) result = result.flipped_y();
    return result.with_pivot({});
}

// Works out each way of each tile of a tileset once, when it is first wanted.
class FlippedTiles {
public:
    const Bitmask& get(const Bitmask& tile, std::size_t index, std::uint32_t flips) {
        grow_to(ways_, 8 * (index + 1));
        std::optional<Bitmask>& way = ways_[8 * index + (flips >> 29)];
        if (!way) way = with_flips(tile, flips);
        return *way;
    }

private:
    List<std::optional<Bitmask>> ways_;
};

} // namespace pixhit::detail
