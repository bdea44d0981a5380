#pragma once
// Where one shape blocks another depends on nothing but the two shapes. So it is worked out once, a tile at a time, and
// serves every pair of bodies with those shapes, wherever they go. In a crowd that is twice as quick as testing masks.

#include <pixhit/core/detail/cache.hpp>
#include <pixhit/core/detail/hash.hpp>
#include <pixhit/resolve/detail/obstacles.hpp>
#include <pixhit/world/mover/frame.hpp>

namespace pixhit::detail {

// A stamp, with the number of its shape from ShapeNumbers.
struct NumberedStamp {
    Stamp stamp;
    std::uint64_t number;
};

class PairTiles {
public:
    // The only call that allocates.
    void reset(std::size_t capacity) { tiles_.reset(capacity); }
    std::size_t capacity() const { return tiles_.capacity(); }

    // Gives a word for each x of the offsets from (0, 0) to (31, 31), with bits where `shape` would touch `other`.
    Tile blocked_offsets(const NumberedStamp& shape, const NumberedStamp& other, Frame frame) {
        const Pair pair{shape, other, frame,
                        frame.from_world(offsets_toward(shape.stamp.plane->hull, other.stamp.plane->hull))};
        const Point start = frame.from_world(shape.stamp.corner - other.stamp.corner);
        const int down_by = static_cast<int>(start.y & 31);
        Word columns[64];
        for (const std::size_t left : {0U, 32U}) {
            const Point corner{(start.x & ~31) + static_cast<int>(left), start.y & ~31};
            const Tile upper = tile_at(pair, corner); // a copy, since the next may take its place
            const Tile& lower = tile_at(pair, corner + Point{0, 32});
            for (std::size_t x = 0; x < 32; ++x)
                columns[left + x] = upper.rows[x] >> down_by | lower.rows[x] << 1 << (31 - down_by);
        }
        Tile window;
        std::memcpy(window.rows.data(), columns + (start.x & 31), sizeof(window));
        return window;
    }

    std::size_t memory_bytes() const { return tiles_.memory_bytes(); }

private:
    static constexpr Tile empty_tile{};

    // Its positions are those of the shape's corner from the other's.
    struct Pair {
        const NumberedStamp &shape, &other;
        Frame frame;
        Box within_reach;
    };
    struct Key {
        std::uint64_t shape = 0, other = 0;
        std::uint64_t place = 0; // the tile's corner and the frame

        std::uint64_t hash() const { return (shape << 48) + (other << 20) + place; }
        friend bool operator==(const Key&, const Key&) = default;
    };

    const Tile& tile_at(const Pair& pair, Point corner) {
        if ((box_at(corner, 32, 32) & pair.within_reach).empty()) return empty_tile;
        const Key key{pair.shape.number, pair.other.number, packed(narrow(corner)) | pair.frame.quarter_turns()};
        const Tile* const found = tiles_.find(key);
        return found ? *found : add(pair, corner, key);
    }
    PIXHIT_NOINLINE const Tile& add(const Pair& pair, Point corner, const Key& key) {
        Tile& tile = tiles_.add(key) = {};
        const Point in_world = pair.frame.to_world(box_at(corner, 32, 32)).corner();
        kernels().spread_32(*pair.shape.stamp.plane, *pair.other.stamp.plane, in_world.x, in_world.y, tile.rows.data());
        rows_to_columns(tile, pair.frame);
        return tile;
    }

    Cache<Key, Tile> tiles_;
};

} // namespace pixhit::detail
