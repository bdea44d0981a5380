#pragma once
// Shoving crates. It follows a move that a pushable body has stopped, and spends what was refused pixel by pixel: first
// the crates each make a move of one pixel, and then the walker does. If any of that fails or crushes, it is all taken
// back.

#include <pixhit/world/mover/move.hpp>

namespace pixhit::detail {

class Shover {
public:
    // `result` is that of the move which `journal` holds.
    Shover(Scene& scene, MoveScratch& scratch, const Journal& journal, const MoveOptions& options, MoveResult& result)
        : scene_(scene), scratch_(scratch), journal_(journal), walker_(journal.before().body), options_(options),
          result_(result), mode_(options.mode.value_or(scene.bodies[walker_].settings().mode)) {}

    PIXHIT_COLD void run() {
        if (mode_ == MoveMode::stop || result_.stuck) return;
        const Frame frame(scene_.bodies[walker_]);
        const std::size_t earlier = journal_.others().size();
        spend(frame.to_world(Point{1, 0}));
        if (mode_ == MoveMode::top_down) spend(frame.world_down());
        // Each body's motion is that of the whole call, so its earliest entry counts.
        for (std::size_t i = journal_.others().size(); i > earlier; --i) note_whole_motion(journal_.others()[i - 1]);
        if (journal_.others().size() > earlier) note_whole_motion(journal_.before());
    }

private:
    PIXHIT_COLD void spend(Point axis) {
        const std::int64_t refused = inner(raw_units(result_.remaining), axis);
        const Point way{axis.x * sign(refused), axis.y * sign(refused)};
        std::int64_t left = magnitude(refused);
        while (left >= Motion::one && shove(way, true)) left -= Motion::one;
        // A fraction of a pixel is kept if the crate would give, or a slow walker could never shove.
        if (left > 0 && left < Motion::one && shove(way, false)) {
            scene_.bodies[walker_].remainder += narrow(Point{way.x * left, way.y * left});
            left = 0;
        }
        const std::int64_t spent = magnitude(refused) - left;
        result_.remaining = motion_of(raw_units(result_.remaining) - Point{way.x * spent, way.y * spent});
    }

    // Takes the walker one pixel on.
    PIXHIT_COLD bool shove(Point way, bool keeps) {
        constexpr int attempts = 3; // a round walker on rough ground may need the crate further off
        const std::uint32_t crate = crate_in_the_way(walker_, way);
        if (crate == no_index) return false;
        Journal journal(scene_, scratch_.pushing, walker_);
        for (int attempt = 0; attempt < attempts && clear_the_way(way); ++attempt) {
            MoveResult step;
            if (!try_step(walker_, way, options_, options_.ignore, step) && !step_behind(crate, way, step)) continue;
            if (!keeps) return true;
            take_report(step);
            journal.keep();
            return true;
        }
        return false;
    }

    // On a slope, the crate just ahead would make the ground look like a steep face.
    PIXHIT_COLD bool step_behind(std::uint32_t crate, Point way, MoveResult& step) {
        List<BodyId>& unseen = scratch_.pushing.load;
        unseen.clear();
        for (const BodyId id : options_.ignore) unseen.push_back(id);
        unseen.push_back(scene_.id_of(crate));
        Journal journal(scene_, scratch_.pushing, walker_);
        if (!try_step(walker_, way, options_, unseen.view(), step = {}) ||
            touches(scene_.bodies[walker_].stamp(), scene_.bodies[crate].stamp()))
            return false;
        journal.keep();
        return true;
    }

    // Moves the crates in the walker's way, the foremost first.
    PIXHIT_COLD bool clear_the_way(Point way) {
        PushScratch& pushing = scratch_.pushing;
        round_ = ++pushing.tick;
        pushing.crates.clear();
        pushing.crates.push_back(walker_);
        pushing.marks[walker_].shoved = round_;
        for (;;) {
            const std::uint32_t last = pushing.crates.back();
            if (const std::uint32_t next = crate_in_the_way(last, way); next != no_index) {
                pushing.marks[next].shoved = round_;
                pushing.crates.push_back(next);
            } else if (last == walker_ || !move_crate(last, way)) {
                round_ = UINT64_MAX;
                return last == walker_;
            } else {
                pushing.crates.pop_back();
            }
        }
    }

    PIXHIT_COLD bool move_crate(std::uint32_t crate, Point way) {
        // Its load must not count as a ceiling, or it could go up no slope.
        List<BodyId>& load = scratch_.pushing.load;
        load.clear();
        const Body& body = scene_.bodies[crate];
        scene_.any_body(body.stamp().hull().grown(1), {0, body.layer}, [&](std::uint32_t other) {
            if (other != crate && rides_on(scene_, other, crate)) load.push_back(scene_.id_of(other));
            return false;
        });
        const bool walks = mode_ == MoveMode::platformer && Frame(body).from_world(way).y == 0;
        MoveResult step;
        return try_step(crate, way, {.mode = walks ? MoveMode::platformer : MoveMode::stop, .normals = false},
                        load.view(), step);
    }

    // A move of one pixel that leaves the body's remainder and the time of its own last move as they were.
    PIXHIT_COLD bool try_step(std::uint32_t index, Point way, const MoveOptions& options,
                              std::span<const BodyId> no_obstacles, MoveResult& step) {
        Body& body = scene_.bodies[index];
        Journal journal(scene_, scratch_.pushing, index);
        const Motion motion = narrow(way);
        body.remainder = {};
        move(scene_, scratch_, scratch_.memo_of(scene_, index), journal, {index, motion, options, no_obstacles, true},
             step);
        if (!step.crushed.empty() || inner(widen(body.position) - widen(journal.before().position), way) != 1)
            return false;
        body.remainder = journal.before().remainder;
        if (index != walker_) body.walked_at = journal.before().walked_at;
        journal.keep();
        return true;
    }

    // The pushable body with the lowest index that stops a step, and has not been shoved in this round. It looks at
    // the height where nothing else would stop the step.
    PIXHIT_COLD std::uint32_t crate_in_the_way(std::uint32_t index, Point way) const {
        const Body& body = scene_.bodies[index];
        const ObstacleSet obstacles(scene_, index, body.shape, scratch_.others,
                                    index == walker_ ? options_.ignore : std::span<const BodyId>());
        for (int height = 0; height <= (mode_ == MoveMode::platformer ? highest_lift(body.settings()) : 0); ++height) {
            const Stamp next = body.stamp().moved(way + obstacles.frame().to_world(Point{0, -height}));
            std::uint32_t crate = no_index;
            const bool is_walled = obstacles.any_obstacle(next.hull(), [&](const Obstacle& obstacle) {
                if (obstacle.one_way || !touches(next, obstacle.stamp) ||
                    (obstacle.body != no_index && rides_on(scene_, obstacle.body, index)))
                    return false;
                if (obstacle.body == no_index || !scene_.bodies[obstacle.body].pushable) return true;
                if (scratch_.pushing.marks[obstacle.body].shoved != round_) crate = lesser(crate, obstacle.body);
                return false;
            });
            if (!is_walled) return crate;
        }
        return no_index;
    }

    // The flags are those of where it now is; the lists and what was refused carry on.
    PIXHIT_COLD void take_report(MoveResult step) {
        if (step.floor_body == result_.floor_body) step.floor_motion = result_.floor_motion;
        for (const Contact& contact : step.contacts) {
            if (std::find(result_.contacts.begin(), result_.contacts.end(), contact) == result_.contacts.end())
                result_.contacts.push_back(contact);
        }
        step.contacts = std::move(result_.contacts);
        step.crushed = std::move(result_.crushed);
        step.remaining = result_.remaining;
        result_ = std::move(step);
    }

    void note_whole_motion(const Undo& before) {
        Body& body = scene_.bodies[before.body];
        note_motion(scene_, body, raw_units(widen(body.position) - widen(before.position)));
    }

    Scene& scene_;
    MoveScratch& scratch_;
    const Journal& journal_;
    std::uint32_t walker_;
    const MoveOptions& options_;
    MoveResult& result_;
    MoveMode mode_;
    std::uint64_t round_ = UINT64_MAX; // a tick, while clear_the_way() runs
};

} // namespace pixhit::detail
