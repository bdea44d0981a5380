#pragma once
// What only some bodies have: a family, a switch, a mirror, a turn that pairs have yet to see. It is kept apart from
// the bodies, so that the others pay nothing for it. A body with no record is as one with a default record.

#include <pixhit/core/detail/list.hpp>
#include <pixhit/mask/detail/swing.hpp>
#include <pixhit/world/state/mirror.hpp>

namespace pixhit::detail {

// A part may lie this far outside the positions of other bodies.
inline constexpr int family_reach = limits::part_depth * limits::move + limits::side;
static_assert(limits::world + family_reach <= furthest_position);

struct LayerBits {
    Layers layer = 0, blocked_by = 0, reports = 0;
};

struct Extras {
    std::uint32_t parent = no_index; // a part's offset is not stored: it follows from the two positions
    bool disabled = false;
    Mirror mirror;
    Swing swing;

    // The rest follows from the state above. Parts are linked in descending order, so that no order depends on history.
    std::uint32_t body = no_index, first_part = no_index, next_part = no_index, previous_part = no_index;
    bool is_off = false; // it is disabled, or a body that it is part of is
    LayerBits kept;      // while it is off, since the body then has no bits, and so meets nothing

    bool is_default() const { return parent == no_index && !disabled && !mirror && !swing; }
};

class ExtrasTable {
public:
    bool empty() const { return records_.empty(); }
    const Extras* find(std::uint32_t body) const {
        return body < numbers_.size() && numbers_[body] != 0 ? &records_[numbers_[body] - 1] : nullptr;
    }
    Extras* find(std::uint32_t body) { return const_cast<Extras*>(std::as_const(*this).find(body)); }
    // The body must have a record.
    Extras& operator[](std::uint32_t body) { return records_[numbers_[body] - 1]; }
    const Extras& operator[](std::uint32_t body) const { return records_[numbers_[body] - 1]; }

    // The only call that allocates. It may move the other records.
    PIXHIT_NOINLINE Extras& give(std::uint32_t body) {
        if (Extras* const found = find(body)) return *found;
        grow_to(numbers_, body + std::size_t{1});
        records_.push_back({});
        numbers_[body] = static_cast<std::uint32_t>(records_.size());
        records_.back().body = body;
        return records_.back();
    }
    void drop(std::uint32_t body) noexcept {
        if (!find(body)) return;
        const std::uint32_t number = numbers_[body];
        records_[number - 1] = records_.back();
        numbers_[records_.back().body] = number;
        numbers_[body] = 0;
        records_.pop_back();
    }

    std::uint32_t parent_of(std::uint32_t body) const { return find(body) ? (*this)[body].parent : no_index; }
    bool is_part(std::uint32_t body) const { return parent_of(body) != no_index; }
    std::uint32_t root_of(std::uint32_t body) const {
        while (is_part(body)) body = parent_of(body);
        return body;
    }
    Mirror mirror_of(std::uint32_t body) const { return find(body) ? (*this)[body].mirror : Mirror{}; }
    bool is_off(std::uint32_t body) const { return find(body) && (*this)[body].is_off; }

    // Walks all the parts beneath `top`, each after its parent. Start with `top` as `body`; no_index is the end.
    std::uint32_t next_beneath(std::uint32_t top, std::uint32_t body) const {
        if (!find(body)) return no_index;
        if ((*this)[body].first_part != no_index) return (*this)[body].first_part;
        while (body != top && (*this)[body].next_part == no_index) body = (*this)[body].parent;
        return body == top ? no_index : (*this)[body].next_part;
    }
    // Calls visit(index) for `top` and then for those.
    void for_each_in_family(std::uint32_t top, auto visit) const {
        for (std::uint32_t body = top; body != no_index; body = next_beneath(top, body)) visit(body);
    }

    // Both must have records, and the part no parent.
    void link(std::uint32_t part, std::uint32_t parent) noexcept {
        Extras& added = (*this)[part];
        added.parent = parent;
        added.next_part = (*this)[parent].first_part;
        while (added.next_part != no_index && added.next_part > part)
            added.previous_part = std::exchange(added.next_part, (*this)[added.next_part].next_part);
        link_before(added) = part;
        if (added.next_part != no_index) (*this)[added.next_part].previous_part = part;
    }
    void unlink(std::uint32_t part) noexcept {
        if (!is_part(part)) return;
        Extras& gone = (*this)[part];
        link_before(gone) = gone.next_part;
        if (gone.next_part != no_index) (*this)[gone.next_part].previous_part = gone.previous_part;
        gone.parent = gone.next_part = gone.previous_part = no_index;
    }

    void end_swings() noexcept {
        for (Extras& record : records_) {
            if (record.swing) record.swing = {};
        }
    }
    // In ascending order of bodies: the records that hashes and saves hold.
    void for_each_in_use(auto visit) const {
        for (const std::uint32_t number : numbers_) {
            if (number != 0 && !records_[number - 1].is_default()) visit(records_[number - 1]);
        }
    }

    // After this, assigning `other` cannot fail.
    void reserve_for(const ExtrasTable& other) {
        make_room(numbers_, other.numbers_.size());
        make_room(records_, other.records_.size());
    }
    std::size_t memory_bytes() const { return bytes_of(numbers_, records_); }

private:
    std::uint32_t& link_before(const Extras& part) {
        return part.previous_part != no_index ? (*this)[part.previous_part].next_part : (*this)[part.parent].first_part;
    }

    List<std::uint32_t> numbers_; // for each body, of its record, from 1
    List<Extras> records_;        // in an order that depends on history
};

} // namespace pixhit::detail
