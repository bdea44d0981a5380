#pragma once
// Where one shape blocks another depends on nothing but the two shapes. So it is worked out once, a tile at a time, and
// serves every pair of bodies with those shapes, wherever they go. Without it, a move in a crowd takes three times as
// long.

#include <pixhit/core/detail/cache.hpp>
#include <pixhit/resolve/detail/obstacles.hpp>
#include <pixhit/world/mover/space/frame.hpp>
#include <pixhit/world/mover/space/shape_numbers.hpp>

#include <array>
#include <cstring>

namespace pixhit::detail {

// A square of offsets at which one body touches another: a word for each x, with a bit for each y.
struct PairSquare {
    static constexpr int side = 16;

    // A copy, so that compilers can vectorise a loop that also writes words.
    static PairSquare cut_from(const Tile& tile, Pixels corner) {
        PairSquare square;
        std::memcpy(square.columns.data(), tile.rows.data() + corner.x, sizeof(square.columns));
        PIXHIT_UNROLL
        for (Word& column : square.columns) column >>= corner.y;
        return square;
    }
    void add(PairSquare other) {
        PIXHIT_UNROLL
        for (std::size_t x = 0; x < side; ++x) columns[x] |= other.columns[x];
    }
    bool has(Pixels p) const { return bit_in(columns.data(), p); }

    std::array<Word, side> columns; // bits beyond the square mean nothing
};

// A stamp, with the number of its shape.
struct NumberedStamp {
    Stamp stamp;
    std::uint64_t number;
};

class PairTiles {
public:
    ShapeNumbers numbers;

    // The only call that allocates. It makes room for a world with this many moving bodies.
    void reserve(std::size_t movers) {
        if (tiles_.capacity() < tiles_for(movers)) grow(movers);
    }
    std::size_t memory_bytes() const { return numbers.memory_bytes() + tiles_.memory_bytes(); }

    // For the offsets of `shape` from (0, 0) on.
    PairSquare find(const NumberedStamp& shape, const NumberedStamp& other, Frame frame) {
        const Pixels start = frame.from_world(shape.stamp.corner - other.stamp.corner);
        const auto x = static_cast<unsigned>(start.x + bias), y = static_cast<unsigned>(start.y + bias);
        const Pixels within{static_cast<int>(x % step), static_cast<int>(y % step)};
        const Key key{shape.number, other.number, (x / step << 15 | y / step) << 2 | frame.quarter_turns()};
        const Tile* const tile = tiles_.find(key);
        return PairSquare::cut_from(
            tile ? *tile : add(key, *shape.stamp.plane, *other.stamp.plane, frame, start - within), within);
    }

private:
    static constexpr int step = 32 - PairSquare::side; // tiles overlap, so that any square lies within one
    static constexpr int bias = 2 * limits::side + 64; // makes every offset positive

    struct Key {
        std::uint64_t shape = 0, other = 0;
        std::uint32_t place = 0; // of the tile, and the frame

        // Tiles that lie together get slots together, so a pair that drifts finds the next one in the CPU's cache.
        std::size_t hash() const {
            constexpr std::uint32_t within_block = 7 << 17 | 3 << 2;
            const std::size_t column = place >> 17 & 7, row = place >> 2 & 3;
            return mixed((shape << 48) + (other << 32) + (place & ~within_block)) + 4 * column + row;
        }
        friend bool operator==(const Key&, const Key&) = default;
    };

    static std::size_t tiles_for(std::size_t movers) { return lesser<std::size_t>(64 * movers, 1 << 15); }
    PIXHIT_COLD void grow(std::size_t movers) {
        const std::size_t tiles = std::bit_ceil(tiles_for(movers));
        numbers.reset(greater<std::size_t>(tiles / 4, 256));
        tiles_.reset(tiles);
    }

    // `corner` is an offset of the shape's corner from the other's.
    PIXHIT_NOINLINE const Tile& add(const Key& key, const Plane& shape, const Plane& other, Frame frame,
                                    Pixels corner) {
        Tile& tile = tiles_.add(key);
        add_blocked_offsets({&shape, {}}, frame.square_at(corner, 32).corner(), 32, {&other, {}}, tile.rows.data());
        frame.rows_to_columns(tile);
        return tile;
    }

    Cache<Key, Tile> tiles_;
};

} // namespace pixhit::detail
