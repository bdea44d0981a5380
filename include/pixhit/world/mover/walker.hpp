#pragma once
// Spends a motion pixel by pixel. Every step goes to a free position next to the last, which is why nothing tunnels.

#include <pixhit/world/mover/footing.hpp>
#include <pixhit/world/mover/move_result.hpp>

#include <algorithm>
#include <vector>

namespace pixhit::detail {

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

// What has been worked out about where a body is. A body that is still there at its next move starts with it.
struct Spot {
    static constexpr std::int8_t unknown = -2, stopped = -1;

    std::uint8_t x = 0, y = 0; // the low bits of the position, which are enough within one window
    std::uint8_t step_height = 0, max_slope = 0;
    Stance stance;
    std::int8_t lifts[2] = {};        // for a step left and right from the floor
    std::int8_t normal_sides[2] = {}; // the side numbers that `normals` are for, or unknown
    Normal normals[2];                // of the floor and of a wall
};

class Walker {
public:
    // `trail`, if given, gets every step taken.
    PIXHIT_INLINE Walker(Vicinity& around, Spot& spot, const Body& body, MoveMode mode, const Motion& motion,
                         MoveResult& result, std::vector<Leg>* trail)
        : around_(around), footing_(around, body), spot_(spot), body_(body), motion_(motion), result_(result),
          trail_(trail), mode_(mode), has_other_contacts_(!result.contacts.empty()) {
        const Point here = around.position();
        if (around.findings_hold() && spot.x == (here.x & 255) && spot.y == (here.y & 255) &&
            spot.step_height == body.step_height && spot.max_slope == body.max_slope)
            return;
        spot.step_height = body.step_height;
        spot.max_slope = body.max_slope;
        arrive();
    }

    const Vicinity& around() const { return around_; }
    const Stance& stance() const { return spot_.stance; }

    // Takes off each pixel that it walks, which leaves those that were refused or never tried.
    PIXHIT_INLINE void walk(Point& pixels) {
        for_each_step(narrow(pixels), [&](Point way, bool other_axis_remains) PIXHIT_INLINE_LAMBDA {
            if (const Point offset = take(way); offset != Point{}) {
                around_.go(offset);
                refused_sides_ = 0;
                arrive();
            } else if (!repays(way)) {
                touch(way);
                return mode_ != MoveMode::stop && other_axis_remains;
            }
            pixels.x -= way.x;
            pixels.y -= way.y;
            return true;
        });
    }

    // For a platformer on the floor: how high it must go to step that way, or Spot::stopped.
    PIXHIT_INLINE int lift_toward(int x) {
        std::int8_t& known = spot_.lifts[(x + 1) / 2];
        if (known == Spot::unknown) {
            const int lift = stance().next.block({x, 0}) ? footing_.lift(x) : 0;
            const bool stopped = stance().next.block({x, 0}) ? lift == 0 : footing_.slides_back(x);
            known = stopped ? Spot::stopped : static_cast<std::int8_t>(lift);
        }
        return known;
    }

    // Of the surface that refuses `step`.
    PIXHIT_INLINE void find_normal(Vec2i step, Normal& normal) {
        const int which = static_cast<int>(step != Vec2i{0, 1}), side = 4 + step.x + 3 * step.y;
        if (spot_.normal_sides[which] == side) {
            normal = spot_.normals[which];
            return;
        }
        spot_.normal_sides[which] = static_cast<std::int8_t>(side);
        const Vec2i exact = which == 0 && !stance().next.block(down) ? around_.one_way_normal() : around_.normal(step);
        const Vec2f unit = unit_vector(exact);
        normal = {unit, exact};
        spot_.normals[which] = {unit, exact};
    }

    // Adds what lies that way to the contacts.
    PIXHIT_INLINE void touch(Point way) {
        const unsigned side = side_bit(way);
        if ((refused_sides_ & side) != 0) return;
        refused_sides_ |= side;
        if (!around_.meets_one_material() || has_other_contacts_) return identify(way);
        // Whole contacts are copied from a table, since one that is put together in memory stalls the copy.
        static constexpr Contact with_material_0[4] = {
            {{{}, 0}, {0, -1}}, {{{}, 0}, {-1, 0}}, {{{}, 0}, {1, 0}}, {{{}, 0}, {0, 1}}};
        if ((touched_sides_ & side) == 0) result_.contacts.push_back(with_material_0[side_number(way)]);
        touched_sides_ |= side;
    }
    // As of the last touch(down).
    BodyId body_below() const { return body_below_; }

private:
    static constexpr int side_number(Point way) { return static_cast<int>(3 + way.x + 3 * way.y) >> 1; }
    static constexpr unsigned side_bit(Point way) { return 1U << side_number(way); }

    PIXHIT_INLINE void arrive() {
        const Point here = around_.position();
        spot_.x = static_cast<std::uint8_t>(here.x);
        spot_.y = static_cast<std::uint8_t>(here.y);
        spot_.lifts[0] = spot_.lifts[1] = spot_.normal_sides[0] = spot_.normal_sides[1] = Spot::unknown;
        around_.start_findings();
        footing_.find_stance(spot_.stance);
    }

    PIXHIT_NOINLINE void identify(Point way) {
        const Contact contact{around_.meets_one_material() ? Target{{}, 0} : around_.obstacle_toward(way), narrow(way)};
        if (way == down) body_below_ = contact.target.body;
        has_other_contacts_ = true;
        if (std::find(result_.contacts.begin(), result_.contacts.end(), contact) == result_.contacts.end())
            result_.contacts.push_back(contact);
    }

    // The rest say how the body gets one step on: (0, 0) if it cannot. Each part of the way goes through leg().
    PIXHIT_INLINE Point leg(Point way, int length = 1) {
        if (trail_ && length != 0) record({narrow(way), length});
        return {way.x * length, way.y * length};
    }
    PIXHIT_INLINE Point legs(Point first, Point second) {
        leg(first);
        leg(second);
        return first + second;
    }
    PIXHIT_NOINLINE void record(Leg leg) { trail_->push_back(leg); }

    PIXHIT_INLINE Point take(Point way) {
        if (mode_ != MoveMode::platformer) return take_without_gravity(way);
        return way.x != 0 ? stride(way) : way.y > 0 ? fall() : rise();
    }

    PIXHIT_NOINLINE Point take_without_gravity(Point way) {
        if (is_owed(way)) return {};
        if (around_.can_step({}, way)) return leg(way);
        return mode_ == MoveMode::top_down ? slip(way) : Point{};
    }

    PIXHIT_INLINE Point stride(Point way) {
        const int x = static_cast<int>(way.x);
        const Stance& now = stance();
        int lift = now.on_floor ? lift_toward(x) : -now.next.bit(way), drop = 0;
        if (lift == Spot::stopped) {
            const bool under_slant = now.next.block(up) && !now.supported && !now.next.block(down + way);
            return under_slant ? legs(down, way) : Point{};
        }
        if (now.on_floor && motion_.raw_y() >= 0) {
            if (now.on_one_way && lift == 0) lift = footing_.one_way_lift(x);
            drop = footing_.snap({x, -lift}); // 0 after a climb
        }
        if (trail_) {
            leg(up, lift);
            leg(way);
            leg(down, drop);
        }
        return {x, drop - lift};
    }

    PIXHIT_INLINE Point fall() {
        if (stance().on_floor) return {};
        if (!stance().supported) return leg(down);
        const Point aside{stance().slide, 0};
        return around_.supported(aside) ? leg(aside) : legs(aside, down);
    }

    PIXHIT_NOINLINE Point rise() {
        const Neighbours next = stance().next;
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
    PIXHIT_INLINE bool repays(Point way) { return is_owed(way) && --owed_ >= 0; }

    Vicinity& around_;
    Footing footing_;
    Spot& spot_;
    const Body& body_;
    const Motion& motion_;
    MoveResult& result_;
    std::vector<Leg>* trail_;
    MoveMode mode_;
    unsigned refused_sides_ = 0; // at this position
    unsigned touched_sides_ = 0; // anywhere, while all contacts are with material 0
    bool has_other_contacts_;
    BodyId body_below_;
    Point owed_way_;
    int owed_ = 0;
};

} // namespace pixhit::detail
