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

// A copy, so that compilers can vectorise a loop that also writes words.
template <std::size_t Count>
std::array<Word, Count> words_at(const Word* first) {
    std::array<Word, Count> words;
    std::memcpy(words.data(), first, sizeof(words));
    return words;
}

// 32x32 offsets, with a word for each x. Finding its tiles and reading them are apart, so that the CPU can wait for
// those of several pairs at once.
class PairWindow {
public:
    // `start` is its first offset, from the corner of its upper left tile.
    void point_at(const Tile& upper_left, const Tile& lower_left, const Tile& upper_right, const Tile& lower_right,
                  unsigned x, unsigned y) {
        uppers_ = {&upper_left, &upper_right};
        lowers_ = {&lower_left, &lower_right};
        x_ = x;
        y_ = y;
    }
    void read() {
        const unsigned first = x_ / group * group, down_by = y_;
        PIXHIT_UNROLL
        for (std::size_t to = 0; to < words_.size(); to += group) {
            const std::size_t side = (first + to) / 32, x = (first + to) % 32;
            const auto upper = words_at<group>(&uppers_[side]->rows[x]),
                       lower = words_at<group>(&lowers_[side]->rows[x]);
            for (std::size_t i = 0; i < group; ++i)
                words_[to + i] = upper[i] >> down_by | lower[i] << 1 << (31 - down_by);
        }
    }
    // After read().
    const Word* columns() const { return words_.data() + x_ % group; }

private:
    static constexpr unsigned group = 8; // whole groups of words are read, so there are some to spare

    std::array<Word, 32 + group> words_;
    std::array<const Tile*, 2> uppers_, lowers_;
    unsigned x_, y_;
};

class PairTiles {
public:
    // The only call that allocates.
    void reset(std::size_t capacity) {
        tiles_.reserve(capacity); // this memory is not touched until it is used
        pages_.reset(capacity / 4);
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
    static constexpr int page_side = 8, page_step = 32 * (page_side - 1), bias = 1024 * page_step + 128;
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
            const Box offsets = box_at(corner + Point{i / 2 * 32, i % 2 * 32}, 32, 32);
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
