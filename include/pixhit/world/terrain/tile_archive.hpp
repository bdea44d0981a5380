#pragma once
// A copy of a flat plane in shared pages, from which snapshots are taken. Edits only mark their tiles as stale, so they
// cost no more for it and never allocate. The pages catch up when a snapshot is taken.

#include <pixhit/grid/detail/page_tree.hpp>
#include <pixhit/mask/detail/stamp.hpp>

#include <mutex>

namespace pixhit::detail {

class TileArchive {
public:
    using Pages = PageTree<Tile>; // an empty tile has no page, and all full tiles share one

    TileArchive(int width, int height) : extent_{0, 0, width, height}, pages_(width, height) {}
    // A copy starts with no pages, so that making one never waits for another thread's snapshot.
    TileArchive(const TileArchive& other)
        : TileArchive(static_cast<int>(other.extent_.right), static_cast<int>(other.extent_.bottom)) {}
    TileArchive& operator=(const TileArchive& other) noexcept { // NOLINT(*self-assignment): harmless
        extent_ = other.extent_;
        pages_ = Pages(static_cast<int>(extent_.right), static_cast<int>(extent_.bottom));
        stale_tiles_.clear();
        stale_blocks_.clear();
        return *this;
    }
    ~TileArchive() = default;

    void mark_stale(Point corner) noexcept {
        if (!is_in_use()) return;
        const auto block = static_cast<std::size_t>((corner.y >> 8) * blocks_across() + (corner.x >> 8));
        if (stale_tiles_[block] == 0) stale_blocks_.push_back(static_cast<std::uint32_t>(block));
        stale_tiles_[block] |= std::uint64_t{1} << ((corner.y >> 5 & 7) * 8 + (corner.x >> 5 & 7));
    }

    // All or nothing. It is safe from many threads, though it writes.
    void copy_to(Pages& into, FunctionRef<Tile(Point)> tile_at) const {
        const std::lock_guard lock(mutex_);
        for_each_stale([&](Point corner) { store(corner, tile_at(corner)); });
        reserve_marks();
        into.reserve_for(pages_);
        mark_all_fresh();
        replace(into, pages_);
    }

    // Calls visit(corner) for at least each tile in which the plane differs from `saved`; perhaps twice.
    void for_each_suspect(const Pages& saved, FunctionRef<void(Point)> visit) const {
        for_each_stale(visit);
        if (is_in_use()) pages_.for_each_unshared(saved, visit);
    }

    // For when the plane is made equal to `saved`. The first allocates, and the second cannot fail.
    void reserve_for(const Pages& saved) {
        reserve_marks();
        pages_.reserve_for(saved);
    }
    void adopt(const Pages& saved) noexcept {
        mark_all_fresh();
        replace(pages_, saved);
    }

    std::size_t memory_bytes() const {
        const std::lock_guard lock(mutex_);
        return bytes_of(stale_tiles_, stale_blocks_) +
               pages_.memory_bytes([](const Tile& tile) { return (~tile).any() ? Shared<Tile>::node_bytes() : 0; });
    }

private:
    // Until then every tile counts as stale.
    bool is_in_use() const { return !stale_tiles_.empty(); }
    std::int64_t blocks_across() const { return (extent_.right + 255) >> 8; }
    std::size_t block_count() const {
        return static_cast<std::size_t>(blocks_across() * ((extent_.bottom + 255) >> 8));
    }

    void reserve_marks() const {
        stale_tiles_.reserve(block_count());
        stale_blocks_.reserve(block_count());
    }
    void mark_all_fresh() const noexcept {
        stale_tiles_.resize(block_count());
        for (const std::uint32_t block : stale_blocks_) stale_tiles_[block] = 0;
        stale_blocks_.clear();
    }

    void for_each_stale(FunctionRef<void(Point)> visit) const {
        if (!is_in_use()) return for_each_tile(extent_, visit);
        for (const std::int64_t block : stale_blocks_) {
            for (std::uint64_t tiles = stale_tiles_[static_cast<std::size_t>(block)]; tiles != 0; tiles &= tiles - 1) {
                const std::int64_t tile = std::countr_zero(tiles);
                visit({block % blocks_across() * 256 + tile % 8 * 32, block / blocks_across() * 256 + tile / 8 * 32});
            }
        }
    }

    void store(Point corner, const Tile& tile) const {
        if (!tile.any()) return pages_.erase(corner);
        if ((~tile).any()) {
            pages_.own(corner) = tile;
            return;
        }
        if (!full_) (full_ = Shared<Tile>::make()).owned() = tile;
        pages_.share(corner, full_);
    }

    // The pages that `to` gives up serve the next snapshots, so a warm ring of them does not allocate.
    void replace(Pages& to, const Pages& from) const noexcept {
        constexpr std::size_t most_spares = 256;
        pages_.recycle(to);
        to = from;
        pages_.trim(most_spares);
    }

    Box extent_;
    mutable std::mutex mutex_; // for the const calls, which bring the pages up to date
    mutable Pages pages_;
    mutable Shared<Tile> full_;
    mutable List<std::uint64_t> stale_tiles_;  // a bit for each tile, in blocks of 8x8
    mutable List<std::uint32_t> stale_blocks_; // those that have one
};

} // namespace pixhit::detail
