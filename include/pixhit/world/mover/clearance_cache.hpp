#pragma once
// Where the terrain blocks each shape, in tiles of 32x32 positions. A tile costs about as much as 30 overlap tests, and
// then serves every body of that shape. Keys hold hashes of the shape and of the ground within its reach, so edits and
// rollbacks need invalidate nothing. It is only a memo: no result depends on what is in it.

#include <pixhit/core/detail/list.hpp>
#include <pixhit/mask/detail/resample.hpp>
#include <pixhit/resolve/detail/obstacles.hpp>
#include <pixhit/world/terrain/ground.hpp>

namespace pixhit::detail {

// A shape, and what stops it. Its positions are those of its top-left pixel, in the ground's coordinates.
struct Mold {
    const Plane* shape;
    std::uint64_t shape_hash;
    Layers blocked_by;

    // The pixels that matter to the tile at `corner`.
    Box reach(Point corner) const {
        return {corner.x, corner.y, corner.x + shape->width + 31, corner.y + shape->height + 31};
    }
};

// Tiles are transposed, a word for each column, because a walker's questions are about heights.
class ClearanceCache {
public:
    // The only call that allocates.
    void reserve(std::size_t bodies) {
        const std::size_t tiles = std::bit_ceil(clamped<std::size_t>(4 * bodies, 64, most_tiles));
        if (tiles <= slots_.size() / 2) return;
        entries_.reserve(tiles);
        List<std::uint16_t>(2 * tiles).swap(slots_);
        entries_.clear();
    }

    // The tile at `corner`, which is on the lattice. It lives until the next call.
    const Tile& tile(const Ground& ground, const Mold& mold, Point corner) {
        const Key key = key_of(ground, mold, corner);
        return find(ground, mold, key, first_slot(key));
    }

    // The 32x32 positions from any corner.
    void read_window(const Ground& ground, const Mold& mold, Point corner, Tile& window) {
        Key keys[4];
        std::size_t starts[4];
        for (std::size_t i = 0; i < 4; ++i) {
            keys[i] = key_of(ground, mold,
                             Point{corner.x & ~31, corner.y & ~31} + Point{i < 2 ? 0 : 32, i % 2 == 0 ? 0 : 32});
            starts[i] = first_slot(keys[i]);
            if (slots_[starts[i]] == 0) continue;
            // All four come from memory at once.
            const Entry& likely = entries_[slots_[starts[i]] - 1U];
            PIXHIT_PREFETCH(&likely);
            PIXHIT_PREFETCH(&likely.columns.rows[8]);
            PIXHIT_PREFETCH(&likely.columns.rows[24]);
        }
        const int drop = static_cast<int>(corner.y & 31);
        Word columns[64];
        for (std::size_t left = 0; left < 64; left += 32) {
            const Tile& upper = find(ground, mold, keys[left / 16], starts[left / 16]);
            PIXHIT_UNROLL
            for (std::size_t x = 0; x < 32; ++x) columns[left + x] = upper.rows[x] >> drop;
            const Tile& lower = find(ground, mold, keys[left / 16 + 1], starts[left / 16 + 1]);
            PIXHIT_UNROLL
            for (std::size_t x = 0; x < 32; ++x) columns[left + x] |= lower.rows[x] << 1 << (31 - drop);
        }
        std::memcpy(window.rows.data(), columns + (corner.x & 31), sizeof(window));
    }

    std::size_t memory_bytes() const { return bytes_of(entries_, slots_); }

private:
    static constexpr std::size_t most_tiles = 32768;
    static constexpr Tile open_air{};

    struct Key {
        std::uint64_t shape, ground, corner;
        Layers blocked_by;

        friend bool operator==(const Key&, const Key&) = default;
    };
    struct Entry {
        Key key;
        Tile columns;
    };

    static Key key_of(const Ground& ground, const Mold& mold, Point corner) {
        return {mold.shape_hash, ground.hash_near(mold.reach(corner)), packed(narrow(corner)), mold.blocked_by};
    }

    const Tile& find(const Ground& ground, const Mold& mold, const Key& key, std::size_t slot) {
        for (; slots_[slot] != 0; slot = (slot + 1) & (slots_.size() - 1)) {
            const Entry& entry = entries_[slots_[slot] - 1U];
            if (entry.key == key) return entry.columns;
        }
        return add(ground, mold, key, slot);
    }

    std::size_t first_slot(const Key& key) const {
        return static_cast<std::size_t>(scramble(key.shape + key.ground + key.corner + key.blocked_by)) &
               (slots_.size() - 1);
    }

    PIXHIT_NOINLINE const Tile& add(const Ground& ground, const Mold& mold, const Key& key, std::size_t slot) {
        const Stamp shape{mold.shape, {}};
        const Point corner{static_cast<int>(key.corner), static_cast<int>(key.corner >> 32)};
        const Box reach = mold.reach(corner);
        Tile blocked;
        bool all_air = true;
        for (const Sheet& sheet : ground.sheets()) {
            const Stamp solid{&plane_of(sheet.pixels), {}};
            if (sheet.one_way || (sheet.layer & mold.blocked_by) == 0 || summary_in(solid, reach) == has_clear)
                continue;
            all_air = false;
            add_blocked_offsets(shape, corner, 32, OneObstacle(solid), blocked.rows.data());
        }
        if (all_air) return open_air; // as quick to tell again as to look up
        transpose_tile(blocked.rows.data());
        // Starting afresh causes no stall, because each body keeps a window of its own.
        if (entries_.size() == slots_.size() / 2) {
            entries_.clear();
            slots_.fill(0);
            slot = first_slot(key);
        }
        entries_.push_back({key, blocked});
        slots_[slot] = static_cast<std::uint16_t>(entries_.size());
        return entries_.back().columns;
    }

    List<Entry> entries_;
    List<std::uint16_t> slots_; // an entry's number, from 1; at most half are in use
};

} // namespace pixhit::detail
