#pragma once
// Spends a motion pixel by pixel. Every step goes to a free position next to the last, which is why nothing tunnels.

#include <pixhit/world/mover/footing.hpp>
#include <pixhit/world/mover/move_result.hpp>

#include <vector>

namespace pixhit::detail {

PIXHIT_INLINE void add_contact(MoveResult& result, const Contact& contact) {
    for (const Contact& known : result.contacts) {
        if (packed(known.side) == packed(contact.side) && known.target == contact.target) return;
    }
    result.contacts.push_back(contact);
}

// A straight run of single steps.
struct Leg {
    Vec2i way;
    int length;
};

// Calls step(way, more) for each pixel of `pixels`, with x and y interleaved along the segment and x first on ties.
// `more` is false once the other axis has none left. It ends early if step() returns false.
template <class Step>
PIXHIT_INLINE void for_each_step(Vec2i pixels, Step step) {
    const int across = magnitude(pixels.x), vertical = magnitude(pixels.y);
    for (int x = 0, y = 0, lead = vertical - across; x < across || y < vertical;) {
        const bool along_x = lead <= 0;
        if (!step(along_x ? Point{sign(pixels.x), 0} : Point{0, sign(pixels.y)}, along_x ? y < vertical : x < across))
            return;
        (along_x ? x : y) += 1;
        lead += along_x ? 2 * vertical : -2 * across;
    }
}

class Walker {
public:
    // `trail`, if given, gets every step taken.
    Walker(const Space& space, Footing& footing, const Body& body, MoveMode mode, Motion motion, MoveResult& result,
           std::vector<Leg>* trail)
        : space_(space), footing_(footing), result_(result), trail_(trail),
          mode_(mode), motion_{motion.raw_x(), motion.raw_y()}, slip_reach_(body.step_height),
          position_(widen(body.position)) {}

    Point position() const { return position_; }

    // Returns the pixels that were refused, or never tried.
    Vec2i walk(Vec2i pixels) {
        Point undone = widen(pixels);
        for_each_step(pixels, [&](Point way, bool other_axis_remains) {
            if (take(way)) {
                undone = undone - way;
                return true;
            }
            if (way != refused_way_ || position_ != refused_at_)
                add_contact(result_, {space_.obstacle_toward(position_, way), narrow(way)});
            refused_way_ = way;
            refused_at_ = position_;
            return mode_ != MoveMode::stop && other_axis_remains;
        });
        return narrow(undone);
    }

    PIXHIT_INLINE void go(Point way, int length = 1) {
        if (length == 0) return;
        position_ = position_ + Point{way.x * length, way.y * length};
        if (trail_) record({narrow(way), length});
    }

private:
    PIXHIT_NOINLINE void record(Leg leg) { trail_->push_back(leg); }

    PIXHIT_INLINE bool take(Point way) {
        if (mode_ == MoveMode::platformer) return way.x != 0 ? stride(way) : way == down ? fall() : rise();
        if (mode_ == MoveMode::top_down && way == owed_way_ && owed_ > 0) return --owed_ >= 0;
        if (space_.can_step(position_, way)) return go(way), true;
        return mode_ == MoveMode::top_down && slip(way);
    }

    PIXHIT_INLINE bool stride(Point way) {
        const int x = static_cast<int>(way.x);
        const bool grounded = footing_.on_floor(position_);
        if (space_.blocked(position_ + way)) {
            if (const int lift = grounded ? footing_.lift(position_, x) : 0) return go(up, lift), go(way), true;
            const bool under_slant = space_.blocked(position_ + up) && !space_.supported(position_) &&
                                     !space_.blocked(position_ + down + way);
            return under_slant && (go(down), go(way), true);
        }
        if (grounded && footing_.slide_at(position_ + way) == -x) return false;
        if (motion_.y >= 0 && space_.on_one_way(position_)) go(up, footing_.one_way_lift(position_, x));
        go(way);
        if (grounded && motion_.y >= 0) go(down, footing_.snap(position_));
        return true;
    }

    PIXHIT_INLINE bool fall() {
        if (space_.supported(position_)) {
            if (footing_.on_floor(position_)) return false;
            go({footing_.slide_at(position_), 0});
            if (space_.supported(position_)) return true;
        }
        go(down);
        return true;
    }

    PIXHIT_NOINLINE bool rise() {
        if (space_.blocked(position_ + up)) {
            const bool left_blocked = space_.blocked(position_ + Point{-1, 0});
            const Point aside{left_blocked ? 1 : -1, 0};
            if (left_blocked == space_.blocked(position_ + Point{1, 0}) || space_.blocked(position_ + aside + up))
                return false;
            go(aside);
        }
        go(up);
        return true;
    }

    // How far to one side the wall ends; more than the reach if it does not.
    int opening(Point way, Point aside) const {
        Point p = position_;
        for (int distance = 1; distance <= greater(slip_reach_, 1) && space_.can_step(p, aside); ++distance) {
            p = p + aside;
            if (space_.can_step(p, way)) return distance;
        }
        return INT_MAX;
    }

    PIXHIT_NOINLINE bool slip(Point way) {
        const Point across{magnitude(way.y), magnitude(way.x)};
        const int positive = opening(way, across), negative = opening(way, Point{} - across);
        if (positive == negative) return false;
        const Point aside = positive < negative ? across : Point{} - across;
        const std::int64_t wanted_aside = motion_.x * aside.x + motion_.y * aside.y,
                           wanted_ahead = motion_.x * way.x + motion_.y * way.y;
        if (-wanted_aside >= wanted_ahead) return false; // that would be to slide backward
        go(aside);
        if (lesser(positive, negative) == 1) go(way);
        // The pixel aside counts toward the other axis, or walls would speed a body up.
        owed_ = aside == owed_way_ ? owed_ + 1 : 1;
        owed_way_ = aside;
        return true;
    }

    const Space& space_;
    Footing& footing_;
    MoveResult& result_;
    std::vector<Leg>* trail_;
    MoveMode mode_;
    Point motion_;
    int slip_reach_;
    Point position_, refused_at_, refused_way_, owed_way_;
    int owed_ = 0;
};

} // namespace pixhit::detail
