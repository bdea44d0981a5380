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
        shelves_.reserve(std::size_t{33} * size_classes);
        if (slot_count <= heads_.size()) return;
        List<std::uint32_t> heads(std::bit_ceil(greater<std::size_t>(slot_count, 16)));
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
        int shift = 6;
        while (side > 1 << shift) shift += 2;
        const int lowest_layer = std::countr_zero(body.layer);
        std::size_t number = 0;
        while (number < shelves_.size() &&
               (shelves_[number].shift != shift || shelves_[number].lowest_layer != lowest_layer))
            ++number;
        if (number == shelves_.size()) shelves_.push_back({shift, lowest_layer});
        Shelf& shelf = shelves_[number];
        shelf.layer |= body.layer;
        shelf.blocked_by |= body.blocked_by;
        all_ = {all_.layer | body.layer, all_.blocked_by | body.blocked_by};
        shelf.longest_side = greater(shelf.longest_side, side);
        ++shelf.count;
        swept_count_ += (links_[index].swept = body.swept) ? 1U : 0U;
        links_[index].shelf = static_cast<std::uint8_t>(number);
        links_[index].shift = static_cast<std::uint8_t>(shift);
        link(index, cell_of(hull.corner(), shift));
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
    void update(std::uint32_t index, const Body& body) {
        const Vec2i cell = cell_of(body.stamp().hull().corner(), links_[index].shift);
        if (packed(cell) != packed(links_[index].cell)) relink(index, cell);
    }

    bool has_swept() const { return swept_count_ > 0; }

    // It may err toward true.
    bool has_any(Wanted wanted) const { return wanted.matches(all_); }

    // Calls test(index) for each wanted body whose hull meets `region`, until one returns true. The order depends on
    // history, so no result may depend on it.
    PIXHIT_NOINLINE bool any_of(const List<Body>& bodies, const Box& whole_region, Wanted wanted,
                                FunctionRef<bool(std::uint32_t)> test) const {
        const Box region = whole_region & Box{}.grown(std::int64_t{2} * limits::world);
        if (region.empty()) return false;
        const auto passes = [&](std::uint32_t i) {
            return wanted.matches(bodies[i]) && !(bodies[i].stamp().hull() & region).empty() && test(i);
        };
        std::int64_t cell_count = 0;
        for (const Shelf& shelf : shelves_) {
            if (!wanted.matches(shelf)) continue;
            const Box cells = cells_for(region, shelf);
            cell_count += cells.width() * cells.height();
        }
        if (cell_count > std::ssize(bodies)) {
            for (std::uint32_t i = 0; i < bodies.size(); ++i) {
                if (bodies[i].alive() && passes(i)) return true;
            }
            return false;
        }
        for (std::size_t number = 0; number < shelves_.size() && cell_count > 0; ++number) {
            if (!wanted.matches(shelves_[number])) continue;
            const Box cells = cells_for(region, shelves_[number]);
            for (Vec2i cell = narrow(cells.corner()); cell.y < cells.bottom; ++cell.y) {
                for (cell.x = static_cast<int>(cells.left); cell.x < cells.right; ++cell.x) {
                    for (std::uint32_t i = heads_[bucket(cell, number)]; i != no_index; i = links_[i].next) {
                        if (links_[i].cell == cell && links_[i].shelf == number && passes(i)) return true;
                    }
                }
            }
        }
        return false;
    }

    // The first thing that is wrong with it; null if nothing is.
    const char* validate(const List<Body>& bodies) const {
        std::size_t linked = 0, alive = 0, swept = 0, shelved = 0;
        for (std::size_t head = 0; head < heads_.size(); ++head) {
            for (std::uint32_t i = heads_[head], previous = no_index; i != no_index; previous = i, i = links_[i].next) {
                if (++linked > bodies.size() || links_[i].previous != previous) return "the index has a broken chain";
                if (!bodies[i].alive()) return "the index holds a removed body";
                if (bucket(links_[i].cell, links_[i].shelf) != head) return "a body is in the wrong bucket";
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
    static constexpr std::size_t size_classes = 6; // cells of 64, 256 and so on, up to 65,536

    // The last five fields describe its bodies, and only grow until it is empty.
    struct Shelf {
        int shift = 0, lowest_layer = 0;
        Layers layer = 0, blocked_by = 0;
        int longest_side = 0, count = 0;
        Rect cells{};
    };
    struct Link {
        Vec2i cell;
        std::uint32_t next = no_index, previous = no_index;
        std::uint8_t shelf = 0, shift = 0;
        bool swept = false;
    };

    bool is_shelved_rightly(const Body& body, const Link& link) const {
        const Shelf& shelf = shelves_[link.shelf];
        const Box hull = body.stamp().hull();
        return link.cell == cell_of(hull.corner(), shelf.shift) && shelf.cells.contains(link.cell) &&
               greater(hull.width(), hull.height()) <= shelf.longest_side && (body.layer & ~shelf.layer) == 0 &&
               (body.blocked_by & ~shelf.blocked_by) == 0;
    }

    static Vec2i cell_of(Point pixel, int shift) { return narrow(Point{pixel.x >> shift, pixel.y >> shift}); }

    static Box cells_for(const Box& region, const Shelf& shelf) {
        const Box cells =
            widen(shelf.cells) & Box{(region.left - shelf.longest_side) >> shelf.shift,
                                     (region.top - shelf.longest_side) >> shelf.shift,
                                     ((region.right - 1) >> shelf.shift) + 1, ((region.bottom - 1) >> shelf.shift) + 1};
        return cells.empty() ? Box{} : cells;
    }

    std::size_t bucket(Vec2i cell, std::size_t shelf) const {
        return static_cast<std::size_t>(scramble(packed(cell) + (std::uint64_t{shelf} << 27))) & (heads_.size() - 1);
    }

    void link(std::uint32_t index, Vec2i cell) {
        Link& node = links_[index];
        std::uint32_t& head = heads_[bucket(cell, node.shelf)];
        node.cell = cell;
        Rect& cells = shelves_[node.shelf].cells;
        if (!cells.contains(cell)) cells = narrow(widen(cells) | box_at(widen(cell)));
        node.previous = no_index;
        node.next = std::exchange(head, index);
        if (node.next != no_index) links_[node.next].previous = index;
    }

    PIXHIT_NOINLINE void relink(std::uint32_t index, Vec2i cell) {
        unlink(index);
        link(index, cell);
    }

    void unlink(std::uint32_t index) {
        const Link& node = links_[index];
        (node.previous == no_index ? heads_[bucket(node.cell, node.shelf)] : links_[node.previous].next) = node.next;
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
