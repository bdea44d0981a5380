#pragma once
// A mover with all that ride on it, and which of those can simply go along with it. It works in the world's axes.

#include <pixhit/world/mover/journal.hpp>
#include <pixhit/world/mover/riding.hpp>

namespace pixhit::detail {

class RiderStack {
public:
    // The mover passes through `ignored`.
    RiderStack(const Scene& scene, PushScratch& scratch, Journal& journal, std::span<const BodyId> ignored)
        : scene_(scene), pushing_(scratch), journal_(journal), mover_(journal.before().body), ignored_(ignored) {}

    // With no riders. `offsets` holds every position of the mover's trail, from its start.
    void start(const Box& offsets) {
        offsets_ = offsets;
        pushing_.stack.clear();
    }
    bool goes_a_whole_pixel() const { return offsets_ != box_at({}); }

    // Lists the bodies near its way that it blocks. False if there are none.
    PIXHIT_NOINLINE bool find_dependents() {
        pushing_.dependents.clear();
        const Body& mover = scene_.bodies[mover_];
        scene_.any_body(swept_hull(mover.stamp(), offsets_).grown(1), {0, mover.layer, mover_},
                        [&](std::uint32_t other) {
                            if (!Selection(scene_, 0, {}, ignored_).ignores(other))
                                pushing_.dependents.push_back(other);
                            return false;
                        });
        return !pushing_.dependents.empty();
    }

    bool holds(std::uint32_t i) const { return i == mover_ || pushing_.marks[i].in_stack == journal_.tick(); }

    PIXHIT_NOINLINE void add(std::uint32_t i) {
        journal_.note(i);
        pushing_.stack.push_back({i, false});
        pushing_.marks[i].in_stack = journal_.tick();
    }

    // Its riders, and theirs.
    void find_riders() {
        const auto add_if_riding = [&](std::uint32_t other, std::uint32_t carrier) {
            if (!holds(other) && rides_on(scene_, other, carrier)) add(other);
            return false;
        };
        for (const std::uint32_t other : pushing_.dependents) add_if_riding(other, mover_);
        for (std::size_t n = 0; n < pushing_.stack.size(); ++n) { // NOLINT(modernize-loop-convert): it grows
            const std::uint32_t carrier = pushing_.stack[n].body;
            const Body& body = scene_.bodies[carrier];
            scene_.any_body(body.stamp().hull().grown(1), {0, body.layer},
                            [&](std::uint32_t other) { return add_if_riding(other, carrier); });
        }
    }

    // Riders with nothing else near their way need no steps, but go the whole way at the end. True if that holds for
    // all, and for the mover.
    PIXHIT_NOINLINE bool attach_riders() {
        const Box own_way = way_of(mover_);
        bool all_clear = true, all_apart = true;
        for (const std::uint32_t other : pushing_.dependents) {
            all_clear = all_clear && (holds(other) || !any_pixel_in(scene_.bodies[other].stamp(), own_way));
            all_apart &= (scene_.bodies[other].layer & scene_.blocking_layers) == 0; // so none can get in another's way
        }
        for (Rider& rider : pushing_.stack) {
            rider.has_clear_way = (all_clear || all_apart) && has_clear_way(rider.body);
            all_clear &= rider.has_clear_way;
        }
        for (const Rider& rider : pushing_.stack) {
            if (rider.has_clear_way && (all_clear || all_apart)) pushing_.marks[rider.body].attached = journal_.tick();
        }
        return all_clear;
    }

    bool is_attached(std::uint32_t i) const { return pushing_.marks[i].attached == journal_.tick(); }

private:
    // All that a body would pass or touch if it went along with the mover. It is exact, because rules rest on it.
    Box way_of(std::uint32_t i) const {
        const Box box = scene_.bodies[i].stamp().bounds();
        return (box.moved(offsets_.corner()) | box.moved({offsets_.right - 1, offsets_.bottom - 1})).grown(1);
    }

    // True if, apart from the stack, nothing that it blocks or is blocked by lies there.
    bool has_clear_way(std::uint32_t i) const {
        const Body& body = scene_.bodies[i];
        const Box way = way_of(i);
        return world_positions.contains(offsets_.moved(widen(body.position))) &&
               !Selection(scene_, body.blocked_by).any_sheet([&](const Obstacle& sheet) {
                   return any_pixel_in(sheet.stamp, way);
               }) &&
               !scene_.any_body(way, {body.blocked_by, body.layer}, [&](std::uint32_t other) {
                   return !holds(other) && any_pixel_in(scene_.bodies[other].stamp(), way);
               });
    }

    const Scene& scene_;
    PushScratch& pushing_;
    Journal& journal_;
    std::uint32_t mover_;
    std::span<const BodyId> ignored_;
    Box offsets_;
};

} // namespace pixhit::detail
