#pragma once
// The index of a world with many bodies. A body sits in one cell, that of its top-left corner, on a shelf for its size
// and its layer. So a boss does not coarsen the cells of bullets, and a search for solids never meets a crowd of
// actors. Cells are hashed, so there are no bounds.

#include <pixhit/world/index/index_entry.hpp>

#include <bit>

namespace pixhit::detail {

class CellGrid {
public:
    using Entries = List<IndexEntry>;

    std::size_t bucket_count() const { return heads_.size(); }
    // The only call that allocates. The count is a power of two, and clear() must follow.
    void set_bucket_count(std::size_t count) {
        shelves_.reserve(33 * size_classes);
        heads_ = List<std::uint32_t>(count);
    }
    void clear() {
        heads_.fill(no_index);
        shelves_.clear();
        all_bits_ = {};
    }
    std::size_t memory_bytes() const { return bytes_of(heads_, shelves_); }

    // It may have too many.
    BodyBits all_bits() const { return all_bits_; }

    void insert(Entries& entries, std::uint32_t index, const Body& body) {
        IndexEntry& entry = entries[index];
        int shift = 6;
        while (greater(entry.last_x, entry.last_y) >> shift != 0) shift += 2;
        const int lowest_layer = std::countr_zero(body.layer);
        std::size_t number = 0;
        while (number < shelves_.size() &&
               (shelves_[number].shift != shift || shelves_[number].lowest_layer != lowest_layer))
            ++number;
        if (number == shelves_.size()) shelves_.push_back({shift, lowest_layer});
        Shelf& shelf = shelves_[number];
        shelf.bits.add(body);
        all_bits_.add(body);
        shelf.widest = greater(shelf.widest, entry.last_x + 1);
        shelf.tallest = greater(shelf.tallest, entry.last_y + 1);
        ++shelf.count;
        entry.shelf = static_cast<std::uint8_t>(number);
        entry.shift = static_cast<std::uint8_t>(shift);
        link(entries, index);
    }

    void erase(Entries& entries, std::uint32_t index) {
        Shelf& shelf = shelves_[entries[index].shelf];
        if (--shelf.count == 0) {
            shelf = {shelf.shift, shelf.lowest_layer};
            all_bits_ = {};
            for (const Shelf& other : shelves_) all_bits_.add(other.bits);
        }
        unlink(entries, index);
    }

    void move(Entries& entries, std::uint32_t index, Vec2i corner) {
        unlink(entries, index);
        entries[index].corner = corner;
        link(entries, index);
    }

    PIXHIT_NOINLINE bool any_of(const Entries& entries, const List<Body>& bodies, const Box& region,
                                const Wanted& wanted, BodyTest test) const {
        const auto passes = [&](std::uint32_t i) { return i != wanted.except && wanted.matches(bodies[i]) && test(i); };
        if (greater(region.width(), region.height()) > largest_small_region &&
            2 * cell_count(region, wanted) > std::ssize(bodies)) {
            const SearchArea area(region);
            for (std::uint32_t i = 0; i < bodies.size(); ++i) {
                if (area.meets(entries[i]) && entries[i].is_listed() && passes(i)) return true;
            }
            return false;
        }
        for (std::size_t number = 0; number < shelves_.size(); ++number) {
            if (wanted.matches(shelves_[number].bits) && any_on_shelf(entries, number, region, passes)) return true;
        }
        return false;
    }

    // The first thing that is wrong with it; null if nothing is.
    const char* validate(const Entries& entries, const List<Body>& bodies) const {
        std::size_t linked = 0, listed = 0, shelved = 0;
        for (std::size_t head = 0; head < heads_.size(); ++head) {
            for (std::uint32_t i = heads_[head], previous = no_index; i != no_index;
                 previous = i, i = entries[i].next) {
                if (++linked > bodies.size() || entries[i].previous != previous) return "the index has a broken chain";
                if (!entries[i].is_listed()) return "the index holds a removed body";
                if (bucket_of(entries[i]) != head) return "a body is in the wrong bucket";
                if (!is_shelved_rightly(bodies[i], entries[i])) return "a body is on the wrong shelf";
            }
        }
        for (std::size_t i = 0; i < bodies.size(); ++i) listed += entries[i].is_listed() ? 1U : 0U;
        for (const Shelf& shelf : shelves_) shelved += static_cast<std::size_t>(shelf.count);
        return linked == listed && shelved == listed ? nullptr : "the index miscounts its bodies";
    }

private:
    static constexpr std::size_t size_classes = 6;   // cells of 64, 256 and so on, up to 65,536
    static constexpr int largest_small_region = 256; // up to here, it has too few cells to be worth counting

    // The fields from `bits` on describe its bodies, and only grow until it is empty.
    struct Shelf {
        int shift = 0, lowest_layer = 0;
        BodyBits bits{};
        int widest = 0, tallest = 0, count = 0;
        Rect cells{};
    };

    bool any_on_shelf(const Entries& entries, std::size_t number, const Box& region, auto passes) const {
        const Shelf& shelf = shelves_[number];
        const Box cells = cells_for(region, shelf);
        const SearchArea area(region);
        // Hits are listed with no branch, and tested in batches. In a crowd each branch would be a toss-up.
        std::uint32_t hits[32];
        std::size_t count = 0;
        const auto any_hit = [&] {
            for (const std::uint32_t i : std::span(hits, std::exchange(count, 0))) {
                if (passes(i)) return true;
            }
            return false;
        };
        for (auto y = static_cast<int>(cells.top); y < cells.bottom; ++y) {
            const std::size_t row = row_start(y, number), end = row + slipped(static_cast<int>(cells.right));
            for (std::size_t at = row + slipped(static_cast<int>(cells.left)); at != end; ++at) {
                for (std::uint32_t i = heads_[at & (heads_.size() - 1)]; i != no_index; i = entries[i].next) {
                    const IndexEntry& entry = entries[i];
                    hits[count] = i;
                    // Other rows and shelves share the bucket.
                    count += area.meets(entry) & static_cast<unsigned>(entry.corner.y >> shelf.shift == y) &
                             static_cast<unsigned>(entry.shelf == number);
                    if (count == std::size(hits) && any_hit()) return true;
                }
            }
        }
        return any_hit();
    }

    bool is_shelved_rightly(const Body& body, const IndexEntry& entry) const {
        const Shelf& shelf = shelves_[entry.shelf];
        return shelf.cells.contains(entry.cell()) && entry.last_x < shelf.widest && entry.last_y < shelf.tallest &&
               (body.layer & ~shelf.bits.layer) == 0 && (body.blocked_by & ~shelf.bits.blocked_by) == 0;
    }

    static Box cells_for(const Box& region, const Shelf& shelf) {
        const Box cells =
            widen(shelf.cells) & Box{(region.left + 1 - shelf.widest) >> shelf.shift,
                                     (region.top + 1 - shelf.tallest) >> shelf.shift,
                                     ((region.right - 1) >> shelf.shift) + 1, ((region.bottom - 1) >> shelf.shift) + 1};
        return cells.empty() ? Box{} : cells;
    }

    PIXHIT_NOINLINE std::int64_t cell_count(const Box& region, Wanted wanted) const {
        std::int64_t count = 0;
        for (const Shelf& shelf : shelves_) {
            const Box cells = wanted.matches(shelf.bits) ? cells_for(region, shelf) : Box{};
            count += cells.width() * cells.height();
        }
        return count;
    }

    // The buckets of a row of cells lie side by side. They slip now and then, so that bodies at even distances do not
    // pile up.
    static std::size_t row_start(int y, std::size_t shelf) {
        return static_cast<std::size_t>(
            (static_cast<std::uint64_t>(y) + (std::uint64_t{shelf} << 26)) * 0x9E3779B97F4A7C15U >> 32);
    }
    static std::size_t slipped(int x) { return static_cast<std::size_t>(x) + static_cast<std::size_t>(x >> 7); }
    std::size_t bucket_of(const IndexEntry& entry) const {
        return (row_start(entry.cell().y, entry.shelf) + slipped(entry.cell().x)) & (heads_.size() - 1);
    }

    void link(Entries& entries, std::uint32_t index) {
        IndexEntry& entry = entries[index];
        Rect& cells = shelves_[entry.shelf].cells;
        if (!cells.contains(entry.cell())) cells = narrow(widen(cells) | box_at(widen(entry.cell())));
        entry.previous = no_index;
        entry.next = std::exchange(heads_[bucket_of(entry)], index);
        if (entry.next != no_index) entries[entry.next].previous = index;
    }

    void unlink(Entries& entries, std::uint32_t index) {
        const IndexEntry& entry = entries[index];
        (entry.previous == no_index ? heads_[bucket_of(entry)] : entries[entry.previous].next) = entry.next;
        if (entry.next != no_index) entries[entry.next].previous = entry.previous;
    }

    List<std::uint32_t> heads_;
    List<Shelf> shelves_;
    BodyBits all_bits_;
};

} // namespace pixhit::detail
