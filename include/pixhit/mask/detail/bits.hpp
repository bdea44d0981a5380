#pragma once
// The storage behind a Bitmask: one shared, copy-on-write block that holds a Plane. Every edit goes through Bits,
// which keeps the plane's summaries, hull, count, octagon and coarse forms safe to use.

#include <pixhit/core/detail/shared.hpp>
#include <pixhit/core/limits.hpp>
#include <pixhit/mask/detail/measures.hpp>
#include <pixhit/mask/detail/plane_writing.hpp>
#include <pixhit/mask/tile.hpp>

#include <cstring>
#include <new>
#include <utility>

namespace pixhit::detail {

inline bool same_pixels(const Plane& a, const Plane& b) {
    if (a.width != b.width || a.height != b.height) return false;
    const auto words = static_cast<std::size_t>(a.column(a.columns()) - a.words);
    return &a == &b || std::memcmp(a.words, b.words, words * sizeof(Word)) == 0;
}

// What a default or moved-from mask reads as. Nothing keeps its address, since each DLL has its own. It is never
// written.
inline constinit std::array<Word, 96> no_words{};
inline constinit const Plane no_plane{no_words.data() + 64, nullptr, 0, 0, 32, 0, 0, 0, {}};

class Bits {
public:
    Bits() = default;

    // All clear. `call` names the caller in the error for a bad size.
    Bits(const char* call, std::int64_t width, std::int64_t height) {
        require_size(call, width, height);
        allocate(static_cast<int>(width), static_cast<int>(height));
        const Layout layout = layout_of(plane().width, plane().height);
        std::memset(first_word(), 0, layout.word_bytes);
        std::memset(plane().summaries, has_clear, layout.summary_bytes);
        block_->plane.has_map = layout.map.columns > 0;
    }

    // `write` fills the words of a clear plane.
    template <class Write>
    static Bits build(const char* call, std::int64_t width, std::int64_t height, Write write) {
        Bits bits(call, width, height);
        write(bits.block_->plane);
        measure_all(bits.block_->plane);
        return bits;
    }

    // The same, but it leaves the plane as an edit would, without the shortcuts that only repay many tests. That makes
    // a field of view nearly twice as quick.
    template <class Write>
    static Bits sketch(const char* call, std::int64_t width, std::int64_t height, Write write) {
        Bits bits(call, width, height);
        Plane& plane = bits.edit_without_map();
        write(plane);
        summarise_tiles(plane);
        plane.pixels = -1;
        bits.note_growth(plane.extent());
        return bits;
    }

    // `word(x, y)` gives the 32 pixels that start there.
    template <class WordAt>
    static Bits from_words(const char* call, std::int64_t width, std::int64_t height, WordAt word) {
        return build(call, width, height, [&](Plane& plane) { write_words(plane, word); });
    }

    Bits(const Bits& other) noexcept : block_(other.block_) {
        if (block_) block_->owners.add();
    }
    Bits(Bits&& other) noexcept : block_(std::exchange(other.block_, nullptr)) {}
    Bits& operator=(Bits other) noexcept {
        std::swap(block_, other.block_);
        return *this;
    }
    ~Bits() {
        if (block_ && block_->owners.drop_was_last()) destroy(block_);
    }

    const Plane& plane() const noexcept { return block_ ? block_->plane : no_plane; }

    bool shares_with(const Bits& other) const noexcept { return block_ == other.block_; }
    std::size_t owners() const noexcept { return block_ ? block_->owners.count() : 0; }

    void flip(Vec2i pixel) {
        PIXHIT_ASSERT(plane().extent().contains(widen(pixel)));
        Plane& target = edit_without_map();
        const Word bit = 1U << (pixel.x & 31), row = target.column(pixel.x >> 5)[pixel.y] ^= bit;
        if (row != 0 && row != all_bits) {
            target.summary(pixel.x >> 5, pixel.y >> 5) = has_set | has_clear;
        } else {
            summarise_tile_of(target, pixel.x >> 5, pixel.y >> 5);
        }
        if (target.pixels >= 0) target.pixels += (row & bit) != 0 ? 1 : -1;
        if ((row & bit) != 0) note_growth(box_at(widen(pixel)));
    }

    // The source's top-left pixel goes at `corner`. It may be this very plane.
    void blend(const Plane& source, Point corner, Blend how) {
        const Box area = source.hull.moved(corner) & plane().extent();
        if (area.empty()) return;
        const Bits old_pixels = &source == &plane() ? *this : Bits(); // as a sharer, it makes the edit go to a copy
        // A small brush spends most of its time waiting for these.
        PIXHIT_PREFETCH(plane().column(static_cast<int>(area.left >> 5)) + area.top);
        PIXHIT_PREFETCH(plane().column(static_cast<int>((area.right - 1) >> 5)) + area.top);
        Plane& target = edit_without_map();
        target.pixels = -1;
        if (how != Blend::erase) note_growth(area);
        run_blend(target, source, static_cast<int>(corner.x), static_cast<int>(corner.y), how);
    }

    // After this, write_tile() cannot fail.
    void unshare() {
        if (block_ && !block_->owners.unique()) detach();
    }

    // Overwrites a tile of the lattice. Unlike the other edits, it keeps the coarse map current.
    void write_tile(Point corner, const Tile& tile) noexcept {
        PIXHIT_ASSERT(block_ && block_->owners.unique());
        Plane& target = block_->plane;
        const int column = static_cast<int>(corner.x >> 5), band = static_cast<int>(corner.y >> 5);
        store_tile(target, corner, tile);
        summarise_tile_of(target, column, band);
        if (target.has_map) map_tile(target, column, band);
        target.has_probe = target.hull_is_tight = false;
        target.pixels = -1;
        if ((target.summary(column, band) & has_set) != 0) note_growth(box_at(corner, 32, 32) & target.extent());
    }

    // Restores the shortcuts that edits gave up.
    void measure() {
        if (!plane().extent().empty()) measure_all(edit_without_map());
    }

    std::size_t memory_bytes() const { return block_ ? bytes_for(plane().width, plane().height) : 0; }
    static constexpr std::size_t bytes_for(int width, int height) {
        const Layout layout = layout_of(width, height);
        return sizeof(Block) + alignment + layout.word_bytes + layout.summary_bytes;
    }

private:
    struct Block {
        Plane plane;
        OwnerCount owners;
    };
    struct Layout {
        int stride;
        Coarse map, probe;
        std::size_t word_bytes, summary_bytes; // the words are the pixels, the probe and the map
    };
    static constexpr std::size_t alignment = 64;

    static constexpr Layout layout_of(int width, int height) {
        const int stride = ((height + 15) & ~15) + 32;
        const auto columns = static_cast<std::size_t>(tiles_for(width));
        // A mask of one tile is tested faster than its probe would be.
        const int span = width > 0 && height > 0 ? greater(width, height) : 0,
                  probe_rows = ((height + 14) / 8 + 7) & ~7, map_rows = 4 * tiles_for(height);
        const Coarse probe = span > 32 && span <= 1024
                                 ? Coarse{nullptr, tiles_for((width + 14) / 8 * 2), probe_rows, probe_rows}
                                 : Coarse{};
        const Coarse map = span > 128 ? Coarse{nullptr, (tiles_for(width) + 3) / 4, map_rows, map_rows + 8} : Coarse{};
        const int coarse_words =
            probe.columns * probe.stride + (map.columns > 0 ? 8 + (map.columns + 2) * map.stride : 0);
        return {stride, map, probe,
                sizeof(Word) *
                    (32 + (columns + 2) * static_cast<std::size_t>(stride) + static_cast<std::size_t>(coarse_words)),
                columns * static_cast<std::size_t>(tiles_for(height)) + 8};
    }

    void allocate(int width, int height) {
        const Layout layout = layout_of(width, height);
        auto* memory = static_cast<std::uint8_t*>(::operator new(bytes_for(width, height)));
        block_ = ::new (memory) Block;
        std::uint8_t* words = memory + sizeof(Block);
        words += (alignment - reinterpret_cast<std::uintptr_t>(words) % alignment) % alignment;
        block_->plane = {static_cast<Word*>(static_cast<void*>(words)) + 32 + layout.stride,
                         words + layout.word_bytes,
                         width,
                         height,
                         layout.stride,
                         tiles_for(height),
                         width > 0 && height > 0 ? greater(width, height) : 0,
                         0,
                         {}};
        Plane& made = block_->plane;
        made.probe = layout.probe;
        made.map = layout.map;
        made.probe.words = made.column(made.columns() + 1);
        if (made.map.columns > 0) made.map.words = made.probe.column(made.probe.columns) + 8 + made.map.stride;
    }

    PIXHIT_NOINLINE static void destroy(Block* block) noexcept { ::operator delete(block); }

    PIXHIT_NOINLINE void detach() {
        Bits copy;
        copy.allocate(plane().width, plane().height);
        const Layout layout = layout_of(plane().width, plane().height);
        std::memcpy(copy.first_word(), first_word(), layout.word_bytes + layout.summary_bytes);
        copy.block_->plane.hull = plane().hull;
        copy.block_->plane.pixels = plane().pixels;
        copy.block_->plane.octagon = plane().octagon;
        copy.block_->plane.has_map = plane().has_map;
        *this = std::move(copy);
    }

    Word* first_word() const { return plane().column(-1) - 32; }

    Plane& edit_without_map() {
        unshare();
        block_->plane.has_probe = block_->plane.has_map = block_->plane.hull_is_tight = false;
        return block_->plane;
    }

    // Pixels may have been set in `area`.
    void note_growth(const Box& area) noexcept {
        Plane& target = block_->plane;
        if (!target.hull.contains(area)) target.hull = target.hull | area;
        if (target.octagon[0] != far_out) target.octagon = any_octagon;
    }

    Block* block_ = nullptr;
};

} // namespace pixhit::detail
