#pragma once
// The index of a world with few bodies. Each upright and each level strip of the world has a set of the bodies near it,
// and so has each layer, so a search is the AND of a few sets. In a crowd that makes a move a seventh quicker than the
// chains of a CellGrid do. The strips repeat, so there are no bounds.

#include <pixhit/world/index/index_entry.hpp>

#include <array>
#include <bit>

namespace pixhit::detail {

class StripSets {
public:
    static constexpr std::size_t most_bodies = 512;

    // The only call that allocates.
    void reserve() { sets_.resize(layer_sets + 64); }
    void clear() {
        sets_.fill({});
        used_layers_ = 0;
    }
    std::size_t memory_bytes() const { return bytes_of(sets_); }

    BodyBits all_bits() const { return {static_cast<Layers>(used_layers_), static_cast<Layers>(used_layers_ >> 32)}; }

    void insert(std::uint32_t index, IndexEntry& entry, const Body& body) {
        entry.shift = shift;
        flip(index, entry, body);
    }
    void erase(std::uint32_t index, const IndexEntry& entry, const Body& body) { flip(index, entry, body); }
    void move(std::uint32_t index, IndexEntry& entry, Vec2i corner) {
        const auto move_along = [&](std::size_t axis, int from, int to, int last) {
            // Only the strips at the two ends change.
            const int count = strip_count(last),
                      changed = lesser(magnitude(first_strip(from) - first_strip(to)), count);
            flip_strips(axis, index, first_strip(lesser(from, to)), changed);
            flip_strips(axis, index, first_strip(greater(from, to)) + count - changed, changed);
        };
        move_along(across, entry.corner.x, corner.x, entry.last_x);
        move_along(upright, entry.corner.y, corner.y, entry.last_y);
        entry.corner = corner;
    }

    bool any_of(const List<IndexEntry>& entries, const Box& region, const Wanted& wanted, BodyTest test) const {
        BodySet found;
        for (std::uint64_t bits = joined(wanted.layers, wanted.blocked_by) & used_layers_; bits != 0; bits &= bits - 1)
            found = found | sets_[layer_set(bits)];
        found = found & along(across, region.left, region.right) & along(upright, region.top, region.bottom);
        if (wanted.except != no_index) found.remove(wanted.except);

        // Hits are listed with no branch, and tested in batches. In a crowd each branch would be a toss-up.
        const SearchArea area(region);
        for (unsigned used = found.used_words(); used != 0;) {
            std::uint32_t hits[32];
            std::size_t count = 0;
            do {
                hits[count] = found.take_first(used);
                count += area.meets(entries[hits[count]]);
            } while (used != 0 && count < std::size(hits));
            for (const std::uint32_t index : std::span(hits, count)) {
                if (test(index)) return true;
            }
        }
        return false;
    }

    // The first thing that is wrong with it; null if nothing is.
    const char* validate(const List<IndexEntry>& entries, const List<Body>& bodies) const {
        StripSets rest = *this;
        for (std::uint32_t i = 0; i < bodies.size(); ++i) {
            if (entries[i].is_listed()) rest.erase(i, entries[i], bodies[i]);
        }
        for (const BodySet& set : rest.sets_) {
            if (set.used_words() != 0) return "a body is in the wrong strip or on the wrong layer";
        }
        return nullptr;
    }

private:
    static constexpr int shift = 5, strips = 128; // they are 32 pixels wide, and repeat after 4,096
    static constexpr int group = 4;               // a strip's set also has the bodies of the next three
    static constexpr std::size_t across = 0, upright = strips, layer_sets = 2 * upright; // where their sets start

    struct BodySet {
        std::array<std::uint64_t, most_bodies / 64> words{};

        friend BodySet operator|(BodySet a, const BodySet& b) {
            PIXHIT_UNROLL
            for (std::size_t i = 0; i < a.words.size(); ++i) a.words[i] |= b.words[i];
            return a;
        }
        friend BodySet operator&(BodySet a, const BodySet& b) {
            PIXHIT_UNROLL
            for (std::size_t i = 0; i < a.words.size(); ++i) a.words[i] &= b.words[i];
            return a;
        }
        void remove(std::uint32_t index) { words[index / 64] &= ~(std::uint64_t{1} << index % 64); }
        void flip(std::uint32_t index) { words[index / 64] ^= std::uint64_t{1} << index % 64; }

        // A bit for each word that is not zero.
        unsigned used_words() const {
            unsigned used = 0;
            PIXHIT_UNROLL
            for (std::size_t i = words.size(); i-- > 0;) used = 2 * used + static_cast<unsigned>(words[i] != 0);
            return used;
        }
        // It keeps `used`, from used_words(), up to date.
        std::uint32_t take_first(unsigned& used) {
            const auto number = static_cast<unsigned>(std::countr_zero(used));
            const std::uint64_t word = words[number];
            words[number] = word & (word - 1);
            used &= used - (words[number] == 0 ? 1U : 0U);
            return 64 * number + static_cast<unsigned>(std::countr_zero(word | std::uint64_t{1} << 63));
        }
    };

    static std::uint64_t joined(Layers layer, Layers blocked_by) { return layer | std::uint64_t{blocked_by} << 32; }
    static std::size_t layer_set(std::uint64_t bits) {
        return layer_sets + static_cast<unsigned>(std::countr_zero(bits));
    }
    static std::size_t strip_set(std::size_t axis, std::int64_t strip) {
        return axis + static_cast<std::size_t>(strip) % strips;
    }

    // Those that may lie between `from` and `end`.
    BodySet along(std::size_t axis, std::int64_t from, std::int64_t end) const {
        const std::int64_t first = from >> shift, last = lesser((end - 1) >> shift, first + strips) - (group - 1);
        const BodySet &from_first = sets_[strip_set(axis, first)], &up_to_last = sets_[strip_set(axis, last)];
        if (last <= first) return from_first & up_to_last;
        BodySet all = from_first | up_to_last;
        for (std::int64_t strip = first + group; strip < last; strip += group)
            all = all | sets_[strip_set(axis, strip)];
        return all;
    }

    // The strips that a body is in depend only on that of its corner, and on its size.
    static int first_strip(int corner) { return (corner >> shift) - (group - 1); }
    static int strip_count(int last_pixel) {
        return lesser(((last_pixel + (1 << shift) - 1) >> shift) + group, strips);
    }
    void flip_strips(std::size_t axis, std::uint32_t index, int first, int count) {
        for (int strip = first; strip < first + count; ++strip) sets_[strip_set(axis, strip)].flip(index);
    }
    void flip(std::uint32_t index, const IndexEntry& entry, const Body& body) {
        flip_strips(across, index, first_strip(entry.corner.x), strip_count(entry.last_x));
        flip_strips(upright, index, first_strip(entry.corner.y), strip_count(entry.last_y));
        for (std::uint64_t bits = joined(body.layer, body.blocked_by); bits != 0; bits &= bits - 1) {
            BodySet& set = sets_[layer_set(bits)];
            set.flip(index);
            const std::uint64_t bit = bits & (0 - bits);
            used_layers_ = set.used_words() != 0 ? used_layers_ | bit : used_layers_ & ~bit;
        }
    }

    List<BodySet> sets_;
    std::uint64_t used_layers_ = 0; // joined()
};

} // namespace pixhit::detail
