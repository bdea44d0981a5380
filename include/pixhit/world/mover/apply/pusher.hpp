#pragma once
// The one push-and-carry: it moves a body by one pixel, with its Party.

#include <pixhit/world/move.hpp>
#include <pixhit/world/mover/apply/journal.hpp>
#include <pixhit/world/mover/apply/move_body.hpp>
#include <pixhit/world/mover/apply/party.hpp>

namespace pixhit::detail {

struct PushScratch {
    PartyScratch party, climbers; // the second is for a step up within the first
    IndexSet crushed, riders, buried_in;

    std::size_t memory_bytes() const {
        return party.memory_bytes() + climbers.memory_bytes() + crushed.memory_bytes() + riders.memory_bytes() +
               buried_in.memory_bytes();
    }
};

class Pusher {
public:
    Pusher(Scene& scene, PushScratch& scratch, Nearby& nearby, Journal& journal, const Mover& mover,
           SmallList<Crush, 4>& crushed)
        : scene_(scene), scratch_(scratch), nearby_(nearby), journal_(journal), mover_(mover), crushed_(crushed) {}

    // `step` is in the world's axes. Returns false if the body cannot go.
    PIXHIT_NOINLINE bool step(std::uint32_t body, Role role, Point step) {
        Party party(scene_, scratch_.party, nearby_, mover_, body, role, step);
        while (party.hold_back(true)) {
            climb(party);
            party.gather_again();
        }
        party.add_scooped();
        move_all(party);
        climb(party);
        return party.members()[0].goes;
    }

    // The mover goes this way. Returns false if it is stopped short.
    bool lead(const Way& way) {
        const Frame frame = frame_of(scene_.bodies[mover_.body]);
        return way.all_steps([&](Pixels pixel) { return step(mover_.body, Role::leading, frame.to_world(pixel)); });
    }

    // The same for the way out of a buried mover, which may pass through the bodies that it begins in.
    PIXHIT_COLD bool lead_out(const Way& way) {
        const Stamp buried = scene_.bodies[mover_.body].stamp();
        scratch_.buried_in.clear();
        nearby_.any_of(scene_, mover_.body, buried.hull(), [&](std::uint32_t other) {
            if (touches(buried, scene_.bodies[other].stamp())) scratch_.buried_in.add(other);
            return false;
        });
        Pusher escaping = *this;
        escaping.mover_.passes_through.heap = escaping.mover_.leaves_alone.heap = &scratch_.buried_in;
        escaping.mover_.is_escaping = true;
        return escaping.lead(way);
    }

    // The mover, its riders and theirs. They are noted in the journal.
    PIXHIT_NOINLINE const IndexSet& find_riders() {
        scratch_.riders.clear();
        Party stack(scene_, scratch_.party, nearby_, mover_, mover_.body, Role::leading, {});
        for (const Member& member : stack.members()) {
            scratch_.riders.add(member.body);
            journal_.note(member.body);
        }
        return scratch_.riders;
    }

    // Straight after find_riders(). If they come near nothing on the mover's way, every step would have the same party,
    // so they go all of it at once. Otherwise it returns false.
    PIXHIT_NOINLINE bool take_at_once(const Way& way) {
        const Frame frame = frame_of(scene_.bodies[mover_.body]);
        const Box offsets = way.bounds(frame);
        const Ignored party{.party = &scratch_.riders};
        for (const Member& member : scratch_.party.members) {
            const ObstacleSet obstacles(scene_, member.body, &nearby_, party);
            if (obstacles.frame() != frame || obstacles.has_dependent_near(offsets, party) ||
                (member.body != mover_.body && !obstacles.is_open(offsets)))
                return false;
        }
        for (const Member& member : scratch_.party.members) {
            Ignored ignored = member.body == mover_.body ? mover_.passes_through : Ignored{};
            ignored.party = party.party;
            move_body(scene_, {scene_, member.body, &nearby_, ignored}, way);
        }
        nearby_.forget();
        return true;
    }

    PIXHIT_COLD void crush(std::uint32_t body, std::uint32_t by) {
        if (crushed_.empty()) scratch_.crushed.clear();
        if (scratch_.crushed.add(body)) crushed_.push_back({scene_.id_of(body), scene_.id_of(by)});
    }

private:
    void climb(Party& party) {
        for (std::size_t number = party.members().size(); number-- > 0;) {
            for (Member& member = party.members()[number]; member.climb > 0; --member.climb) {
                member.has_climbed = true;
                raise(member.body);
            }
        }
    }
    PIXHIT_COLD void raise(std::uint32_t body) {
        Party party(scene_, scratch_.climbers, nearby_, mover_, body, Role::leading, widen(scene_.bodies[body].up()));
        party.hold_back(false);
        move_all(party);
    }

    // One that is pushed and stays is crushed; but a one-way body lets it through.
    PIXHIT_NOINLINE void move_all(Party& party) {
        nearby_.note_step();
        const std::span<const Member> members = party.members();
        for (const Member& member : members) {
            if (!member.goes) continue;
            journal_.note(member.body);
            move_body(scene_, party.obstacles_of(member.body), party.step_of(member));
        }
        for (std::size_t number = party.links().size(); number-- > 0;) {
            const Link& link = party.links()[number];
            const Member &pusher = members[link.from], &pushed = members[link.to];
            const Body& body = scene_.bodies[pusher.body];
            if (link.role == Role::pushed && pusher.goes && !pushed.goes && !body.one_way &&
                touches(body.stamp(), scene_.bodies[pushed.body].stamp()))
                crush(pushed.body, pusher.body);
        }
    }

    Scene& scene_;
    PushScratch& scratch_;
    Nearby& nearby_;
    Journal& journal_;
    Mover mover_;
    SmallList<Crush, 4>& crushed_;
};

} // namespace pixhit::detail
