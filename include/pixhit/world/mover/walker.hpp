#pragma once
// Spends a motion pixel by pixel. Every step goes to a free position next to the last, which is why nothing tunnels.

#include <pixhit/world/mover/contacts.hpp>
#include <pixhit/world/mover/footing.hpp>

namespace pixhit::detail {

class Walker {
public:
    // Every step that it takes goes on `trail`.
    Walker(FreeSpace& space, const MoveInputs& inputs, List<Vec2i>& trail, MoveResult& result)
        : space_(space), footing_(space, inputs.settings), contacts_(space, result), inputs_(inputs),
          motion_(inputs.motion), trail_(trail) {}

    Footing& footing() { return footing_; }
    Contacts& contacts() { return contacts_; }

    // After the space was told of a new position.
    void arrive() {
        contacts_.leave();
        footing_.arrive();
    }

    // If a one-pixel step is blocked, that pixel of the motion is dropped, and the rest goes on. Returns the pixels
    // that were dropped, or never tried.
    Point walk(Point pixels) {
        if (flies_freely(pixels)) {
            go(leg(pixels));
            return {};
        }
        for (Steps steps(pixels); !steps.done(); steps.advance()) {
            const Point way = steps.way();
            if (const Point offset = take(way); offset != Point{}) {
                go(offset);
            } else if (!repays(way)) {
                contacts_.touch(way);
                if (mode() == MoveMode::stop || steps.other_axis_is_done()) break;
                continue;
            }
            pixels = pixels - way;
        }
        return pixels;
    }

private:
    MoveMode mode() const { return inputs_.settings.mode; }

    bool flies_freely(Point pixels) const {
        constexpr int worth_asking = 6; // fewer steps take less time than the test
        const Point start = space_.position();
        return !footing_.stance().supported && magnitude(pixels.x) + magnitude(pixels.y) >= worth_asking &&
               space_.obstacles().is_open((box_at(start) | box_at(start + pixels)).grown(1));
    }

    void go(Point offset) {
        space_.go(offset);
        arrive();
    }

    // These say how the body gets one step on: (0, 0) if it cannot. Each part of the way goes through leg().
    Point leg(Point pixels) {
        if (pixels != Point{}) trail_.push_back(narrow(pixels));
        return pixels;
    }
    Point legs(Point first, Point second) {
        leg(first);
        return first + leg(second);
    }

    Point take(Point way) {
        if (mode() != MoveMode::platformer) return take_without_gravity(way);
        return way.y == 0 ? stride(way) : way.y > 0 ? fall() : rise();
    }

    Point take_without_gravity(Point way) {
        if (is_owed(way)) return {};
        if (space_.can_step({}, way)) return leg(way);
        return mode() == MoveMode::top_down ? slip(way) : Point{};
    }

    Point stride(Point way) {
        const int x = static_cast<int>(way.x);
        const Stance& now = footing_.stance();
        int lift = now.on_floor ? footing_.lift_toward(x) : now.next.block(way) ? Footing::wall : 0, drop = 0;
        if (lift == Footing::wall) {
            const bool under_slant = now.next.block(up) && !now.supported && !now.next.block(down + way);
            return under_slant ? legs(down, way) : Point{};
        }
        if (now.on_floor && motion_.raw_y() >= 0) {
            if (now.on_one_way && lift == 0) lift = footing_.one_way_lift(x);
            drop = footing_.snap({x, -lift}); // 0 after a climb
        }
        leg({0, -lift});
        legs(way, {0, drop});
        return {x, drop - lift};
    }

    Point fall() {
        if (footing_.stance().on_floor) return {};
        if (!footing_.stance().supported) return leg(down);
        const Point aside{footing_.stance().slide, 0};
        return space_.supported(aside) ? leg(aside) : legs(aside, down);
    }

    Point rise() {
        const Neighbours next = footing_.stance().next;
        if (!next.block(up)) return leg(up);
        const Point aside{next.bit({-1, 0}) - next.bit({1, 0}), 0};
        return next.block(aside + up) ? Point{} : legs(aside, up);
    }

    // How far to one side the wall ends; more than the reach if it does not.
    int opening(Point way, Point aside) const {
        Point p;
        for (int distance = 1; distance <= greater<int>(inputs_.settings.step_height, 1) && space_.can_step(p, aside);
             ++distance) {
            p = p + aside;
            if (space_.can_step(p, way)) return distance;
        }
        return INT_MAX;
    }

    Point slip(Point way) {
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

    FreeSpace& space_;
    Footing footing_;
    Contacts contacts_;
    const MoveInputs& inputs_;
    const Motion& motion_;
    List<Vec2i>& trail_;
    Point owed_way_;
    int owed_ = 0;
};

} // namespace pixhit::detail
