#pragma once
// Finds the bodies near a box. It is always current, and a move costs one compare unless the body changes cell.
//
// A body sits in one cell, that of its top-left corner, on a shelf for its size and its layer. So a boss does not
// coarsen the cells of bullets, and a search for solids never meets a crowd of actors. Cells are hashed: no bounds.

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/core/detail/list.hpp>
#include <pixhit/world/state/body_record.hpp>

namespace pixhit::detail {

// Which bodies a search is for: those on one of `layers`, or those blocked by one of `blocked_by`.
struct Wanted {
    Layers layers = 0, blocked_by = 0;

    bool matches(const auto& bits) const { return ((bits.layer & layers) | (bits.blocked_by & blocked_by)) != 0; }
};

class SpatialIndex {
public:
    // The only call that allocates.
    void reserve(std::size_t slot_count, const List<Body>& bodies) {
        grow_to(links_, slot_count);
        shelves_.reserve(33 * size_classes + 1);
        // A search is quickest if most buckets are empty, and a small world can afford that.
        const std::size_t wanted = greater(slot_count, clamped<std::size_t>(16 * slot_count, 16, 8192));
        if (wanted <= heads_.size()) return;
        List<std::uint32_t> heads(std::bit_ceil(wanted));
        heads_.swap(heads);
        rebuild(bodies);
    }

    void rebuild(const List<Body>& bodies) {
        heads_.fill(no_index);
        shelves_.clear();
        all_ = {};
        swept_count_ = 0;
        for (std::uint32_t i = 0; i < bodies.size(); ++i) {
            if (bodies[i].alive()) insert(i, bodies[i]);
        }
    }

    void insert(std::uint32_t index, const Body& body) {
        const Box hull = body.stamp().hull();
        const auto side = static_cast<int>(greater(hull.width(), hull.height()));
        int shift = hull.empty() ? blank : 6;
        while (shift != blank && side > 1 << shift) shift += 2;
        const int lowest_layer = shift == blank ? 0 : std::countr_zero(body.layer);
        std::size_t number = 0;
        while (number < shelves_.size() &&
               (shelves_[number].shift != shift || shelves_[number].lowest_layer != lowest_layer))
            ++number;
        if (number == shelves_.size()) shelves_.push_back({shift, lowest_layer});
        Shelf& shelf = shelves_[number];
        if (shift != blank) {
            shelf.layer |= body.layer;
            shelf.blocked_by |= body.blocked_by;
            all_ = {all_.layer | body.layer, all_.blocked_by | body.blocked_by};
        }
        shelf.widest = greater(shelf.widest, static_cast<int>(hull.width()));
        shelf.tallest = greater(shelf.tallest, static_cast<int>(hull.height()));
        ++shelf.count;
        swept_count_ += body.swept ? 1U : 0U;
        links_[index] = {.corner = narrow(hull.corner()),
                         .last_x = static_cast<std::uint16_t>(hull.width() - 1),
                         .last_y = static_cast<std::uint16_t>(hull.height() - 1),
                         .shelf = static_cast<std::uint8_t>(number),
                         .shift = static_cast<std::uint8_t>(shift),
                         .swept = body.swept};
        link(index);
    }

    void erase(std::uint32_t index) {
        swept_count_ -= links_[index].swept ? 1U : 0U;
        Shelf& shelf = shelves_[links_[index].shelf];
        if (--shelf.count == 0) {
            shelf = {shelf.shift, shelf.lowest_layer};
            all_ = {};
            for (const Shelf& other : shelves_) all_ = {all_.layer | other.layer, all_.blocked_by | other.blocked_by};
        }
        unlink(index);
    }

    // After a change of position alone.
    void move(std::uint32_t index, Point by) {
        Link& node = links_[index];
        const Vec2i corner = narrow(widen(node.corner) + by);
        if (((corner.x ^ node.corner.x) | (corner.y ^ node.corner.y)) >> node.shift != 0) return relink(index, corner);
        node.corner = corner;
    }

    std::uint8_t& odometer_of(std::uint32_t index) { return links_[index].odometer; }
    bool has_swept() const { return swept_count_ > 0; }

    // It may err toward true.
    bool has_any(Wanted wanted) const { return wanted.matches(all_); }

    // Calls test(index) for each wanted body whose hull meets `region`, until one returns true. The order depends on
    // history, so no result may depend on it.
    PIXHIT_NOINLINE bool any_of(const List<Body>& bodies, const Box& whole_region, Wanted wanted,
                                FunctionRef<bool(std::uint32_t)> test) const {
        const Box region = whole_region & Box{}.grown(std::int64_t{2} * limits::world);
        if (region.empty()) return false;
        const auto passes = [&](std::uint32_t i) { return wanted.matches(bodies[i]) && test(i); };
        if (greater(region.width(), region.height()) > largest_small_region &&
            2 * cell_count(region, wanted) > std::ssize(bodies)) {
            const Area area(region);
            for (std::uint32_t i = 0; i < bodies.size(); ++i) {
                if (area.meets(links_[i]) && bodies[i].alive() && links_[i].shift != blank && passes(i)) return true;
            }
            return false;
        }
        for (std::size_t number = 0; number < shelves_.size(); ++number) {
            if (wanted.matches(shelves_[number]) && any_on_shelf(number, region, passes)) return true;
        }
        return false;
    }

    // Calls visit(index, hull) for each slot, without fetching its body. The hull of a free or blank one means nothing.
    void for_each_hull(auto visit) const {
        for (std::uint32_t i = 0; const Link& link : links_)
            visit(i++, box_at(widen(link.corner), link.last_x + 1, link.last_y + 1));
    }

    // The first thing that is wrong with it; null if nothing is.
    const char* validate(const List<Body>& bodies) const {
        std::size_t linked = 0, alive = 0, swept = 0, shelved = 0;
        for (std::size_t head = 0; head < heads_.size(); ++head) {
            for (std::uint32_t i = heads_[head], previous = no_index; i != no_index; previous = i, i = links_[i].next) {
                if (++linked > bodies.size() || links_[i].previous != previous) return "the index has a broken chain";
                if (!bodies[i].alive()) return "the index holds a removed body";
                if (bucket(links_[i].cell(), links_[i].shelf) != head) return "a body is in the wrong bucket";
                if (!is_shelved_rightly(bodies[i], links_[i]))
                    return "a body is in the wrong cell or on the wrong shelf";
            }
        }
        for (const Body& body : bodies) {
            alive += body.alive() ? 1U : 0U;
            swept += body.swept ? 1U : 0U;
        }
        for (const Shelf& shelf : shelves_) shelved += static_cast<std::size_t>(shelf.count);
        return linked == alive && shelved == alive && swept == swept_count_ ? nullptr
                                                                            : "the index miscounts its bodies";
    }

    std::size_t memory_bytes() const { return bytes_of(links_, heads_, shelves_); }

private:
    static constexpr std::size_t size_classes = 6;   // cells of 64, 256 and so on, up to 65,536
    static constexpr int largest_small_region = 256; // up to here, it has too few cells to be worth counting
    static constexpr int blank = 31; // the shift of the shelf for bodies with no pixels, which no search wants

    // The last six fields describe its bodies, and only grow until it is empty.
    struct Shelf {
        int shift = 0, lowest_layer = 0;
        Layers layer = 0, blocked_by = 0;
        int widest = 0, tallest = 0, count = 0;
        Rect cells{};
    };
    // It has its body's hull, so that a search need not fetch the bodies that it passes over.
    struct Link {
        Vec2i corner;
        std::uint32_t next = no_index, previous = no_index;
        std::uint16_t last_x = 0, last_y = 0; // from the corner
        std::uint8_t shelf = 0, shift = 0;
        bool swept = false;
        std::uint8_t odometer = 0; // for Travel

        Vec2i cell() const { return {corner.x >> shift, corner.y >> shift}; }
    };
    // A region within twice the world's size.
    struct Area {
        explicit Area(const Box& box)
            : left(static_cast<unsigned>(box.left)), top(static_cast<unsigned>(box.top)),
              width(static_cast<unsigned>(box.width())), height(static_cast<unsigned>(box.height())) {}

        // 1 if 0 <= last pixel - left < width + last_x, and the same in y. As unsigned, what is negative is large.
        unsigned meets(const Link& link) const {
            return static_cast<unsigned>(static_cast<unsigned>(link.corner.x + link.last_x) - left <
                                         width + link.last_x) &
                   static_cast<unsigned>(static_cast<unsigned>(link.corner.y + link.last_y) - top <
                                         height + link.last_y);
        }

        unsigned left, top, width, height;
    };

    bool any_on_shelf(std::size_t number, const Box& region, auto passes) const {
        const Shelf& shelf = shelves_[number];
        const Box cells = cells_for(region, shelf);
        const Area area(region);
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
                for (std::uint32_t i = heads_[at & (heads_.size() - 1)]; i != no_index; i = links_[i].next) {
                    const Link& link = links_[i];
                    hits[count] = i;
                    // Other rows and shelves share the bucket.
                    count += area.meets(link) & static_cast<unsigned>(link.corner.y >> shelf.shift == y) &
                             static_cast<unsigned>(link.shelf == number);
                    if (count == std::size(hits) && any_hit()) return true;
                }
            }
        }
        return any_hit();
    }

    bool is_shelved_rightly(const Body& body, const Link& link) const {
        const Shelf& shelf = shelves_[link.shelf];
        const Box hull = body.stamp().hull();
        if (hull.empty()) return link.shift == blank;
        return box_at(widen(link.corner), link.last_x + 1, link.last_y + 1) == hull &&
               shelf.cells.contains(link.cell()) && hull.width() <= shelf.widest && hull.height() <= shelf.tallest &&
               (body.layer & ~shelf.layer) == 0 && (body.blocked_by & ~shelf.blocked_by) == 0;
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
            const Box cells = wanted.matches(shelf) ? cells_for(region, shelf) : Box{};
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
    std::size_t bucket(Vec2i cell, std::size_t shelf) const {
        return (row_start(cell.y, shelf) + slipped(cell.x)) & (heads_.size() - 1);
    }

    void link(std::uint32_t index) {
        Link& node = links_[index];
        const Vec2i cell = node.cell();
        std::uint32_t& head = heads_[bucket(cell, node.shelf)];
        Rect& cells = shelves_[node.shelf].cells;
        if (!cells.contains(cell)) cells = narrow(widen(cells) | box_at(widen(cell)));
        node.previous = no_index;
        node.next = std::exchange(head, index);
        if (node.next != no_index) links_[node.next].previous = index;
    }

    PIXHIT_NOINLINE void relink(std::uint32_t index, Vec2i corner) {
        unlink(index);
        links_[index].corner = corner;
        link(index);
    }

    void unlink(std::uint32_t index) {
        const Link& node = links_[index];
        (node.previous == no_index ? heads_[bucket(node.cell(), node.shelf)] : links_[node.previous].next) = node.next;
        if (node.next != no_index) links_[node.next].previous = node.previous;
    }

    struct {
        Layers layer = 0, blocked_by = 0;
    } all_; // of every shelf
    List<Link> links_;
    List<std::uint32_t> heads_;
    List<Shelf> shelves_;
    std::uint32_t swept_count_ = 0;
};

} // namespace pixhit::detail
