#pragma once
// Shoving crates. It follows a move that a pushable body has stopped, and spends what was refused pixel by pixel: first
// the crates each make a move of one pixel, and then the walker does. If any of that fails or crushes, it is all taken
// back.

#include <pixhit/world/mover/apply/floor_motion.hpp>
#include <pixhit/world/mover/apply/scratch.hpp>
#include <pixhit/world/mover/space/terrain_window.hpp>

namespace pixhit::detail {

struct MoveRequest {
    std::uint32_t body;
    const Motion& motion;
    const MoveOptions& options;
    std::span<const BodyId> ignored_while_planning = options.ignore; // the commit may still push them
    bool is_one_step = false;                                        // so slopes do not shorten it
};

// Makes a whole move, with a journal that is new and for that body.
using MakeMove = FunctionRef<void(Journal&, const MoveRequest&, MoveResult&)>;

// Its ways are in the world's axes, since each body has its own.
class Shover {
public:
    // `result` is that of the move which `journal` holds.
    Shover(Scene& scene, ApplyScratch& scratch, const Journal& journal, const MoveOptions& options, MakeMove make_move,
           MoveResult& result)
        : scene_(scene), scratch_(scratch), journal_(journal), walker_(journal.before().body), options_(options),
          make_move_(make_move), result_(result), mode_(options.mode.value_or(scene.bodies[walker_].settings().mode)) {}

    PIXHIT_COLD void run() {
        if (mode_ == MoveMode::stop || result_.stuck) return;
        scratch_.shoved.clear();
        const Frame frame = frame_of(scene_.bodies[walker_]);
        const std::size_t earlier = journal_.others().size();
        spend(frame, {1, 0});
        if (mode_ == MoveMode::top_down) spend(frame, down);
        if (journal_.others().size() == earlier) return;
        // Each body's motion is that of the whole call, so its earliest entry counts.
        for (std::size_t i = journal_.others().size(); i > earlier; --i) note_whole_motion(journal_.others()[i - 1]);
        note_whole_motion(journal_.before());
    }

private:
    // Spends what was refused on one of the walker's axes.
    PIXHIT_COLD void spend(Frame frame, Pixels axis) {
        const std::int64_t refused = inner(frame.from_world(result_.remaining), axis);
        const Pixels way = axis * sign(refused);
        std::int64_t left = magnitude(refused);
        while (left >= Motion::one && shove(frame.to_world(way), true)) left -= Motion::one;
        // A fraction of a pixel is kept if the crate would give, or a slow walker could never shove.
        if (left > 0 && left < Motion::one && shove(frame.to_world(way), false)) {
            StoredMotion& remainder = scene_.bodies[walker_].remainder;
            remainder = StoredMotion(remainder.motion() + frame.to_world(toward(way, left)));
            left = 0;
        }
        result_.remaining += frame.to_world(toward(-way, magnitude(refused) - left));
    }

    // It adds to how far the body was carried since the walker's last move.
    void note_whole_motion(const Undo& before) {
        const bool was_carried = before.moved_at > journal_.before().walked_at && before.last_turn == 0;
        note_motion_since(scene_, before, was_carried ? before.last_motion.motion() : Motion{});
    }

    // Takes the walker one pixel on.
    PIXHIT_COLD bool shove(Point way, bool keeps) {
        constexpr int attempts = 3; // a round walker on rough ground may need the crate further off
        if (crate_in_the_way(walker_, way) == no_index) return false;
        Journal journal(scene_, scratch_.journal, walker_);
        for (int attempt = 0; attempt < attempts && clear_the_way(way); ++attempt) {
            // One that rests on the crate too, such as by its nose, has been carried that pixel.
            const bool was_carried = inner(widen(scene_.bodies[walker_].position - journal.before().position), way) > 0;
            scratch_.load.clear();
            for (const BodyId id : options_.ignore) scratch_.load.push_back(id);
            MoveResult step;
            if (!step_behind(walker_, was_carried ? Point{} : way, options_, step)) continue;
            if (!keeps) return true;
            take_report(step);
            journal.keep();
            return true;
        }
        return false;
    }

    // A step, planned without the bodies in `load`. On a slope, the crate just ahead would make the ground look like a
    // steep face, so failing that it is planned without that crate too.
    PIXHIT_COLD bool step_behind(std::uint32_t index, Point way, const MoveOptions& options, MoveResult& step) {
        List<BodyId>& unseen = scratch_.load;
        if (try_step(index, way, options, unseen.view(), step)) return true;
        const std::size_t first_crate = unseen.size();
        const Body& body = scene_.bodies[index];
        scene_.any_whole_body(body.stamp().hull().grown(window_margin), {body.blocked_by, 0, index},
                              [&](std::uint32_t other) {
                                  if (scratch_.have_moved.contains(other)) unseen.push_back(scene_.id_of(other));
                                  return false;
                              });
        Journal journal(scene_, scratch_.journal, index);
        if (unseen.size() == first_crate || !try_step(index, way, options, unseen.view(), step = {})) return false;
        for (const BodyId crate : unseen.view().subspan(first_crate)) {
            if (touches(body.stamp(), scene_.bodies[crate.index].stamp())) return false;
        }
        journal.keep();
        return true;
    }

    // Moves the crates in the walker's way, the foremost first.
    PIXHIT_COLD bool clear_the_way(Point way) {
        scratch_.shoved.clear();
        scratch_.have_moved.clear();
        scratch_.crates.clear();
        scratch_.crates.push_back(walker_);
        scratch_.shoved.add(walker_);
        for (;;) {
            const std::uint32_t last = scratch_.crates.back();
            if (const std::uint32_t next = crate_in_the_way(last, way); next != no_index) {
                scratch_.shoved.add(next);
                scratch_.crates.push_back(next);
            } else if (last == walker_ || !move_crate(last, way)) {
                scratch_.shoved.clear();
                return last == walker_;
            } else {
                scratch_.have_moved.add(last);
                scratch_.crates.pop_back();
            }
        }
    }

    PIXHIT_COLD bool move_crate(std::uint32_t crate, Point way) {
        // Its load must not count as a ceiling, or it could go up no slope.
        List<BodyId>& load = scratch_.load;
        load.clear();
        const Body& body = scene_.bodies[crate];
        scene_.any_whole_body(body.stamp().hull().grown(1), {0, body.layer}, [&](std::uint32_t other) {
            if (other != crate && rides_on(scene_, other, crate, nullptr)) load.push_back(scene_.id_of(other));
            return false;
        });
        const bool walks = mode_ == MoveMode::platformer && frame_of(body).from_world(way).y == 0;
        const bool stood = walks && ObstacleSet(scene_, crate, nullptr).supported({});
        const MoveOptions options{.mode = walks ? MoveMode::platformer : MoveMode::stop, .normals = false};
        const std::size_t riders = load.size();
        MoveResult step;
        if (!step_behind(crate, way, options, step)) return false;
        // Off an edge it starts to fall at once, or the next shove would take it across a pit.
        if (stood && !step.on_floor && !step.on_steep)
            try_step(crate, frame_of(body).to_world(down), options, load.view().first(riders), step = {});
        return true;
    }

    // A move of one pixel that leaves the body's remainder and the time of its own last move as they were.
    PIXHIT_COLD bool try_step(std::uint32_t index, Point way, const MoveOptions& options,
                              std::span<const BodyId> ignored_while_planning, MoveResult& step) {
        Body& body = scene_.bodies[index];
        Journal journal(scene_, scratch_.journal, index);
        const Motion motion = narrow(way);
        body.remainder = {};
        make_move_(journal, {index, motion, options, ignored_while_planning, true}, step);
        if (!step.crushed.empty() ||
            inner(widen(body.position) - widen(journal.before().position), way) != inner(way, way))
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
        const ObstacleSet obstacles(scene_, index, nullptr, index == walker_ ? Ignored{options_.ignore} : Ignored{});
        for (int height = 0; height <= (mode_ == MoveMode::platformer ? highest_lift(body.settings()) : 0); ++height) {
            const Stamp next = body.stamp().moved(way + obstacles.frame().to_world(up * height));
            std::uint32_t crate = no_index;
            const bool is_walled = obstacles.any_obstacle(next.hull(), [&](const Obstacle& obstacle) {
                if (obstacle.one_way || !touches(next, obstacle.stamp) ||
                    (obstacle.body != no_index && rides_on(scene_, obstacle.body, index, nullptr)))
                    return false;
                if (obstacle.body == no_index || !scene_.bodies[obstacle.body].pushable) return true;
                if (!scratch_.shoved.contains(obstacle.body)) crate = lesser(crate, obstacle.body);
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

    Scene& scene_;
    ApplyScratch& scratch_;
    const Journal& journal_;
    std::uint32_t walker_;
    const MoveOptions& options_;
    MakeMove make_move_;
    MoveResult& result_;
    MoveMode mode_;
};

} // namespace pixhit::detail
