#pragma once
// Among upright, solid bodies that all block each other, a step pushes nothing: riders only follow their carriers for
// as far as they fit. This works that out for a short trail from a square of bits for each pair, and so saves a crowd a
// quarter of its time. Whenever in doubt it declines, so it changes no result; the tests hold it to the Pusher.

#include <pixhit/world/mover/near_bodies.hpp>
#include <pixhit/world/mover/pusher.hpp>

#include <array>

namespace pixhit::detail {

class EasyCarry {
public:
    // The mover, or a body that has stood on one of the others.
    struct Member {
        std::uint32_t index;
        Vec2i start, moved; // in the squares of its blockers
        int last_step;      // the number of the last that it took
        bool is_in_stack;   // at the start
        const NearBody *first_blocker, *end_of_blockers;

        std::span<const NearBody> blockers() const { return {first_blocker, end_of_blockers}; }
    };

    EasyCarry(const Scene& scene, NearBodies& movers_bodies) : scene_(scene), movers_bodies_(movers_bodies) {}

    // False if it needs the Pusher. `start` is where the mover is in its window.
    bool find(std::uint32_t mover, Point start, std::span<const Vec2i> trail) {
        Point length;
        for (const Vec2i leg : trail) length = length + Point{magnitude(leg.x), magnitude(leg.y)};
        if (greater(length.x, length.y) + 1 >= middle) return false;
        reach_ = static_cast<int>(greater(length.x, length.y)) + 1;
        if (!add_mover(mover, start)) return false;
        add_to_stack(members_[0]);
        bool is_free = true;
        for (const Vec2i leg : trail) {
            for (Steps steps(widen(leg)); is_free && !steps.done(); steps.advance())
                is_free = step(narrow(steps.way()));
        }
        return !is_in_doubt_;
    }

    std::span<const Member> members() const { return {members_.data(), member_count_}; }
    bool all_stack_arrives() const { return all_stack_arrives_; }

private:
    static constexpr int middle = PairSquare::side / 2;
    static constexpr std::size_t most_members = 12, most_blockers = 48;

    static bool is_simple(const Body& body) { return !body.one_way && body.quarter_turns == 0; }

    Member* member_for(std::uint32_t index) {
        for (Member& member : std::span(members_.data(), member_count_)) {
            if (member.index == index) return &member;
        }
        return nullptr;
    }

    bool add_mover(std::uint32_t index, Point start) {
        if (!is_simple(scene_.bodies[index]) || movers_bodies_.has_loose_dependent() || movers_bodies_.has_one_way())
            return false;
        if (!movers_bodies_.zone().holds(start, reach_)) return add_member(index) != nullptr;
        const std::span<const NearBody> found = movers_bodies_.found();
        members_[member_count_++] = {index,
                                     narrow(start) - movers_bodies_.zone().corner,
                                     {},
                                     0,
                                     false,
                                     found.data(),
                                     found.data() + found.size()};
        return true;
    }

    // Null if a body near it is not simple, or could be pushed.
    PIXHIT_NOINLINE Member* add_member(std::uint32_t index) {
        const Body& body = scene_.bodies[index];
        PairTiles& pairs = movers_bodies_.pairs;
        const NumberedStamp shape = pairs.numbered(body, {-middle, -middle});
        const NearBody* const first = blockers_.data() + blocker_count_;
        const auto raises_doubt = [&](std::uint32_t i) {
            const Body& other = scene_.bodies[i];
            if ((other.layer & body.blocked_by) == 0 || !is_simple(other) || blocker_count_ == most_blockers)
                return true;
            blockers_[blocker_count_++] = {pairs.find(shape, pairs.numbered(other), Frame()), i, 0};
            return false;
        };
        is_in_doubt_ =
            is_in_doubt_ || member_count_ == most_members || !is_within(widen(body.position), limits::world - middle) ||
            scene_.any_body(body.stamp().hull().grown(reach_), {body.blocked_by, body.layer, index}, raises_doubt);
        if (is_in_doubt_) return nullptr;
        return &(members_[member_count_++] = {
                     index, {middle, middle}, {}, 0, false, first, blockers_.data() + blocker_count_});
    }

    // Where the member now is in the blocker's square. Members that have not moved add nothing.
    Point place_in(const Member& member, const NearBody& blocker) const {
        Vec2i place = member.start + member.moved;
        for (const Member& other : members()) place -= other.moved * static_cast<int>(other.index == blocker.index);
        return widen(place);
    }

    // The blocker, if it rides on the member; as rides_on().
    Member* rider_in(const Member& carrier, const NearBody& blocker) {
        const Point place = place_in(carrier, blocker);
        return blocker.blocked.bit(place + up) > blocker.blocked.bit(place) ? rider_on_top(carrier.index, blocker.index)
                                                                            : nullptr;
    }
    PIXHIT_NOINLINE Member* rider_on_top(std::uint32_t carrier, std::uint32_t index) {
        const Body& body = scene_.bodies[index];
        if ((body.blocked_by & scene_.bodies[carrier].layer) == 0 || body.settings().mode == MoveMode::top_down)
            return nullptr;
        Member* const known = member_for(index);
        Member* const rider = known ? known : add_member(index);
        return rider && rider != members_.data() && first_blocker(*rider, down) == carrier ? rider : nullptr;
    }

    // The lowest index among those that block a step; no_index if none does.
    PIXHIT_NOINLINE std::uint32_t first_blocker(const Member& member, Point way) const {
        std::uint32_t first = no_index;
        for (const NearBody& blocker : member.blockers())
            first = lesser(first, blocker.index | (blocker.blocked.bit(place_in(member, blocker) + way) - 1));
        return first;
    }
    bool meets_terrain(const Member& member, Vec2i way) {
        const Body& body = scene_.bodies[member.index];
        const Stamp next = body.stamp().moved(widen(member.moved + way));
        return Selection(scene_, body.blocked_by).any_sheet([&](const Obstacle& sheet) {
            const bool is_met = touches(next, sheet.stamp);
            is_in_doubt_ |= is_met && sheet.one_way;
            return is_met;
        });
    }

    PIXHIT_NOINLINE void add_to_stack(Member& member) {
        member.is_in_stack = true;
        for (const NearBody& blocker : member.blockers()) {
            Member* const rider = rider_in(member, blocker);
            if (rider && !rider->is_in_stack) add_to_stack(*rider);
        }
    }

    // False if what the mover has carried is now in its way.
    bool step(Vec2i way) {
        ++step_number_;
        const bool is_free = step_number_ == 1 || first_blocker(members_[0], widen(way)) == no_index;
        if (is_free) advance(members_[0], way);
        for (const Member& member : members())
            all_stack_arrives_ &= !member.is_in_stack || member.last_step == step_number_;
        return is_free;
    }

    // As Pusher::advance(), with recursion in place of tasks.
    PIXHIT_NOINLINE void advance(Member& member, Vec2i way) {
        std::uint64_t turns[most_members];
        std::size_t count = 0;
        for (const NearBody& blocker : member.blockers()) {
            if (const Member* const rider = rider_in(member, blocker))
                turns[count++] =
                    turn_key(scene_.bodies[rider->index].stamp().moved(widen(rider->moved)), rider->index, widen(way));
        }
        sort_keys(turns, count);
        member.moved += way;
        member.last_step = step_number_;
        while (count > 0) {
            Member& rider = *member_for(index_in_key(turns[--count]));
            if (rider.last_step != step_number_ && first_blocker(rider, widen(way)) == no_index &&
                !meets_terrain(rider, way))
                advance(rider, way);
        }
    }

    const Scene& scene_;
    NearBodies& movers_bodies_;
    std::array<Member, most_members> members_;     // the mover is first
    std::array<NearBody, most_blockers> blockers_; // of the others
    std::size_t member_count_ = 0, blocker_count_ = 0;
    int reach_ = 0; // no two bodies shift by this much against each other
    int step_number_ = 0;
    bool is_in_doubt_ = false, all_stack_arrives_ = true;
};

} // namespace pixhit::detail
