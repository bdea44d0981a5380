#pragma once
// Where one shape blocks another depends on nothing but the two shapes. So it is worked out once, a tile at a time, and
// serves every pair of bodies with those shapes, wherever they go. Without it, a move in a crowd takes three times as
// long.

#include <pixhit/core/detail/cache.hpp>
#include <pixhit/resolve/detail/obstacles.hpp>
#include <pixhit/world/mover/frame.hpp>
#include <pixhit/world/mover/pair_window.hpp>

namespace pixhit::detail {

// A stamp, with the number of its shape from ShapeNumbers.
struct NumberedStamp {
    Stamp stamp;
    std::uint64_t number;
};

class PairTiles {
public:
    // The only call that allocates.
    void reset(std::size_t capacity) {
        pages_.reset(capacity / 4);
        tiles_.reserve(capacity); // last, since it sets capacity(); this memory is not touched until it is used
        forget();
    }
    std::size_t capacity() const { return tiles_.capacity(); }

    // The tiles that find() gives then stay where they are for this many calls.
    void make_room(std::size_t calls) {
        if (tiles_.size() + 4 * calls > capacity()) forget();
    }

    // The window is that of the offsets from (0, 0) to (31, 31), with bits where `shape` would touch `other`.
    void find(const NumberedStamp& shape, const NumberedStamp& other, Frame frame, PairWindow& window) {
        const Point start = frame.from_world(shape.stamp.corner - other.stamp.corner);
        const auto x = static_cast<unsigned>(start.x + bias), y = static_cast<unsigned>(start.y + bias);
        const Key key{shape.number, other.number, (x / page_step << 16 | y / page_step) << 2 | frame.quarter_turns()};
        Page* const found = pages_.find(key);
        Page& page = found ? *found : pages_.add(key);

        TileNumber* const left = &page.tiles[x % page_step / 32][y % page_step / 32];
        TileNumber* const numbers[2] = {left, left + page_side};
        if (lesser(lesser(numbers[0][0], numbers[0][1]), lesser(numbers[1][0], numbers[1][1])) == unknown)
            add(shape.stamp, other.stamp, frame, start - Point{x % 32, y % 32}, numbers);

        window.point_at(tiles_[numbers[0][0]], tiles_[numbers[0][1]], tiles_[numbers[1][0]], tiles_[numbers[1][1]],
                        x % 32, y % 32);
    }

    std::size_t memory_bytes() const { return pages_.memory_bytes() + bytes_of(tiles_); }

private:
    using TileNumber = std::uint16_t;
    static constexpr TileNumber unknown = 0, empty = 1;

    // Pages overlap by a tile, so that one look-up finds all four tiles of a window. One page serves two sprites.
    static constexpr int page_side = 8, page_step = 32 * (page_side - 1);
    static constexpr int bias = 1024 * page_step + 128; // makes every offset positive, with 0 in the middle of a page
    struct Page {
        TileNumber tiles[page_side][page_side] = {}; // by x, then y
    };
    struct Key {
        std::uint64_t shape = 0, other = 0;
        std::uint32_t place = 0; // of the page, and the frame

        std::uint64_t hash() const { return (shape << 48) + (other << 32) + place; }
        friend bool operator==(const Key&, const Key&) = default;
    };

    PIXHIT_COLD void forget() {
        pages_.clear();
        tiles_.clear();
        tiles_.resize(empty + 1);
    }

    // Works out those of 2x2 tiles that are unknown. `corner` is an offset of the shape's corner from the other's.
    PIXHIT_NOINLINE void add(const Stamp& shape, const Stamp& other, Frame frame, Point corner,
                             TileNumber* const* numbers) {
        for (int i = 0; i < 4; ++i) {
            TileNumber& number = numbers[i / 2][i % 2];
            if (number != unknown) continue;
            Tile tile;
            const Box offsets = box_at(corner + Point{i < 2 ? 0 : 32, i % 2 == 0 ? 0 : 32}, 32, 32);
            add_blocked_offsets({shape.plane, {}}, frame.to_world(offsets).corner(), 32, {other.plane, {}},
                                tile.rows.data());
            number = tile.any() ? static_cast<TileNumber>(tiles_.size()) : empty;
            if (number == empty) continue;
            rows_to_columns(tile, frame);
            tiles_.push_back(tile);
        }
    }

    Cache<Key, Page> pages_;
    List<Tile> tiles_;
};

} // namespace pixhit::detail
