#pragma once
// One move, from start to finish. The body's own path is worked out while all else stands still. If it blocks others,
// that path is then replayed pixel by pixel to push and carry them.

#include <pixhit/world/mover/pusher.hpp>
#include <pixhit/world/mover/recovery.hpp>
#include <pixhit/world/mover/report.hpp>

namespace pixhit::detail {

struct MoveScratch {
    PushScratch pushing;
    std::vector<Leg> trail;
    std::vector<TerrainWindow> windows; // by body

    std::size_t memory_bytes() const { return pushing.memory_bytes() + bytes_of(trail, windows); }
};

class Move {
public:
    Move(Scene& scene, MoveScratch& scratch, std::uint32_t index, Motion motion, const MoveOptions& options,
         MoveResult& result)
        : scene_(scene), scratch_(scratch), index_(index), body_(scene.bodies[index]), motion_(motion),
          options_(options), result_(result), mode_(options.mode.value_or(static_cast<MoveMode>(body_.mode))),
          total_(widen(body_.remainder) + Point{motion.raw_x(), motion.raw_y()}),
          pixels_(narrow(Point{total_.x / Motion::one, total_.y / Motion::one})) {}

    void run(bool keep) {
        if (options_.drop_through && pixels_.y == 0 && motion_.raw_y() >= 0 && rests_on_one_way_alone()) pixels_.y = 1;
        if (!scene_.index.has_any({0, body_.layer})) {
            if (plan(nullptr, true) && keep) store(body_.position);
            return;
        }
        run_and_push(keep);
    }

private:
    PIXHIT_NOINLINE void run_and_push(bool keep) {
        Pusher pusher(scene_, scratch_.pushing, index_, result_);
        if (Space space = space_near(widen(body_.position)); space.blocked(widen(body_.position))) {
            const std::optional<Point> out = way_out(space);
            if (!out) return;
            for_each_step(narrow(*out), [&](Point way, bool /*more*/) { return pusher.step(way), true; });
        }
        const Vec2i start = body_.position;
        scratch_.trail.clear();
        if (plan(&scratch_.trail, false)) {
            replay(pusher);
            result_.position = body_.position;
            const Space space = space_near(widen(body_.position));
            Footing footing(space, body_);
            if (!space.blocked(widen(body_.position)))
                report_surroundings(space, footing, mode_, motion_, options_.normals, result_);
            store(start);
        }
        if (keep) pusher.keep();
    }

    Box path_from(Point start) const { return box_at(start) | box_at(start + widen(pixels_)); }
    PIXHIT_INLINE Space space_near(Point start) const {
        return {scene_, index_, body_.shape, path_from(start).grown(28), !options_.drop_through};
    }

    PIXHIT_NOINLINE bool rests_on_one_way_alone() const {
        const Point here = widen(body_.position);
        const Space space(scene_, index_, body_.shape, box_at(here).grown(1));
        return !space.blocked(here + down) && space.on_one_way(here);
    }

    PIXHIT_NOINLINE std::optional<Point> way_out(const Space& space) {
        const std::optional<Point> out =
            recover(space, widen(body_.position), body_.recovery_distance, motion_.raw_x() > 0 ? 1 : -1);
        if (!out) {
            result_.position = body_.position;
            result_.stuck = true;
            result_.remaining = motion_;
        }
        return out;
    }

    // Changes nothing in the scene. Returns false if the body is stuck.
    bool plan(std::vector<Leg>* trail, bool report) {
        const Point start = widen(body_.position);
        Space space = space_near(start);
        const Box path = path_from(start), needed = path.grown(Surroundings::reach + 2);
        const bool is_short = greater(path.width(), path.height()) <= 10;
        const bool known =
            is_short && index_ < scratch_.windows.size() && space.can_reuse(scratch_.windows[index_], needed);
        if (!known && space.is_open(path.grown(1))) {
            if (trail)
                for_each_step(pixels_, [&](Point way, bool /*more*/) {
                    return trail->push_back({narrow(way), 1}), true;
                });
            finish(start + widen(pixels_), {});
            return true;
        }
        if (is_short && !known) {
            grow_to(scratch_.windows, std::size_t{index_} + 1);
            // Most of the room to spare goes ahead of the body.
            const std::int64_t spare = 32 - needed.width(), behind = motion_.raw_x() > 0   ? 0
                                                                     : motion_.raw_x() < 0 ? spare
                                                                                           : spare / 2;
            space.renew(scratch_.windows[index_], needed.corner() - Point{behind, (32 - needed.height()) / 2});
        }
        if (is_short) space.use(scratch_.windows[index_]);
        Footing footing(space, body_);
        Walker walker(space, footing, body_, mode_, motion_, result_, trail);
        if (space.blocked(start)) {
            const std::optional<Point> out = way_out(space);
            if (!out) return false;
            walker.go(*out);
        }
        const Vec2i refused = walker.walk(pixels_);
        finish(walker.position(), refused);
        if (report) report_surroundings(space, footing, mode_, motion_, options_.normals, result_);
        return true;
    }

    // A blocked axis loses its remainder.
    void finish(Point end, Vec2i refused) {
        const bool stopped = mode_ == MoveMode::stop && refused != Vec2i{};
        const Point fraction{total_.x % Motion::one, total_.y % Motion::one};
        const Point lost{refused.x != 0 || stopped ? fraction.x : 0, refused.y != 0 || stopped ? fraction.y : 0};
        remainder_ = narrow(fraction - lost);
        result_.position = narrow(end);
        result_.remaining = Motion::from_raw(refused.x * Motion::one + lost.x, refused.y * Motion::one + lost.y);
    }

    void replay(Pusher& pusher) {
        Box swept = body_.stamp().hull(), hull = swept;
        for (const Leg& leg : scratch_.trail)
            swept = swept |
                    (hull = hull.moved({std::int64_t{leg.way.x} * leg.length, std::int64_t{leg.way.y} * leg.length}));
        if (!scene_.any_body(swept.grown(1), {0, body_.layer}, [&](std::uint32_t other) { return other != index_; }))
            return scene_.place(index_, result_.position);
        for (const Leg& leg : scratch_.trail) {
            for (int i = 0; i < leg.length; ++i) {
                // What it has pushed or carried may now be in its way.
                if (body_.blocked_by != 0 && pusher.space_of(index_).blocked(widen(body_.position + leg.way))) return;
                pusher.step(widen(leg.way));
            }
        }
    }

    void store(Vec2i start) {
        const Point moved = widen(result_.position) - widen(start);
        const auto raw = [&](std::int64_t pixels, int remainder, int old_remainder) {
            return static_cast<int>(
                clamped<std::int64_t>(pixels * Motion::one + remainder - old_remainder, -INT_MAX, INT_MAX));
        };
        const Motion& refused = result_.remaining;
        body_.last_motion = {raw(moved.x, remainder_.x, refused.raw_x() != 0 ? 0 : body_.remainder.x),
                             raw(moved.y, remainder_.y, refused.raw_y() != 0 ? 0 : body_.remainder.y)};
        body_.remainder = remainder_;
        scene_.place(index_, result_.position);
    }

    Scene& scene_;
    MoveScratch& scratch_;
    std::uint32_t index_;
    Body& body_;
    Motion motion_;
    const MoveOptions& options_;
    MoveResult& result_;
    MoveMode mode_;
    Point total_; // the remainder and the motion, in raw units
    Vec2i pixels_, remainder_;
};

// Returns false, and changes nothing, if the shape does not fit.
inline bool reshape(Scene& scene, std::uint32_t index, const Bitmask& shape, Fit fit) {
    const Body& body = scene.bodies[index];
    std::optional<Point> position = widen(body.position);
    if (fit != Fit::force && body.blocked_by != 0) {
        const Box nearby = box_at(*position).grown(20);
        const Space space(scene, index, shape, nearby);
        if (fit == Fit::reject && space.blocked(*position)) return false;
        if (fit == Fit::nudge) position = nudge(body, Space(scene, index, body.shape, nearby), space);
        if (!position) return false;
    }
    scene.reshelve(index, [&](Body& changed) {
        changed.shape = shape;
        changed.position = narrow(*position);
    });
    return true;
}

} // namespace pixhit::detail
