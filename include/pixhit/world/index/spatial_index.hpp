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
        focus_.lapse();
        heads_.fill(no_index);
        shelves_.clear();
        all_ = {};
        swept_count_ = 0;
        for (std::uint32_t i = 0; i < bodies.size(); ++i) {
            if (bodies[i].alive()) insert(i, bodies[i]);
        }
    }

    void insert(std::uint32_t index, const Body& body) {
        focus_.lapse();
        const Box hull = body.stamp().hull();
        const auto side = static_cast<int>(greater(hull.width(), hull.height()));
        int shift = hull.empty() ? blank : 6;
        while (shift != blank && side > 1 << shift) shift += 2;
        const int lowest_layer = shift == blank ? 0 : std::countr_zero(body.layer);
        std::size_t number = 0;
        while (number < shelves_.size() &&
               (shelves_[number].shift != shift || shelves_[number].lowest_layer != lowest_layer))
            ++number;
        if (number == shelves_.size()) shelves_.push_back({static_cast<std::uint8_t>(number), shift, lowest_layer});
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
        focus_.lapse();
        swept_count_ -= links_[index].swept ? 1U : 0U;
        Shelf& shelf = shelves_[links_[index].shelf];
        if (--shelf.count == 0) {
            shelf = {shelf.number, shelf.shift, shelf.lowest_layer};
            all_ = {};
            for (const Shelf& other : shelves_) all_ = {all_.layer | other.layer, all_.blocked_by | other.blocked_by};
        }
        unlink(index);
    }

    // After a change of position alone.
    void move(std::uint32_t index, Point by) {
        Link& node = links_[index];
        if (focus_.is_set() && !meet(node.hull(), focus_.region)) focus_.lapse();
        const Vec2i corner = narrow(widen(node.corner) + by);
        if (((corner.x ^ node.corner.x) | (corner.y ^ node.corner.y)) >> node.shift != 0) return relink(index, corner);
        node.corner = corner;
    }

    bool has_swept() const { return swept_count_ > 0; }

    // It may err toward true.
    bool has_any(Wanted wanted) const { return wanted.matches(all_); }

    // True if a glance at its cells shows that a region within the world has no wanted body. Among few bodies, that
    // takes a third of the time of a search.
    bool is_surely_empty(const Box& region, Wanted wanted) const {
        for (const Shelf& shelf : shelves_) {
            if (!wanted.matches(shelf)) continue;
            const auto cell = [&](std::int64_t pixel) { return static_cast<int>(pixel >> shelf.shift); };
            const std::size_t left = slipped(cell(region.left + 1 - shelf.widest));
            const int top = cell(region.top + 1 - shelf.tallest), bottom = cell(region.bottom - 1);
            if (slipped(cell(region.right - 1)) - left >= 4 || bottom - top >= 4) return false;
            for (int y = top; y <= bottom; ++y) {
                if (!are_four_empty((row_start(y, shelf.number) + left) & (heads_.size() - 1))) return false;
            }
        }
        return true;
    }

    // Calls test(index) for each wanted body whose hull meets `region`, until one returns true. The order depends on
    // history, so no result may depend on it.
    PIXHIT_NOINLINE bool any_of(const List<Body>& bodies, const Box& whole_region, Wanted wanted,
                                FunctionRef<bool(std::uint32_t)> test) const {
        const Box region = whole_region & Box{}.grown(std::int64_t{2} * limits::world - 1);
        if (region.empty()) return false;
        const Search search{narrow(region), bodies, wanted, test};
        if (focus_.serves(region, wanted)) return any_in_focus(search);
        if (greater(search.area.w, search.area.h) > largest_small_region && 2 * cell_count(search) > std::ssize(bodies))
            return any_at_all(search);
        for (const Shelf& shelf : shelves_) {
            if (wanted.matches(shelf) && any_on_shelf(shelf, search)) return true;
        }
        return false;
    }

    // For a caller that is about to search many times within `region`, for bodies that are on `layers` or can be
    // blocked. It changes no answer, and lapses by itself.
    PIXHIT_NOINLINE void focus_on(const List<Body>& bodies, const Box& region, Layers layers) {
        focus_.lapse();
        focus_.count = 0;
        const bool is_crowded = any_of(bodies, region, {layers, layers::all}, [&](std::uint32_t i) {
            focus_.bodies[focus_.count++] = i;
            return focus_.count == std::size(focus_.bodies);
        });
        if (is_crowded) return;
        focus_.region = region;
        focus_.layers = layers;
    }

    // Calls visit(index, hull) for each slot, without fetching its body. The hull of a free or blank one means nothing.
    void for_each_hull(auto visit) const {
        for (std::uint32_t i = 0; const Link& link : links_) visit(i++, link.hull());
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
        std::uint8_t number = 0;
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

        Box hull() const { return box_at(widen(corner), last_x + 1, last_y + 1); }
        Vec2i cell() const { return {corner.x >> shift, corner.y >> shift}; }
    };
    struct Search {
        Rect area;
        const List<Body>& bodies;
        Wanted wanted;
        FunctionRef<bool(std::uint32_t)> test;

        // 1 if 0 <= last pixel - x < w + last_x, and the same in y. As unsigned, what is negative is large.
        unsigned meets(const Link& link) const {
            const auto on_axis = [](int corner, unsigned last, int start, int size) {
                return static_cast<unsigned>(static_cast<unsigned>(corner - start) + last <
                                             static_cast<unsigned>(size) + last);
            };
            return on_axis(link.corner.x, link.last_x, area.x, area.w) &
                   on_axis(link.corner.y, link.last_y, area.y, area.h);
        }
        bool passes(std::uint32_t i) const { return wanted.matches(bodies[i]) && test(i); }
        bool any_passes(const std::uint32_t* indices, std::size_t count) const {
            for (const std::uint32_t i : std::span(indices, count)) {
                if (passes(i)) return true;
            }
            return false;
        }
    };

    // The bodies of one bucket, from `next` on. Only those in one row of cells are wanted, since others share it.
    struct Chain {
        std::uint32_t next;
        int row;
    };
    static constexpr std::size_t most_chains = 32;

    // It lists at least the bodies that are in its region.
    struct Focus {
        Box region;
        Layers layers = 0;
        std::uint32_t bodies[32] = {};
        std::size_t count = 0;

        bool is_set() const { return region.left < region.right; }
        bool serves(const Box& part, Wanted wanted) const {
            return is_set() && (wanted.layers & ~layers) == 0 && region.contains(part);
        }
        void lapse() { region.right = region.left; }
    };

    PIXHIT_NOINLINE bool any_in_focus(const Search& search) const {
        std::uint32_t hits[std::size(Focus{}.bodies)];
        std::size_t count = 0;
        for (const std::uint32_t i : std::span(focus_.bodies, focus_.count)) {
            hits[count] = i;
            count += search.meets(links_[i]);
        }
        return search.any_passes(hits, count);
    }

    PIXHIT_NOINLINE bool any_at_all(const Search& search) const {
        for (std::uint32_t i = 0; i < search.bodies.size(); ++i) {
            if (search.meets(links_[i]) && search.bodies[i].alive() && links_[i].shift != blank && search.passes(i))
                return true;
        }
        return false;
    }

    // Chains and hits are listed with no branch, four cells at a time. In a crowd each branch would be a toss-up.
    bool any_on_shelf(const Shelf& shelf, const Search& search) const {
        const Rect cells = cells_for(search.area, shelf);
        const std::size_t last_bucket = heads_.size() - 1;
        Chain chains[most_chains];
        std::size_t count = 0;
        for (int y = cells.y; y < cells.y + cells.h; ++y) {
            const std::size_t row = row_start(y, shelf.number), end = row + slipped(cells.x + cells.w);
            for (std::size_t at = row + slipped(cells.x); at != end;) {
                const std::size_t taken = lesser<std::size_t>(end - at, 4);

                PIXHIT_UNROLL
                for (std::size_t i = 0; i < 4; ++i) {
                    const std::uint32_t head = heads_[(at + i) & last_bucket];
                    chains[count] = {head, y};
                    count += static_cast<std::size_t>(head != no_index) & static_cast<std::size_t>(i < taken);
                }
                at += taken;
                if (count + 4 > most_chains && any_in(chains, std::exchange(count, 0), shelf, search)) return true;
            }
        }
        return count > 0 && any_in(chains, count, shelf, search);
    }

    // Follows all the chains in turn. `chains` serves as a ring.
    PIXHIT_NOINLINE bool any_in(Chain* chains, std::size_t end, const Shelf& shelf, const Search& search) const {
        for (std::size_t first = 0; first != end;) {
            std::uint32_t hits[16];
            std::size_t count = 0;
            for (; first != end && count < std::size(hits); ++first) {
                const Chain chain = chains[first % most_chains];
                const Link& link = links_[chain.next];
                chains[end % most_chains] = {link.next, chain.row};
                end += link.next != no_index ? 1 : 0;
                hits[count] = chain.next;
                count += search.meets(link) & static_cast<unsigned>(link.corner.y >> shelf.shift == chain.row) &
                         static_cast<unsigned>(link.shelf == shelf.number);
            }
            if (search.any_passes(hits, count)) return true;
        }
        return false;
    }

    bool are_four_empty(std::size_t first) const {
        if (first + 4 > heads_.size()) return false;
        std::uint64_t pairs[2];
        std::memcpy(pairs, &heads_[first], sizeof(pairs));
        return (pairs[0] & pairs[1]) == ~std::uint64_t{0};
    }

    bool is_shelved_rightly(const Body& body, const Link& link) const {
        const Shelf& shelf = shelves_[link.shelf];
        const Box hull = body.stamp().hull();
        if (hull.empty()) return link.shift == blank;
        return link.hull() == hull && shelf.cells.contains(link.cell()) && hull.width() <= shelf.widest &&
               hull.height() <= shelf.tallest && (body.layer & ~shelf.layer) == 0 &&
               (body.blocked_by & ~shelf.blocked_by) == 0;
    }

    static Rect cells_for(Rect area, const Shelf& shelf) {
        const int left = greater((area.x + 1 - shelf.widest) >> shelf.shift, shelf.cells.x),
                  top = greater((area.y + 1 - shelf.tallest) >> shelf.shift, shelf.cells.y),
                  right = lesser(((area.x + (area.w - 1)) >> shelf.shift) + 1, shelf.cells.x + shelf.cells.w),
                  bottom = lesser(((area.y + (area.h - 1)) >> shelf.shift) + 1, shelf.cells.y + shelf.cells.h);
        return left < right && top < bottom ? Rect{left, top, right - left, bottom - top} : Rect{};
    }

    PIXHIT_NOINLINE std::int64_t cell_count(const Search& search) const {
        std::int64_t count = 0;
        for (const Shelf& shelf : shelves_) {
            const Rect cells = search.wanted.matches(shelf) ? cells_for(search.area, shelf) : Rect{};
            count += std::int64_t{cells.w} * cells.h;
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
    Focus focus_;
};

} // namespace pixhit::detail
