#pragma once
// Who takes part in a step of one pixel. A body pushes those that it blocks and runs into, and carries those that ride
// on it; they in turn push and carry others. The whole party goes at once, so its members are not in each other's way.
// One that something else stops stays behind, and so do those that only it would have moved.
//
// It works out who goes, and the Pusher moves them. The step is in the world's axes, since each body has its own.

#include <pixhit/world/index/radix_sort.hpp>
#include <pixhit/world/mover/rules/footing.hpp>
#include <pixhit/world/mover/space/riding.hpp>

namespace pixhit::detail {

// The body that a call is about.
struct Mover {
    std::uint32_t body;
    Ignored passes_through{};       // as obstacles
    Ignored leaves_alone{};         // it neither pushes nor carries these
    const Pose* stand_in = nullptr; // takes its place as an obstacle, while its shape changes
    bool is_escaping = false;
};

// A body that has two reasons to go takes the role that is later in this list.
enum class Role : std::uint8_t {
    none,
    carried,
    pushed,  // it passes the push on to bodies that block it, and may go up a step
    leading, // it goes by its own will
};

struct Member {
    std::uint32_t body;
    Role role;
    bool goes = true, is_reached = false, rides_a_solid = false, has_climbed = false;
    int climb = 0; // how far up it must go, apart from the step
};

// One member moves another. They are given by their numbers in the party.
struct Link {
    std::uint32_t from, to;
    Role role;
};

struct PartyScratch {
    List<Member> members;
    List<Link> links;
    List<std::uint32_t> unasked; // members that are yet to be asked whom they move
    List<std::uint64_t> order;
    SparseArray<std::uint32_t> numbers; // for each body that is a member
    IndexSet going;

    std::size_t memory_bytes() const {
        return bytes_of(members, links, unasked, order) + numbers.memory_bytes() + going.memory_bytes();
    }
};

class Party {
public:
    // With a step of (0, 0), it is the body and all that ride on it.
    Party(const Scene& scene, PartyScratch& scratch, Nearby& nearby, const Mover& mover, std::uint32_t body, Role role,
          Point step)
        : scene_(scene), scratch_(scratch), members_(scratch.members), nearby_(nearby), mover_(mover), step_(step),
          ghost_(mover.stand_in ? scene.id_of(mover.body) : BodyId{}) {
        members_.clear();
        scratch.links.clear();
        scratch.unasked.clear();
        scratch.going.clear();
        join(body, role);
        gather();
    }

    std::span<Member> members() { return {members_.data(), members_.size()}; }
    std::span<const Link> links() const { return scratch_.links.view(); }
    Pixels step_of(const Member& member) const { return frame_of(scene_.bodies[member.body]).from_world(step_); }

    // What could stop a member: all that blocks it and does not go too.
    PIXHIT_NOINLINE ObstacleSet obstacles_of(std::uint32_t body) const {
        Ignored ignored = body == mover_.body ? mover_.passes_through : Ignored{{&ghost_, ghost_ ? 1U : 0U}};
        ignored.party = &scratch_.going;
        ObstacleSet obstacles(scene_, body, &nearby_, ignored);
        const Body& mover = scene_.bodies[mover_.body];
        if (!mover.one_way && is_blocked_by(obstacles.body(), mover)) obstacles.stand_in = mover_.stand_in;
        return obstacles;
    }

    // Settles who goes. Returns true if some must first climb; then call gather_again(), and this again.
    PIXHIT_NOINLINE bool hold_back(bool may_climb) {
        for (bool has_stopped_one = true; std::exchange(has_stopped_one, false);) {
            // The foremost joined last.
            for (std::size_t number = members_.size(); number-- > 0;) {
                Member& member = members_[number];
                if (!member.goes || member.climb > 0 || can_go(member, may_climb && !member.has_climbed)) continue;
                stop(member);
                has_stopped_one = true;
            }
            if (has_stopped_one) stop_the_unreached();
        }
        bool must_climb = false;
        for (const Member& member : members_) must_climb |= member.climb > 0;
        return must_climb;
    }

    // After members have climbed. They stay in the party, and may now meet others.
    void gather_again() {
        for (std::uint32_t number = 0; number < members_.size(); ++number) {
            let_go(members_[number]);
            scratch_.unasked.push_back(number);
        }
        gather();
    }

    // A one-way slope that moves into a body lifts it, as if the body had walked into the slope. Those join as members
    // that climb and do not go.
    void add_scooped() {
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows
        for (std::size_t number = 0, count = members_.size(); number < count; ++number) {
            const Body& slope = scene_.bodies[members_[number].body];
            if (!slope.one_way || !members_[number].goes) continue;
            const auto role_of = [&](std::uint32_t other) {
                const bool is_hit = !find(other) && other != mover_.body &&
                                    touches(scene_.bodies[other].stamp(), slope.stamp().moved(step_));
                return is_hit ? Role::pushed : Role::none;
            };
            for (const std::uint64_t key : dependents_of(members_[number].body, role_of)) {
                const std::uint32_t other = body_in(key);
                const ObstacleSet obstacles = all_obstacles_of(other);
                const int height = one_way_lift(obstacles, -obstacles.frame().from_world(step_), false).value_or(0);
                if (height == 0) continue;
                Member& scooped = members_[join(other, Role::pushed)];
                stop(scooped);
                scooped.climb = height;
            }
        }
    }

private:
    static constexpr int index_bits = 24, role_bits = 2;
    static_assert(limits::bodies <= 1 << index_bits);

    ObstacleSet all_obstacles_of(std::uint32_t body) const {
        ObstacleSet obstacles = obstacles_of(body);
        obstacles.ignored.party = nullptr;
        return obstacles;
    }

    Member* find(std::uint32_t body) {
        const std::uint32_t number = scratch_.numbers[body];
        return number < members_.size() && members_[number].body == body ? &members_[number] : nullptr;
    }

    // Returns its number.
    std::uint32_t join(std::uint32_t body, Role role) {
        if (Member* const known = find(body)) {
            if (role <= known->role) return scratch_.numbers[body];
            known->role = role;
        } else {
            scratch_.numbers[body] = static_cast<std::uint32_t>(members_.size());
            members_.push_back({body, role});
            let_go(members_.back());
        }
        scratch_.unasked.push_back(scratch_.numbers[body]);
        return scratch_.numbers[body];
    }
    // Only its own will moves the mover.
    void let_go(Member& member) {
        member.goes = member.body != mover_.body || member.role == Role::leading;
        if (member.goes) scratch_.going.add(member.body);
    }
    void stop(Member& member) {
        member.goes = false;
        member.climb = 0;
        scratch_.going.remove(member.body);
    }

    PIXHIT_NOINLINE void gather() {
        for (std::size_t next = 0; next < scratch_.unasked.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
            const std::uint32_t number = scratch_.unasked[next];
            const Member member = members_[number];
            if (!member.goes) continue;
            const auto role_of = [&](std::uint32_t other) {
                return pushes(member, other) ? Role::pushed : carries(member, other) ? Role::carried : Role::none;
            };
            for (const std::uint64_t key : dependents_of(member.body, role_of)) {
                const Role role = role_in(key);
                const std::uint32_t moved = join(body_in(key), role);
                scratch_.links.push_back({number, moved, role});
                members_[moved].rides_a_solid |= role == Role::carried && !scene_.bodies[member.body].one_way;
            }
        }
        scratch_.unasked.clear();
    }

    // The bodies next to this one that it blocks, and to which role_of() gives a role: the foremost last, and among
    // equals the lowest index last.
    PIXHIT_NOINLINE std::span<const std::uint64_t> dependents_of(std::uint32_t body,
                                                                 FunctionRef<Role(std::uint32_t)> role_of) {
        const Body& self = scene_.bodies[body];
        scratch_.order.clear();
        nearby_.any_of(scene_, body, self.stamp().hull().grown(1), [&](std::uint32_t other) {
            if (!is_blocked_by(scene_.bodies[other], self) || (ghost_ && other == mover_.body) ||
                (body == mover_.body && mover_.leaves_alone.has(scene_, other)))
                return false;
            if (const Role role = role_of(other); role != Role::none) scratch_.order.push_back(key_of(other, role));
            return false;
        });
        sort_keys(scratch_.order.data(), scratch_.order.size());
        return scratch_.order.view();
    }
    std::uint64_t key_of(std::uint32_t body, Role role) const {
        const Box box = scene_.bodies[body].stamp().bounds();
        const std::int64_t front = step_.x > 0   ? box.right
                                   : step_.x < 0 ? -box.left
                                   : step_.y > 0 ? box.bottom
                                                 : -box.top;
        const std::uint64_t place = static_cast<std::uint64_t>(front + std::int64_t{2} * limits::world) << index_bits |
                                    (~body & low_bits(index_bits));
        return place << role_bits | static_cast<unsigned>(role);
    }
    static Role role_in(std::uint64_t key) { return static_cast<Role>(key & low_bits(role_bits)); }
    static std::uint32_t body_in(std::uint64_t key) {
        return ~static_cast<std::uint32_t>(key >> role_bits) & low_bits(index_bits);
    }

    // For a body that the member blocks.
    bool pushes(const Member& member, std::uint32_t other) const {
        const Body &self = scene_.bodies[member.body], &hit = scene_.bodies[other];
        const auto runs_into_it = [&] { return step_ != Point{} && touches(hit.stamp(), self.stamp().moved(step_)); };
        // What blocks the member too gives way only to a push that is passed on.
        if (!hit.one_way && all_obstacles_of(member.body).holds(other))
            return member.role == Role::pushed && runs_into_it();
        if (!self.one_way) return runs_into_it() && !touches(hit.stamp(), self.stamp());
        // One-way pixels push only upward, and only what stands on them.
        return frame_of(hit).from_world(step_) == up &&
               OneWayPixels(self.stamp(), frame_of(hit)).hold_up(hit.stamp()) && all_obstacles_of(other).on_one_way({});
    }
    // A mover that is being freed does not carry what could then bar its way out.
    bool carries(const Member& member, std::uint32_t other) const {
        return !(mover_.is_escaping && is_blocked_by(scene_.bodies[mover_.body], scene_.bodies[other])) &&
               rides_on(scene_, other, member.body, &nearby_);
    }

    // If it could go from higher up, or has to, this sets its climb. It climbs what it could walk up.
    bool can_go(Member& member, bool may_climb) const {
        const ObstacleSet obstacles = obstacles_of(member.body);
        const Pixels step = step_of(member);
        if (member.role == Role::leading) return !obstacles.newly_blocked(step);
        if (obstacles.can_step({}, step)) {
            const std::optional<int> lift = one_way_lift(obstacles, step, member.rides_a_solid);
            member.climb = may_climb ? lift.value_or(0) : 0;
            return lift.has_value();
        }
        const MoverSettings settings = obstacles.body().settings();
        if (may_climb && member.role == Role::pushed && step.x != 0 && settings.mode == MoveMode::platformer)
            member.climb = Slopes(obstacles, settings).lift_past(step.x, highest_lift(settings), settings.step_height);
        return member.climb > 0;
    }

    // Empty if a one-way slope stops it.
    static std::optional<int> one_way_lift(const ObstacleSet& obstacles, Pixels step, bool rides_a_solid) {
        const MoverSettings settings = obstacles.body().settings();
        if (step.x == 0 || settings.mode == MoveMode::top_down || !obstacles.inside_one_way(step)) return 0;
        return OneWayClimb(obstacles, {}, step.x, highest_lift(settings))
            .lift(rides_a_solid || obstacles.blocked(down));
    }

    // Stops those to whom no chain of members that go leads from the first.
    void stop_the_unreached() {
        for (Member& member : members_) member.is_reached = false;
        members_[0].is_reached = members_[0].goes;
        for (bool has_grown = true; std::exchange(has_grown, false);) {
            for (const Link& link : scratch_.links) {
                Member& moved = members_[link.to];
                if (members_[link.from].is_reached && moved.goes && !moved.is_reached)
                    moved.is_reached = has_grown = true;
            }
        }
        for (Member& member : members_) {
            if (!member.is_reached) stop(member);
        }
    }

    const Scene& scene_;
    PartyScratch& scratch_;
    List<Member>& members_;
    Nearby& nearby_;
    const Mover& mover_;
    Point step_;
    BodyId ghost_;
};

} // namespace pixhit::detail
