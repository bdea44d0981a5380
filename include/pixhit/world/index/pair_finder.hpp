#pragma once
// Finds all touching pairs. Bodies are sorted afresh each time into horizontal bands, and each band is swept from left
// to right. For moving crowds that is several times quicker than keeping any structure up to date.

#include <pixhit/core/detail/list.hpp>
#include <pixhit/resolve/detail/cast.hpp>
#include <pixhit/world/index/key_layout.hpp>
#include <pixhit/world/index/radix_sort.hpp>
#include <pixhit/world/index/report_groups.hpp>
#include <pixhit/world/state/state.hpp>

#include <algorithm>

namespace pixhit::detail {

inline bool touched_on_the_way(const Body& a, const Body& b) {
    const Point a_moved = widen(a.position) - widen(a.swept_from), b_moved = widen(b.position) - widen(b.swept_from);
    const Stamp start = stamp_of(a.shape.at(a.swept_from));
    const OneObstacle other(b.shape.at(b.swept_from));
    return is_blocked(start, other) || last_free_place(start, PixelLine(a_moved - b_moved), other);
}

class PairFinder {
public:
    // Updates the pairs and the events, all or nothing, and makes sweeps start afresh.
    PIXHIT_NOINLINE void run(State& state, bool any_swept) {
        found_count_ = 0;
        grow_to(boxes_, state.bodies.size());
        grow_to(group_of_, state.bodies.size());
        any_swept ? measure<true>(state.bodies) : measure<false>(state.bodies);
        sort_into_bands(state.bodies.size());
        for (std::size_t a = 0; a < groups_.size(); ++a) {
            for (std::size_t b = a; b < groups_.size(); ++b) {
                if (!groups_.pair_up(a, b)) continue;
                a == b ? sweep_within(state.bodies, a) : sweep_between(state.bodies, a, b);
            }
        }

        publish(state);
        for (Body& body : state.bodies) body.swept_from = body.position;
    }

    std::size_t memory_bytes() const { return bytes_of(boxes_, group_of_, keys_, spare_, found_, pairs_); }

private:
    struct Candidate {
        std::uint32_t a, b;
    };
    static constexpr std::uint8_t no_group = ReportGroups::most;
    static std::uint32_t index_of(std::uint64_t key) {
        return static_cast<std::uint32_t>(key) & low_bits(KeyLayout::index_bits);
    }

    // With a swept body about, every box covers its body's whole way.
    template <bool Swept>
    void measure(List<Body>& bodies) {
        groups_ = {};
        Bounds all{INT_MAX, INT_MAX, INT_MIN, INT_MIN};
        std::int64_t heights = 0, count = 0;
        ReportBits last_bits;
        std::uint8_t group = no_group;
        Bounds* const boxes = boxes_.data();
        std::uint8_t* const group_of = group_of_.data();
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            Body& body = bodies[i];
            if (i + 32 < bodies.size()) PIXHIT_PREFETCH(&bodies[i + 32].position);
            const Box hull = body.stamp().hull();
            group_of[i] = no_group;
            if (hull.empty()) continue; // so is that of a free slot

            if (const ReportBits bits{body.layer, body.reports}; bits != last_bits)
                group = static_cast<std::uint8_t>(groups_.add(last_bits = bits));
            const Box way = Swept ? hull | hull.moved(widen(body.swept_from) - widen(body.position)) : hull;
            const Bounds box{static_cast<int>(way.left), static_cast<int>(way.top), static_cast<int>(way.right),
                             static_cast<int>(way.bottom)};
            all = {lesser(all.left, box.left), lesser(all.top, box.top), greater(all.right, box.right),
                   greater(all.bottom, box.bottom)};
            boxes[i] = box;
            group_of[i] = group;
            heights += way.height();
            ++count;
        }
        layout_ = count == 0 ? KeyLayout() : KeyLayout(all, heights / count, groups_.size());
    }

    void sort_into_bands(std::size_t slot_count) {
        std::array<bool, no_group + 1> takes_part{};
        for (std::size_t a = 0; a < groups_.size(); ++a) {
            for (std::size_t b = 0; b < groups_.size(); ++b) takes_part[a] |= groups_.pair_up(a, b);
        }
        const KeyLayout layout = layout_;
        const std::uint64_t next_band = std::uint64_t{1} << layout.band_at;
        grow_to(keys_, slot_count + slot_count / 2 + 2);
        std::size_t count = 0;
        for (std::size_t i = 0; i < slot_count; ++i) {
            if (!takes_part[group_of_[i]]) continue;
            const Bounds& box = boxes_[i];
            const std::uint64_t band = layout.band_of(box.top);
            const auto bands = static_cast<std::size_t>(layout.band_of(box.bottom - 1) - band) + 1;
            if (count + bands + 2 > keys_.size()) grow_to(keys_, count + bands + 2 + count / 8);
            const std::uint64_t key = std::uint64_t{group_of_[i]} << layout.group_at | band << layout.band_at |
                                      layout.column_of(box.left) | i;
            keys_[count] = key; // the second is written whether or not it is kept, to save a branch
            keys_[count + 1] = key + next_band;
            for (std::size_t more = 2; more < bands; ++more) keys_[count + more] = key + more * next_band;
            count += bands;
        }
        radix_sort(keys_, spare_, count, KeyLayout::index_bits, layout.end);
        keys_[count] = ~std::uint64_t{0}; // ends every scan
        for (std::size_t group = 0; group <= groups_.size(); ++group) {
            starts_[group] = static_cast<std::size_t>(
                std::lower_bound(keys_.data(), keys_.data() + count, std::uint64_t{group} << layout.group_at) -
                keys_.data());
        }
    }

    // Compares the body of `key` with those from `other` on that start before it ends. `key` is in their group's terms.
    // The layout and the count are passed by value, so that they stay in registers across the stores.
    std::size_t scan(const List<Body>& bodies, const KeyLayout& layout, const Bounds* boxes, std::uint64_t key,
                     const std::uint64_t* other, std::size_t count) {
        const std::uint32_t index = index_of(key);
        const Bounds box = boxes[index];
        const std::uint64_t limit = layout.last_key(key, box.right - 1);
        // Two bodies may share several bands. They count in the one where the lower of their tops lies.
        const int band_top = layout.band_top(key);
        for (; *other <= limit; ++other) {
            const Bounds& next = boxes[index_of(*other)];
            const int top = greater(box.top, next.top);
            candidates_[count] = {index, index_of(*other)};
            count += static_cast<std::size_t>(
                static_cast<int>(top >= band_top) & static_cast<int>(top < lesser(box.bottom, next.bottom)) &
                static_cast<int>(greater(box.left, next.left) < lesser(box.right, next.right)));
            if (count == candidates_.size()) test_candidates(bodies, std::exchange(count, 0));
        }
        return count;
    }

    PIXHIT_NOINLINE void sweep_within(const List<Body>& bodies, std::size_t group) {
        const KeyLayout layout = layout_;
        const Bounds* const boxes = boxes_.data();
        const std::uint64_t* const end = keys_.data() + starts_[group + 1];
        std::size_t count = 0;
        for (const std::uint64_t* key = keys_.data() + starts_[group]; key != end; ++key) {
            if (end - key > 16) PIXHIT_PREFETCH(&boxes[index_of(key[16])]);
            count = scan(bodies, layout, boxes, *key, key + 1, count);
        }
        test_candidates(bodies, count);
    }

    PIXHIT_NOINLINE void sweep_between(const List<Body>& bodies, std::size_t first, std::size_t second) {
        const KeyLayout layout = layout_;
        const std::uint64_t apart = std::uint64_t{second - first} << layout.group_at;
        std::size_t count = 0;
        for (std::size_t a = starts_[first], b = starts_[second]; a < starts_[first + 1] && b < starts_[second + 1];) {
            const bool first_leads = (keys_[a] + apart) >> KeyLayout::index_bits <= keys_[b] >> KeyLayout::index_bits;
            const std::uint64_t key = first_leads ? keys_[a++] + apart : keys_[b++] - apart;
            count = scan(bodies, layout, boxes_.data(), key, &keys_[first_leads ? b : a], count);
        }
        test_candidates(bodies, count);
    }

    // In batches, so that the bodies' cache misses overlap.
    PIXHIT_NOINLINE void test_candidates(const List<Body>& bodies, std::size_t count) {

        grow_to(found_, found_count_ + candidates_.size());
        for (std::size_t n = 0; n < count; ++n) {
            for (const std::uint32_t i : {candidates_[n].a, candidates_[n].b}) {
                PIXHIT_PREFETCH(&bodies[i].shape);
                PIXHIT_PREFETCH(&bodies[i].swept);
            }
        }
        const int slot_bits = bits_for(std::ssize(bodies));
        for (std::size_t n = 0; n < count; ++n) {
            const Candidate pair = candidates_[n];
            const Body &a = bodies[pair.a], &b = bodies[pair.b];
            if (!ReportBits{a.layer, a.reports}.pairs_with({b.layer, b.reports})) continue;
            found_[found_count_] = std::uint64_t{lesser(pair.a, pair.b)} << slot_bits | greater(pair.a, pair.b);
            found_count_ +=
                static_cast<std::size_t>(a.swept || b.swept ? touched_on_the_way(a, b) : touches(a.stamp(), b.stamp()));
        }
    }

    void publish(State& state) {
        const int slot_bits = bits_for(std::ssize(state.bodies));
        grow_to(spare_, found_.size());
        std::copy_n(found_.data(), found_count_, spare_.data());
        radix_sort(spare_, keys_, found_count_, 0, 2 * slot_bits);
        pairs_.clear();
        make_room(pairs_, found_count_);
        make_room(state.pairs, found_count_);
        make_room(state.began, found_count_);
        make_room(state.ended, greater(found_count_, state.pairs.size()));
        for (const std::uint64_t key : std::span(spare_.data(), found_count_)) {
            pairs_.push_back({state.id_of(static_cast<std::uint32_t>(key >> slot_bits)),
                              state.id_of(static_cast<std::uint32_t>(key) & low_bits(slot_bits))});
        }
        state.began.clear();
        state.ended.clear();
        const BodyPair* old = state.pairs.begin();
        for (const BodyPair& pair : pairs_) {
            while (old != state.pairs.end() && *old != pair && *old < pair) state.ended.push_back(*old++);
            if (old != state.pairs.end() && *old == pair) {
                ++old;
            } else {
                state.began.push_back(pair);
            }
        }
        while (old != state.pairs.end()) state.ended.push_back(*old++);
        state.pairs.swap(pairs_);
    }

    ReportGroups groups_;
    KeyLayout layout_;
    List<Bounds> boxes_;
    List<std::uint8_t> group_of_;
    List<std::uint64_t> keys_, spare_, found_;
    std::array<std::size_t, ReportGroups::most + 1> starts_{};
    std::array<Candidate, 128> candidates_{};
    std::size_t found_count_ = 0;
    List<BodyPair> pairs_;
};

} // namespace pixhit::detail
