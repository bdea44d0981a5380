#pragma once
// The stance, steps and normals at a body's position. Each is worked out once, and kept until it or its surroundings
// change.

#include <pixhit/world/move.hpp>
#include <pixhit/world/mover/footing.hpp>

namespace pixhit::detail {

// What a Survey keeps from move to move.
struct Spot {
    static constexpr std::int8_t unknown = -2, stopped = -1;

    std::uint8_t x = 0, y = 0; // the low bits of the position, which are enough within one window
    std::uint8_t step_height = 0, max_slope = 0;
    Stance stance;
    std::int8_t lifts[2] = {};        // for a step left and right from the floor
    std::int8_t normal_sides[2] = {}; // the side numbers that `normals` are for, or unknown
    Normal normals[2];                // of the floor and of a wall
};

class Survey {
public:
    Survey(Vicinity& around, Spot& spot, const Body& body) : around_(around), footing_(around, body), spot_(spot) {
        const Point here = around.position();
        if (around.findings_hold() && spot.x == (here.x & 255) && spot.y == (here.y & 255) &&
            spot.step_height == body.step_height && spot.max_slope == body.max_slope)
            return;
        spot.step_height = body.step_height;
        spot.max_slope = body.max_slope;
        arrive();
    }

    // After each change of position.
    void arrive() {
        const Point here = around_.position();
        spot_.x = static_cast<std::uint8_t>(here.x);
        spot_.y = static_cast<std::uint8_t>(here.y);
        spot_.lifts[0] = spot_.lifts[1] = spot_.normal_sides[0] = spot_.normal_sides[1] = Spot::unknown;
        around_.start_findings();
        footing_.find_stance(spot_.stance);
    }

    const Footing& footing() const { return footing_; }
    const Stance& stance() const { return spot_.stance; }

    // For a platformer on the floor: how high it must go to step that way, or Spot::stopped.
    int lift_toward(int x) {
        std::int8_t& known = spot_.lifts[(x + 1) >> 1];
        if (known == Spot::unknown) {
            const int lift = stance().next.block({x, 0}) ? footing_.lift(x) : 0;
            const bool stopped = stance().next.block({x, 0}) ? lift == 0 : footing_.slides_back(x);
            known = stopped ? Spot::stopped : static_cast<std::int8_t>(lift);
        }
        return known;
    }

    // Of the surface that refuses `step`.
    void find_normal(Vec2i step, Normal& normal) {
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

private:
    Vicinity& around_;
    Footing footing_;
    Spot& spot_;
};

} // namespace pixhit::detail
