#pragma once
// Finds all touching pairs of bodies, and from them the events.

#include <pixhit/mask/overlap.hpp>
#include <pixhit/world/index/band_sweep.hpp>
#include <pixhit/world/index/scene.hpp>
#include <pixhit/world/index/way_contact.hpp>

namespace pixhit::detail {

class PairFinder {
public:
    // Updates the pairs and the events, all or nothing, and makes sweeps start afresh.
    PIXHIT_NOINLINE void run(Scene& state) {
        found_count_ = 0;
        state.index.has_swept() ? find_with_swept(state) : find_in_place(state);
        publish(state);
        for (Body& body : state.bodies) body.swept_from = body.position;
        state.extras.end_swings();
    }

    std::size_t memory_bytes() const { return sweep_.memory_bytes() + bytes_of(found_, pairs_); }

private:
    using MaybeEntry = std::optional<BandSweep::Entry>;
    using Candidates = std::span<const BandSweep::Candidate>;

    static Box way_of(const Population& state, std::size_t index) {
        const Body& body = state.bodies[index];
        const Extras* const turn = swinging(state, static_cast<std::uint32_t>(index));
        const Box hull = turn ? body.stamp().hull() | box_of_swing(body, *turn) : body.stamp().hull();
        return hull.empty() ? hull : spanning(hull, hull.moved(Point{} - travel_of(body)));
    }
    // A body that is not swept, and has been moved far.
    static bool has_jumped(const Body& body) {
        constexpr int far_off = 32; // up to here its whole way adds little to its box
        return !body.swept && greater(magnitude(travel_of(body).x), magnitude(travel_of(body).y)) > far_off;
    }

    void find_in_place(const Scene& state) {
        sweep_.take(state.bodies.size(),
                    [bodies = state.bodies.view(), listed = state.index.entries()](std::size_t i) -> MaybeEntry {
                        if (!listed[i].is_listed()) return std::nullopt;
                        return {{bounds_of(listed[i].hull()), {bodies[i].layer, bodies[i].reports}}};
                    });
        sweep_.run([&](Candidates pairs) { test(state, pairs, false); });
    }

    // A swept body must meet the whole way of every other. The ways of those that have jumped could all cross each
    // other, so they get a second round in which they meet swept bodies alone.
    // Left to itself, GCC may call the arithmetic on boxes out of line, which doubles the time of the first loop.
    PIXHIT_FLATTEN void find_with_swept(const Population& state) {
        const List<Body>& bodies = state.bodies;
        Box swept_ways{INT_MAX, INT_MAX, INT_MIN, INT_MIN}; // inside out, so that it spans nothing yet
        bool any_jumped = false;
        sweep_.take(bodies.size(), [&](std::size_t i) -> MaybeEntry {
            const Body& body = bodies[i];
            if (body.stamp().hull().empty()) return std::nullopt;
            const Box box = has_jumped(body) ? body.stamp().hull() : way_of(state, i);
            any_jumped |= has_jumped(body);
            if (body.swept) swept_ways = spanning(swept_ways, box);
            return {{bounds_of(box), {body.layer, body.reports}}};
        });
        sweep_.run([&](Candidates pairs) { test(state, pairs, true); });
        if (!any_jumped) return;

        constexpr ReportBits swept{1, 2}, jumped{2, 0};
        sweep_.take(bodies.size(), [&](std::size_t i) -> MaybeEntry {
            const Body& body = bodies[i];
            const Box box = body.swept || has_jumped(body) ? way_of(state, i) & swept_ways : Box{};
            if (box.empty()) return std::nullopt;
            return {{bounds_of(box), body.swept ? swept : jumped}};
        });
        sweep_.run([&](Candidates pairs) { test(state, pairs, false); });
    }

    PIXHIT_NOINLINE void test(const Population& state, Candidates pairs, bool leaves_second_round) {
        const std::span<const Body> bodies = state.bodies.view();
        grow_to(found_, found_count_ + pairs.size());
        std::uint64_t* found = found_.data() + found_count_;
        for (const BandSweep::Candidate pair : pairs) {
            PIXHIT_PREFETCH(&bodies[pair.b].shape);
            PIXHIT_PREFETCH(&bodies[pair.b].swept);
        }
        const int slot_bits = bits_for(std::ssize(bodies));
        const bool may_have_parts = !state.extras.empty();
        for (const BandSweep::Candidate pair : pairs) {
            const std::uint32_t first = lesser(pair.a, pair.b), second = greater(pair.a, pair.b);
            const Body &a = bodies[first], &b = bodies[second];
            if (!ReportBits{a.layer, a.reports}.pairs_with({b.layer, b.reports})) continue;
            if (may_have_parts && state.extras.root_of(first) == state.extras.root_of(second)) continue;
            const bool is_swept = a.swept || b.swept;
            if (is_swept && leaves_second_round && (has_jumped(a) || has_jumped(b))) continue;
            *found = std::uint64_t{first} << slot_bits | second;
            found += static_cast<std::size_t>(is_swept ? touched_on_the_way(state, first, second)
                                                       : overlaps(a.shape.at(a.position), b.shape.at(b.position)));
        }
        found_count_ = static_cast<std::size_t>(found - found_.data());
    }

    void publish(State& state) {
        const int slot_bits = bits_for(std::ssize(state.bodies));
        List<std::uint64_t>& sorted = sweep_.spare_keys();
        grow_to(sorted, found_count_);
        std::copy_n(found_.data(), found_count_, sorted.data());
        radix_sort(sorted, sweep_.keys(), found_count_, 0, 2 * slot_bits);
        grow_to(pairs_, found_count_);
        pairs_.resize(found_count_);
        make_room(state.pairs, found_count_);
        make_room(state.began, found_count_);
        make_room(state.ended, greater(found_count_, state.pairs.size()));
        for (BodyPair* pair = pairs_.data(); const std::uint64_t key : std::span(sorted.data(), found_count_)) {
            *pair++ = {state.id_of(static_cast<std::uint32_t>(key >> slot_bits)),
                       state.id_of(static_cast<std::uint32_t>(key) & low_bits(slot_bits))};
        }
        find_events(state.pairs.view(), pairs_.view(), state.began, state.ended);
        state.pairs.swap(pairs_);
    }

    // Both lists of pairs are sorted, and those of the events have room.
    static void find_events(std::span<const BodyPair> before, std::span<const BodyPair> now, List<BodyPair>& began,
                            List<BodyPair>& ended) {
        began.clear();
        ended.clear();
        auto old = before.begin(), pair = now.begin();
        while (old != before.end() && pair != now.end()) {
            if (std::memcmp(&*old, &*pair, sizeof(BodyPair)) == 0) {
                ++old;
                ++pair;
            } else {
                *old < *pair ? ended.push_back(*old++) : began.push_back(*pair++);
            }
        }
        for (; old != before.end(); ++old) ended.push_back(*old);
        for (; pair != now.end(); ++pair) began.push_back(*pair);
    }

    BandSweep sweep_;
    List<std::uint64_t> found_;
    std::size_t found_count_ = 0;
    List<BodyPair> pairs_;
};

} // namespace pixhit::detail
