#pragma once
// One move, from start to finish. The body's own path is worked out while all else stands still. If it blocks others,
// that path is then replayed pixel by pixel to push and carry them.

#include <pixhit/core/detail/list.hpp>
#include <pixhit/world/mover/pusher.hpp>
#include <pixhit/world/mover/recovery.hpp>
#include <pixhit/world/mover/report.hpp>
#include <pixhit/world/mover/walker.hpp>

namespace pixhit::detail {

struct MoverMemo {
    Spot spot;
    TerrainWindow window;
};

struct MoveScratch {
    PushScratch pushing;
    List<Leg> trail;
    List<MoverMemo> memos;
    List<std::uint32_t> memo_numbers; // by body, from 1; so bodies that never move() pay for no memo
    ClearanceCache cache;

    MoverMemo* memo_of(std::uint32_t body) {
        return body < memo_numbers.size() && memo_numbers[body] != 0 ? &memos[memo_numbers[body] - 1] : nullptr;
    }
    // Games move their bodies in much the same order each frame, which is the order of the memos.
    void prefetch_after(const MoverMemo& memo) const {
        if (memos.end() - &memo <= 3) return;
        const auto* const bytes = reinterpret_cast<const char*>(&memo + 2);
        PIXHIT_UNROLL
        for (std::size_t offset = 0; offset < sizeof(MoverMemo); offset += 64) PIXHIT_PREFETCH(bytes + offset);
    }
    MoverMemo& add_memo(std::uint32_t body) {
        grow_to(memo_numbers, std::size_t{body} + 1);
        cache.reserve(memos.size() + 1);
        grow_to(memos, memos.size() + 1);
        memo_numbers[body] = static_cast<std::uint32_t>(memos.size());
        return memos.back();
    }

    std::size_t memory_bytes() const {
        return pushing.memory_bytes() + bytes_of(trail, memos, memo_numbers) + cache.memory_bytes();
    }
};

class Move {
public:
    Move(Scene& scene, MoveScratch& scratch, std::uint32_t index, const Motion& motion, const MoveOptions& options,
         MoveResult& result)
        : scene_(scene), scratch_(scratch), index_(index), body_(scene.bodies[index]), motion_(motion),
          options_(options), result_(result), mode_(options.mode.value_or(static_cast<MoveMode>(body_.mode))),
          total_(widen(body_.remainder) + Point{motion.raw_x(), motion.raw_y()}), pixels_{total_.x / Motion::one,
                                                                                          total_.y / Motion::one} {}

    void run(bool keep) {
        if (options_.drop_through && pixels_.y == 0 && motion_.raw_y() >= 0 && rests_on_one_way_alone()) pixels_.y = 1;

        if (scene_.index.has_any({0, body_.layer})) return run_and_push(keep);
        if (!plan(nullptr)) return;
        const Point remainder = finish();
        if (keep) store(body_.position, remainder);
    }

private:
    PIXHIT_NOINLINE void run_and_push(bool keep) {
        Pusher pusher(scene_, scratch_.pushing, index_, result_);
        const auto is_buried = [&] { return pusher.space_of(index_).blocked(widen(body_.position)); };
        if (is_buried()) {
            const std::optional<Point> out = way_out();
            if (!out) return;
            for_each_step(narrow(*out), [&](Point way, bool /*more*/) { return pusher.step(way), true; });
        }
        const Vec2i start = body_.position;
        scratch_.trail.clear();
        if (plan(&scratch_.trail)) {
            const Point remainder = finish();
            replay(pusher);
            pixels_ = {}; // a walk of no pixels reports on where it ended
            result_.position = body_.position;
            if (!is_buried()) plan(nullptr);
            store(start, remainder);
        }
        if (keep) pusher.keep();
    }

    Box path_from(Point start) const { return box_at(start) | box_at(start + pixels_); }

    PIXHIT_NOINLINE bool rests_on_one_way_alone() const {
        const Point here = widen(body_.position);
        const Space space(scene_, index_, body_.shape, box_at(here).grown(1));
        return !space.blocked(here + down) && space.on_one_way(here);
    }

    PIXHIT_NOINLINE std::optional<Point> way_out() {
        const Point start = widen(body_.position);
        const Space space(scene_, index_, body_.shape, path_from(start).grown(28), !options_.drop_through);
        const std::optional<Point> out = recover(space, start, body_.recovery_distance, motion_.raw_x() > 0 ? 1 : -1);
        if (!out) {
            result_.position = body_.position;
            result_.stuck = true;
            result_.remaining = motion_;
        }
        return out;
    }

    // Makes the whole move if nothing is anywhere near its path. The last move's window says when that is worth asking.
    bool try_to_fly(const TerrainWindow& window, List<Leg>* trail) {
        const Point local = widen(body_.position) - widen(window.corner);
        const bool inside = in_window(local, 1);
        if (inside && window.columns.rows[static_cast<std::size_t>(local.x)] >> local.y != 0)
            return false; // ground below
        const bool serves = window.serves(scene_, body_);
        if (serves && inside && window.is_open && in_window(local + pixels_, 1) && !trail &&
            !scene_.index.has_any({body_.blocked_by, 0})) {
            result_.position = narrow(widen(body_.position) + std::exchange(pixels_, {}));
            return true;
        }
        const bool is_slow = magnitude(pixels_.x) + magnitude(pixels_.y) <= 4; // so a new window would last
        return !(is_slow && (serves || !window.is_set)) && fly(trail);
    }

    PIXHIT_NOINLINE bool fly(List<Leg>* trail) {
        const Point start = widen(body_.position);
        const Box path = path_from(start).grown(1);
        if (!Space(scene_, index_, body_.shape, path, !options_.drop_through).is_open(path)) return false;
        if (trail)
            for_each_step(narrow(pixels_), [&](Point way, bool /*more*/) {
                return trail->push_back({narrow(way), 1}), true;
            });
        result_.position = narrow(start + std::exchange(pixels_, {}));
        return true;
    }

    // Changes nothing in the scene. It keeps a trail, or else reports. Returns false if the body is stuck.
    PIXHIT_NOINLINE bool plan(List<Leg>* trail) {
        MoverMemo* const known = scratch_.memo_of(index_);
        // It gets one even in the air, so that landing cannot allocate.
        MoverMemo& memo = known ? *known : scratch_.add_memo(index_);
        scratch_.prefetch_after(memo);
        if (try_to_fly(memo.window, trail)) return true;
        Vicinity around(scene_, index_, memo.window, scratch_.cache, sign(motion_.raw_x()), !options_.drop_through);
        if (around.blocked({})) {
            const std::optional<Point> out = way_out();
            if (!out) return false;
            around.go(*out);
        }
        Survey survey(around, memo.spot, body_);
        Contacts contacts(around, result_);
        Walker(around, survey, contacts, body_, mode_, motion_, trail).walk(pixels_);
        result_.position = narrow(around.position());
        if (!trail) report_surroundings(scene_, survey, contacts, mode_, motion_, options_.normals, result_);
        return true;
    }

    // Returns the new remainder. A blocked axis has none.
    Point finish() {
        const std::int64_t stopped = mode_ == MoveMode::stop ? pixels_.x | pixels_.y : 0;
        const Point fraction{total_.x % Motion::one, total_.y % Motion::one};
        const Point lost{fraction.x * static_cast<int>((pixels_.x | stopped) != 0),
                         fraction.y * static_cast<int>((pixels_.y | stopped) != 0)};

        result_.remaining = Motion::from_raw(pixels_.x * Motion::one + lost.x, pixels_.y * Motion::one + lost.y);
        return fraction - lost;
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

    void store(Vec2i start, Point remainder) {
        const Point moved = widen(result_.position) - widen(start);
        const auto raw = [&](std::int64_t pixels, std::int64_t fraction, int old_fraction) {
            const std::int64_t exact = pixels * Motion::one + fraction - old_fraction;
            if (exact < -INT_MAX || exact > INT_MAX) [[unlikely]]
                return exact < 0 ? -INT_MAX : INT_MAX;
            return static_cast<int>(exact);
        };
        const Motion& refused = result_.remaining;
        body_.last_motion = {raw(moved.x, remainder.x, body_.remainder.x * static_cast<int>(refused.raw_x() == 0)),
                             raw(moved.y, remainder.y, body_.remainder.y * static_cast<int>(refused.raw_y() == 0))};
        body_.remainder = narrow(remainder);
        scene_.place(index_, result_.position);
    }

    Scene& scene_;
    MoveScratch& scratch_;
    std::uint32_t index_;
    Body& body_;
    const Motion& motion_;
    const MoveOptions& options_;
    MoveResult& result_;
    MoveMode mode_;
    Point total_;  // the remainder and the motion, in raw units
    Point pixels_; // that are yet to be walked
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
