#pragma once
// Finds the bodies near a box. It is always current, and a move costs one compare unless the body changes cell. It
// starts as StripSets, and becomes a CellGrid for good when it needs room for more bodies than those can hold.

#include <pixhit/world/index/cell_grid.hpp>
#include <pixhit/world/index/strip_sets.hpp>

namespace pixhit::detail {

class SpatialIndex {
public:
    // The only call that allocates.
    void reserve(std::size_t slot_count, const List<Body>& bodies) {
        grow_to(entries_, slot_count);
        if (is_small() && slot_count <= StripSets::most_bodies) {
            if (slot_count > 0) strips_.reserve();
        } else if (slot_count > grid_.bucket_count()) {
            // A search is quickest if most buckets are empty.
            grid_.set_bucket_count(std::bit_ceil(greater<std::size_t>(slot_count, 8192)));
            strips_ = {};
            rebuild(bodies);
        }
    }

    void rebuild(const List<Body>& bodies) {
        strips_.clear();
        grid_.clear();
        entries_.fill({});
        all_bits_ = {};
        swept_count_ = 0;
        for (std::uint32_t i = 0; i < bodies.size(); ++i) {
            if (bodies[i].alive()) insert(i, bodies[i]);
        }
    }

    void insert(std::uint32_t index, const Body& body) {
        swept_count_ += body.swept ? 1U : 0U;
        const Box hull = body.stamp().hull();
        entries_[index] = {.corner = narrow(hull.corner()),
                           .last_x = static_cast<std::uint16_t>(hull.width() - 1),
                           .last_y = static_cast<std::uint16_t>(hull.height() - 1)};
        if (hull.empty()) return;
        is_small() ? strips_.insert(index, entries_[index], body) : grid_.insert(entries_, index, body);
        all_bits_.add(body);
    }

    // The body must still have the bits that it was inserted with.
    void erase(std::uint32_t index, const Body& body) {
        swept_count_ -= body.swept ? 1U : 0U;
        if (!entries_[index].is_listed()) return;
        is_small() ? strips_.erase(index, entries_[index], body) : grid_.erase(entries_, index);
        all_bits_ = is_small() ? strips_.all_bits() : grid_.all_bits();
        entries_[index] = {};
    }

    // After a change of position alone.
    void move(std::uint32_t index, Point by) {
        IndexEntry& entry = entries_[index];
        const Vec2i corner = narrow(widen(entry.corner) + by);
        if (((corner.x ^ entry.corner.x) | (corner.y ^ entry.corner.y)) >> entry.shift != 0)
            return change_cell(index, corner);
        entry.corner = corner;
    }

    bool meets(std::uint32_t index, const SearchArea& area) const { return area.meets(entries_[index]) != 0; }
    bool lists(std::uint32_t index) const { return index < entries_.size() && entries_[index].is_listed(); }
    bool has_swept() const { return swept_count_ > 0; }

    // It may err toward true.
    bool has_any(Wanted wanted) const { return wanted.matches(all_bits_); }

    // Calls test(index) for each wanted body whose hull meets `region`, until one returns true. The order depends on
    // history, so no result may depend on it.
    PIXHIT_NOINLINE bool any_of(const List<Body>& bodies, const Box& whole_region, const Wanted& wanted,
                                BodyTest test) const {
        const Box region = whole_region & Box{}.grown(std::int64_t{2} * limits::world);
        if (region.empty()) return false;
        return is_small() ? strips_.any_of(entries_, region, wanted, test)
                          : grid_.any_of(entries_, bodies, region, wanted, test);
    }

    // One for each slot, so that its hull can be had without fetching its body.
    std::span<const IndexEntry> entries() const { return entries_.view(); }

    // The first thing that is wrong with it; null if nothing is.
    const char* validate(const List<Body>& bodies) const {
        std::size_t swept = 0;
        for (std::uint32_t i = 0; i < bodies.size(); ++i) {
            const Body& body = bodies[i];
            const Box hull = body.stamp().hull();
            swept += body.swept ? 1U : 0U;
            if (entries_[i].is_listed() != (body.alive() && !hull.empty())) return "the index holds the wrong bodies";
            if (!entries_[i].is_listed()) continue;
            if (entries_[i].hull() != hull) return "a body is in the wrong cell";
            if ((body.layer & ~all_bits_.layer) != 0 || (body.blocked_by & ~all_bits_.blocked_by) != 0)
                return "the index lacks a body's layers";
        }
        if (swept != swept_count_) return "the index miscounts its swept bodies";
        return is_small() ? strips_.validate(entries_, bodies) : grid_.validate(entries_, bodies);
    }

    std::size_t memory_bytes() const { return bytes_of(entries_) + strips_.memory_bytes() + grid_.memory_bytes(); }

private:
    bool is_small() const { return grid_.bucket_count() == 0; }

    PIXHIT_NOINLINE void change_cell(std::uint32_t index, Vec2i corner) {
        if (!entries_[index].is_listed()) return;
        is_small() ? strips_.move(index, entries_[index], corner) : grid_.move(entries_, index, corner);
    }

    BodyBits all_bits_;
    List<IndexEntry> entries_;
    StripSets strips_;
    CellGrid grid_;
    std::uint32_t swept_count_ = 0;
};

} // namespace pixhit::detail
