#pragma once
// Moves a body by one pixel, and with it the bodies that it blocks: each is pushed or carried, never both. Those may in
// turn push and carry others, so stacks of crates ride lifts. A list of tasks stands in for recursion, so a chain may
// be of any length. Ways are in the world's axes, since each body has a frame of its own.

#include <pixhit/world/index/radix_sort.hpp>
#include <pixhit/world/mover/footing.hpp>
#include <pixhit/world/mover/journal.hpp>
#include <pixhit/world/mover/riding.hpp>

namespace pixhit::detail {

// Of the bodies that one step moves, that with the greatest key has its turn first: the foremost, to make room for
// those behind; then the lowest index.
inline constexpr int key_index_bits = 24;
inline std::uint64_t turn_key(const Stamp& body, std::uint32_t index, Point way) {
    const Box box = body.bounds();
    const std::int64_t front = way.x > 0 ? box.right : way.x < 0 ? -box.left : way.y > 0 ? box.bottom : -box.top;
    return static_cast<std::uint64_t>(front + std::int64_t{2} * limits::world) << key_index_bits |
           (~index & low_bits(key_index_bits));
}
inline std::uint32_t index_in_key(std::uint64_t key) {
    return ~static_cast<std::uint32_t>(key) & low_bits(key_index_bits);
}

class Pusher {
public:
    // The mover passes through `ignored`.
    Pusher(Scene& scene, MoveScratch& scratch, Journal& journal, std::span<const BodyId> ignored,
           SmallList<Crush, 4>& crushed)
        : scene_(scene), scratch_(scratch.pushing), obstacles_(scratch.others), journal_(journal),
          mover_(journal.before().body), movers_filter_(scene, 0, {}, ignored), crushed_(crushed) {}

    // The mover goes one pixel.
    void step(Point way) {
        start_step();
        advance(mover_, way, 0);
        finish_step();
    }

    // These move another body by one pixel, as if the mover were not there, and return false if it cannot go. They are
    // for a mover that turns or changes shape.
    bool push_past_mover(std::uint32_t body, Point way) { return run_past_mover(Job::push, body, way); }
    bool carry_past_mover(std::uint32_t body, Point way) { return run_past_mover(Job::carry, body, way); }

    void crush(std::uint32_t body, std::uint32_t by) {
        Marks& marks = scratch_.marks[body];
        if (marks.crushed == journal_.tick()) return;
        crushed_.push_back({scene_.id_of(body), scene_.id_of(by)});
        marks.crushed = journal_.tick();
    }

private:
    using Job = PushTask::Job;
    using Cause = PushTask::Cause;

    // What a step does to a neighbour. Values from `scooped` on are a height to raise it by, plus `scooped`.
    static constexpr unsigned unmoved = 0, carried = 1, pushed = 2, scooped = 3, effect_bits = 8;

    void start_step() {
        step_tick_ = ++scratch_.tick;
        scratch_.tasks.clear();
    }
    PIXHIT_NOINLINE void finish_step() {
        while (!scratch_.tasks.empty()) {
            const PushTask task = scratch_.tasks.back();
            scratch_.tasks.pop_back();
            run(task);
        }
    }

    bool run_past_mover(Job job, std::uint32_t body, Point way) {
        const Point before = widen(scene_.bodies[body].position);
        ghost_ = scene_.id_of(mover_);
        start_step();
        scratch_.tasks.push_back({job, Cause::pusher_behind, body, mover_, narrow(way), 0});
        finish_step();
        return inner(widen(scene_.bodies[body].position) - before, way) > 0;
    }

    PIXHIT_NOINLINE ObstacleSet obstacles_of(std::uint32_t i, const BodyId* also_ignored = nullptr) const {
        ignored_[0] = ghost_;
        ignored_[1] = also_ignored ? *also_ignored : BodyId{};
        return {scene_, i, scene_.bodies[i].shape, obstacles_, ignored_};
    }
    // These are in that body's frame.
    Point position(std::uint32_t i) const { return Frame(scene_.bodies[i]).from_world(scene_.bodies[i].position); }
    Point way_of(const PushTask& task) const { return Frame(scene_.bodies[task.body]).from_world(task.way); }
    PIXHIT_NOINLINE bool can_go(const PushTask& task) const {
        return obstacles_of(task.body).can_step(position(task.body), way_of(task));
    }

    // Moves a body whose way is free, and lists what that does to its neighbours.
    PIXHIT_NOINLINE void advance(std::uint32_t i, Point way, std::uint64_t raise_tick) {
        const Body& body = scene_.bodies[i];
        scratch_.order.clear();
        scene_.any_body(body.stamp().hull().grown(1), {0, body.layer, i}, [&](std::uint32_t other) {
            if (scratch_.marks[other].attached == journal_.tick() || (i == mover_ && movers_filter_.ignores(other)))
                return false;
            if (const unsigned effect = effect_on(other, i, way); effect != unmoved)
                scratch_.order.push_back(turn_key(scene_.bodies[other].stamp(), other, way) << effect_bits | effect);
            return false;
        });
        // The last task is done first.
        sort_keys(scratch_.order.data(), scratch_.order.size());
        journal_.note(i);
        scene_.place(i, body.position + narrow(way));
        for (const std::uint64_t key : scratch_.order) {
            const std::uint32_t other = index_in_key(key >> effect_bits);
            const auto effect = static_cast<unsigned>(key) & low_bits(effect_bits);
            const PushTask task{effect == pushed ? Job::push : Job::carry,
                                effect == pushed ? Cause::pusher_inside : Cause::carrier,
                                other,
                                i,
                                narrow(way),
                                raise_tick};
            if (effect < scooped) {
                scratch_.tasks.push_back(task);
            } else if (raise_tick == 0 && other != mover_) {
                add_raises(task, static_cast<int>(effect - scooped));
            }
        }
    }

    unsigned effect_on(std::uint32_t other, std::uint32_t i, Point way) const {
        const Stamp shape = scene_.bodies[other].stamp(), self = scene_.bodies[i].stamp();
        const Frame frame(scene_.bodies[other]);
        const Point own_way = frame.from_world(way);
        const bool is_hit = touches(shape, self.moved(way));
        if (!scene_.bodies[i].one_way)
            return is_hit && !touches(shape, self) ? pushed : rides_on(scene_, other, i) ? carried : unmoved;
        if (is_hit && own_way == up && OneWayPixels(self, frame).hold_up(shape) &&
            obstacles_of(other).on_one_way(position(other)))
            return pushed;
        if (rides_on(scene_, other, i)) return carried;
        // A one-way slope that moves into a body lifts it, as if the body had walked into the slope.
        const int height = is_hit ? one_way_lift(obstacles_of(other), Point{} - own_way, false) : 0;
        return height > 0 ? scooped + static_cast<unsigned>(height) : unmoved;
    }

    void run(PushTask task) {
        const std::uint32_t i = task.body;
        const Point way = widen(task.way);
        switch (task.job) {
        case Job::carry:
            if (!was_tried(task) && can_go(task)) {
                mark_tried(task);
                go_on(task);
            }
            return;
        case Job::push:
            if (task.cause == Cause::pusher_inside &&
                !touches(scene_.bodies[i].stamp(), scene_.bodies[task.by].stamp()))
                return;
            if (was_tried(task)) return give_up(task);
            mark_tried(task);
            return push(task);
        case Job::push_again: return push(task);
        case Job::last_try: return can_go(task) ? advance(i, way, task.raise_tick) : give_up(task);
        case Job::raise:
            if (has_headroom(task, 1)) {
                task.raise_tick = ++scratch_.tick;
                mark_tried(task);
                advance(i, widen(scene_.bodies[i].up()), task.raise_tick);
            }
            return;
        }
    }

    PIXHIT_COLD void push(PushTask task) {
        const std::uint32_t i = task.body;
        if (can_go(task)) return go_on(task);
        // Bodies that block each other pass the push along.
        const PushTask next{Job::push, Cause::pusher_behind, body_in_the_way(i, way_of(task)), i,
                            task.way,  task.raise_tick};
        if (next.body != no_index && (scene_.bodies[next.body].blocked_by & scene_.bodies[i].layer) != 0 &&
            !was_tried(next)) {
            task.job = Job::push_again;
            scratch_.tasks.push_back(task);
            scratch_.tasks.push_back(next);
        } else if (const int height = step_up(task); height > 0) {
            climb(task, height);
        } else {
            give_up(task);
        }
    }

    // The step is free, but may lead into a one-way slope.
    void go_on(const PushTask& task) {
        const BodyId cause = scene_.id_of(task.by); // it has moved, and the body has yet to
        const bool rides_a_solid = task.cause == Cause::carrier && !scene_.bodies[task.by].one_way;
        const int height =
            task.raise_tick == 0 ? one_way_lift(obstacles_of(task.body, &cause), way_of(task), rides_a_solid) : 0;
        height > 0 ? climb(task, height) : advance(task.body, widen(task.way), task.raise_tick);
    }

    void climb(PushTask task, int height) {
        task.job = Job::last_try;
        scratch_.tasks.push_back(task);
        add_raises(task, height);
    }
    void add_raises(PushTask task, int height) {
        task.job = Job::raise;
        for (; height > 0; --height) scratch_.tasks.push_back(task);
    }

    PIXHIT_COLD void give_up(const PushTask& task) {
        if (task.cause == Cause::pusher_inside && !scene_.bodies[task.by].one_way) crush(task.body, task.by);
    }

    // Each body is tried once in a step, which is why a step ends.
    bool was_tried(const PushTask& task) const {
        return task.body == mover_ ||
               scratch_.marks[task.body].tried[task.raise_tick != 0 ? 1 : 0] == greater(step_tick_, task.raise_tick);
    }
    void mark_tried(const PushTask& task) {
        scratch_.marks[task.body].tried[task.raise_tick != 0 ? 1 : 0] = greater(step_tick_, task.raise_tick);
    }

    // The one with the lowest index.
    PIXHIT_COLD std::uint32_t body_in_the_way(std::uint32_t i, Point way) const {
        const ObstacleSet obstacles = obstacles_of(i);
        const Stamp shape = obstacles.shape_at(position(i)), next = obstacles.shape_at(position(i) + way);
        if (way == down) return lowest_support(obstacles.selection(), shape, obstacles.frame());
        std::uint32_t lowest = no_index;
        for (const Obstacle& other : obstacles.bodies_in(next.hull())) {
            if (!other.one_way && touches(next, other.stamp)) lowest = lesser(lowest, other.body);
        }
        return lowest;
    }

    // How high a step lets a body that is pushed sideways go on; 0 if none does.
    PIXHIT_COLD int step_up(const PushTask& task) const {
        const MoverSettings settings = scene_.bodies[task.body].settings();
        if (way_of(task).x == 0 || task.raise_tick != 0 || settings.mode != MoveMode::platformer) return 0;
        for (int height = 1; height <= settings.step_height && has_headroom(task, height); ++height) {
            if (!obstacles_of(task.body).blocked(position(task.body) + way_of(task) - Point{0, height})) return height;
        }
        return 0;
    }

    // A pusher that is already inside the body is tested where it was.
    PIXHIT_COLD bool has_headroom(const PushTask& task, int height) const {
        const ObstacleSet obstacles = obstacles_of(task.body);
        const Point raised = position(task.body) - Point{0, height};
        const Stamp shape = obstacles.shape_at(raised);
        return world_positions.contains(raised) &&
               !obstacles.any_obstacle(shape.hull().grown(1), [&](const Obstacle& obstacle) {
                   const bool is_inside = obstacle.body == task.by && task.cause == Cause::pusher_inside;
                   return !obstacle.one_way &&
                          touches(is_inside ? shape.moved(widen(task.way)) : shape, obstacle.stamp);
               });
    }

    PIXHIT_COLD int one_way_lift(const ObstacleSet& obstacles, Point way, bool rides_a_solid) const {
        const MoverSettings settings = scene_.bodies[obstacles.self()].settings();
        if (way.x == 0 || settings.mode == MoveMode::top_down) return 0;
        const Point from = position(obstacles.self());
        if (!obstacles.inside_one_way(from + way)) return 0;
        const auto stands_at = [&](Point p) { return obstacles.on_one_way(p); };
        return OneWayClimb(obstacles, stands_at, from, static_cast<int>(way.x), highest_lift(settings))
            .lift(rides_a_solid || obstacles.blocked(from + down))
            .value_or(0);
    }

    Scene& scene_;
    PushScratch& scratch_;
    List<Obstacle>& obstacles_;
    Journal& journal_;
    std::uint32_t mover_;
    Selection movers_filter_;
    SmallList<Crush, 4>& crushed_;
    BodyId ghost_;
    mutable BodyId ignored_[2]; // for the one ObstacleSet that is in use
    std::uint64_t step_tick_ = 0;
};

} // namespace pixhit::detail
