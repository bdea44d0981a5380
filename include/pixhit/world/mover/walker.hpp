#pragma once
// Spends a motion pixel by pixel. Every step goes to a free position next to the last, which is why nothing tunnels.

#include <pixhit/core/detail/list.hpp>
#include <pixhit/world/mover/contacts.hpp>
#include <pixhit/world/mover/steps.hpp>
#include <pixhit/world/mover/survey.hpp>

namespace pixhit::detail {

class Walker {
public:
    // `trail`, if given, gets every step taken.
    Walker(Vicinity& around, Survey& survey, Contacts& contacts, const Body& body, MoveMode mode, const Motion& motion,
           List<Leg>* trail)
        : around_(around), survey_(survey), contacts_(contacts), body_(body), motion_(motion), trail_(trail),
          mode_(mode) {}

    // Takes off each pixel that it walks, which leaves those that were refused or never tried.
    void walk(Point& pixels) {
        for_each_step(narrow(pixels), [&](Point way, bool other_axis_remains) {
            if (const Point offset = take(way); offset != Point{}) {
                around_.go(offset);
                contacts_.leave();
                survey_.arrive();
            } else if (!repays(way)) {
                contacts_.touch(way);
                return mode_ != MoveMode::stop && other_axis_remains;
            }
            pixels.x -= way.x;
            pixels.y -= way.y;
            return true;
        });
    }

private:
    // These say how the body gets one step on: (0, 0) if it cannot. Each part of the way goes through leg().
    Point leg(Point way, int length = 1) {
        if (trail_ && length != 0) record({narrow(way), length});
        return {way.x * length, way.y * length};
    }
    Point legs(Point first, Point second) {
        leg(first);
        leg(second);
        return first + second;
    }
    PIXHIT_NOINLINE void record(Leg leg) { trail_->push_back(leg); }

    Point take(Point way) {
        if (mode_ != MoveMode::platformer) return take_without_gravity(way);
        return way.y == 0 ? stride(way) : way.y > 0 ? fall() : rise();
    }

    PIXHIT_NOINLINE Point take_without_gravity(Point way) {
        if (is_owed(way)) return {};
        if (around_.can_step({}, way)) return leg(way);
        return mode_ == MoveMode::top_down ? slip(way) : Point{};
    }

    Point stride(Point way) {
        const int x = static_cast<int>(way.x);
        const Stance& now = survey_.stance();
        int lift = now.on_floor ? survey_.lift_toward(x) : -now.next.bit(way), drop = 0;
        if (lift == Spot::stopped) {
            const bool under_slant = now.next.block(up) && !now.supported && !now.next.block(down + way);
            return under_slant ? legs(down, way) : Point{};
        }
        if (now.on_floor && motion_.raw_y() >= 0) {
            if (now.on_one_way && lift == 0) lift = survey_.footing().one_way_lift(x);
            drop = survey_.footing().snap({x, -lift}); // 0 after a climb
        }
        if (trail_) {
            leg(up, lift);
            leg(way);
            leg(down, drop);
        }
        return {x, drop - lift};
    }

    Point fall() {
        if (survey_.stance().on_floor) return {};
        if (!survey_.stance().supported) return leg(down);
        const Point aside{survey_.stance().slide, 0};
        return around_.supported(aside) ? leg(aside) : legs(aside, down);
    }

    PIXHIT_NOINLINE Point rise() {
        const Neighbours next = survey_.stance().next;
        if (!next.block(up)) return leg(up);
        const Point aside{next.bit({-1, 0}) - next.bit({1, 0}), 0};
        return next.block(aside + up) ? Point{} : legs(aside, up);
    }

    // How far to one side the wall ends; more than the reach if it does not.
    int opening(Point way, Point aside) const {
        Point p;
        for (int distance = 1; distance <= greater<int>(body_.step_height, 1) && around_.can_step(p, aside);
             ++distance) {
            p = p + aside;
            if (around_.can_step(p, way)) return distance;
        }
        return INT_MAX;
    }

    PIXHIT_NOINLINE Point slip(Point way) {
        const Point across{magnitude(way.y), magnitude(way.x)};
        const int positive = opening(way, across), negative = opening(way, Point{} - across);
        if (positive == negative) return {};
        const Point aside = positive < negative ? across : Point{} - across;
        const std::int64_t wanted_aside = motion_.raw_x() * aside.x + motion_.raw_y() * aside.y,
                           wanted_ahead = motion_.raw_x() * way.x + motion_.raw_y() * way.y;
        if (-wanted_aside >= wanted_ahead) return {}; // that would be to slide backward
        // The pixel aside counts toward the other axis, or walls would speed a body up.
        owed_ = aside == owed_way_ ? owed_ + 1 : 1;
        owed_way_ = aside;
        return lesser(positive, negative) == 1 ? legs(aside, way) : leg(aside);
    }

    bool is_owed(Point way) const { return owed_ > 0 && way == owed_way_; }
    bool repays(Point way) { return is_owed(way) && --owed_ >= 0; }

    Vicinity& around_;
    Survey& survey_;
    Contacts& contacts_;
    const Body& body_;
    const Motion& motion_;
    List<Leg>* trail_;
    MoveMode mode_;
    Point owed_way_;
    int owed_ = 0;
};

} // namespace pixhit::detail
