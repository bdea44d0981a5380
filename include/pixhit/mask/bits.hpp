#pragma once
// The storage behind a Bitmask: one shared, copy-on-write block that holds a Plane.

#include <pixhit/core/limits.hpp>
#include <pixhit/core/shared.hpp>
#include <pixhit/mask/coarse.hpp>
#include <pixhit/simd/dispatch.hpp>

#include <bit>
#include <cstring>
#include <new>
#include <utility>

namespace pixhit::detail {

// The tight box of the set pixels among `count` rows, whose first pixel is at `corner`.
inline Box bounds_of_rows(const Word* rows, int count, Point corner) {
    Word columns = 0;
    int top = count, bottom = 0;
    for (int y = 0; y < count; ++y) {
        if (rows[y] == 0) continue;
        columns |= rows[y];
        top = lesser(top, y);
        bottom = y + 1;
    }
    return Box{std::countr_zero(columns), top, 32 - std::countl_zero(columns), bottom}.moved(corner);
}

// Reads only the tiles that could widen the answer. The summaries must be current.
inline Box tight_bounds(const Plane& plane) {
    Box bounds;
    for (int column = 0; column < plane.columns(); ++column) {
        for (int row = 0; row < plane.tile_rows; ++row) {
            const Point corner{std::int64_t{32} * column, std::int64_t{32} * row};
            if ((plane.summary(column, row) & has_set) == 0 || bounds.contains(box_at(corner, 32, 32))) continue;
            const bool full = plane.summary(column, row) == has_set;
            bounds =
                bounds | (full ? box_at(corner, 32, 32) : bounds_of_rows(plane.column(column) + corner.y, 32, corner));
        }
    }
    return bounds;
}

// Only sprites get one: on a level it would rule nothing out.
inline Octagon octagon_of(const Plane& plane) {
    if (plane.span > 1024) return any_octagon;
    Octagon octagon;
    octagon.fill(-far_out);
    for (int x = 0; x < plane.width; x += 32) {
        const Word* rows = plane.column(x >> 5);
        for (int y = 0; y < plane.height; ++y) {
            if (rows[y] == 0) continue;
            const int first = x + std::countr_zero(rows[y]), last = x + 31 - std::countl_zero(rows[y]);
            const Octagon row{last,       y,         last + y, last - y, -first,   -y,
                              -first - y, y - first, last,     y,        last + y, last - y};
            for (std::size_t i = 0; i < row.size(); ++i) octagon[i] = greater(octagon[i], row[i]);
        }
    }
    return octagon;
}

// Keeps the measures safe after pixels may have been set in `area`.
inline void note_growth(Plane& plane, const Box& area) {
    if (!plane.hull.contains(area)) plane.hull = plane.hull | area;
    if (plane.octagon[0] != far_out) plane.octagon = any_octagon;
}

// Brings the summaries and the measures up to date after words were written directly.
inline void refresh(Plane& plane) {
    const auto summarise_tile = kernels().summarise_tile;
    for (int column = 0; column < plane.columns(); ++column) {
        for (int row = 0; row < plane.tile_rows; ++row) {
            plane.summary(column, row) = summarise_tile(plane.column(column) + std::ptrdiff_t{32} * row);
        }
    }
    plane.hull = tight_bounds(plane);
    plane.pixels = kernels().count(plane);
    plane.octagon = octagon_of(plane);
    write_coarse_forms(plane);
}

// Sets pixels from `left` up to `right` in row `y`, clipped. Follow with refresh().
inline void set_run(Plane& plane, std::int64_t y, std::int64_t left, std::int64_t right) {
    const Box run = Box{left, y, right, y + 1} & plane.extent();
    if (run.empty()) return;
    for (std::int64_t x = run.left & ~31; x < run.right; x += 32) {
        plane.column(static_cast<int>(x >> 5))[y] |= bits_between(run.left - x, run.right - x);
    }
}

inline bool same_pixels(const Plane& a, const Plane& b) {
    if (a.width != b.width || a.height != b.height) return false;
    const auto words = static_cast<std::size_t>(a.column(a.columns()) - a.words);
    return &a == &b || std::memcmp(a.words, b.words, words * sizeof(Word)) == 0;
}

class Bits {
public:
    Bits() = default;

    // All clear. `call` names the caller in the error for a bad size.
    Bits(const char* call, std::int64_t width, std::int64_t height) {
        require_size(call, width, height);
        kernels(); // chooses one, if none is chosen yet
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
        refresh(bits.block_->plane);
        return bits;
    }

    // `word(x, y)` gives the 32 pixels that start there.
    template <class WordAt>
    static Bits from_words(const char* call, std::int64_t width, std::int64_t height, WordAt word) {
        return build(call, width, height, [&](Plane& plane) {
            for (int x = 0; x < plane.width; x += 32) {
                Word* rows = plane.column(x >> 5);
                const Word inside = low_bits(plane.width - x);
                for (int y = 0; y < plane.height; ++y) rows[y] = word(x, y) & inside;
            }
        });
    }

    Bits(const Bits& other) noexcept : block_(other.block_) {
        if (block_ != &no_block) block_->owners.add();
    }
    Bits(Bits&& other) noexcept : block_(std::exchange(other.block_, &no_block)) {}
    Bits& operator=(Bits other) noexcept {
        std::swap(block_, other.block_);
        return *this;
    }
    ~Bits() {
        if (block_ != &no_block && block_->owners.drop_was_last()) destroy(block_);
    }

    const Plane& plane() const noexcept { return block_->plane; }
    static const Plane& no_plane() noexcept { return no_block.plane; }

    // The plane, owned by this object alone. It must have pixels.
    Plane& edit() {
        Plane& owned = edit_with_map();
        owned.has_map = false;
        return owned;
    }
    // The same, for a caller that keeps the map current.
    Plane& edit_with_map() {
        if (!block_->owners.unique()) detach();
        block_->plane.has_probe = false;
        return block_->plane;
    }

    // Restores the shortcuts that edits gave up.
    void measure() {
        if (!plane().extent().empty()) refresh(edit());
    }

    std::size_t memory_bytes() const { return block_ == &no_block ? 0 : bytes_for(plane().width, plane().height); }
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
                         greater(width, height),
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

    // Stands for every default and moved-from mask, so that no query tests for null. It is never written.
    static inline constinit std::array<Word, 96> no_words{};
    static Block no_block;

    Block* block_ = &no_block;
};

inline constinit Bits::Block Bits::no_block{{no_words.data() + 64, nullptr, 0, 0, 32, 0, 0, 0, {}}, {}};

} // namespace pixhit::detail
