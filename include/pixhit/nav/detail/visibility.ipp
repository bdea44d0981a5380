#pragma once

#include <pixhit/nav/detail/shadowcast.hpp>
#include <pixhit/nav/visibility.hpp>

namespace pixhit {

namespace detail {

// Calls visit(offset) for each pixel of air that is nearest to the eye, if that is close.
void for_each_viewpoint(const Stamp& solid, Point eye, auto visit) {
    constexpr int deepest = 4;
    if (!solid.get(eye)) return visit(Vec2i{});
    const auto for_each_air = [&](auto take) {
        for (Point offset{0, -deepest}; offset.y <= deepest; ++offset.y) {
            for (offset.x = -deepest; offset.x <= deepest; ++offset.x) {
                if (!solid.get(eye + offset)) take(offset);
            }
        }
    };
    std::int64_t least = std::int64_t{deepest} * deepest;
    for_each_air([&](Point offset) { least = lesser(least, inner(offset, offset)); });
    for_each_air([&](Point offset) {
        if (inner(offset, offset) == least) visit(narrow(offset));
    });
}

inline Bits air_seen_from(const Stamp& solid, Point eye, Vec2i viewpoint, const Sector& sector) {
    const int side = 2 * sector.radius() + 1;
    return Bits::sketch("visible_from", side, side, [&](Plane& lit) {
        for (const int way_y : {-1, 1}) {
            QuadrantLight<-1>(solid, eye, viewpoint, way_y, sector, lit).run();
            QuadrantLight<1>(solid, eye, viewpoint, way_y, sector, lit).run();
        }
        fill_marked_runs(lit);
    });
}

inline Bits with_wall_faces(const Plane& air, const Stamp& solid, Point eye, const Sector& sector) {
    const int radius = sector.radius();
    const Point corner = eye - Point{radius, radius} - solid.corner;
    return Bits::sketch("visible_from", air.width, air.height, [&](Plane& lit) {
        write_words(lit, [&](int x, int y) {
            const Word* const here = air.column(x >> 5) + y;
            const Word beside =
                *here << 1 | here[-air.stride] >> 31 | *here >> 1 | here[air.stride] << 31 | here[-1] | here[1];
            if ((beside & ~*here) == 0) return *here;
            const Word faces = beside & solid.plane->word_at(corner.x + x, corner.y + y);
            if (faces == 0) return *here;
            const int left = x - radius;
            const Sector::Run inside = sector.in_disc(y - radius, {left, left + 31});
            return *here | (faces & bits_between(inside.first - left, inside.last + 1 - left));
        });
    });
}

} // namespace detail

PIXHIT_API Patch visible_from(Vec2i eye, int radius, Placed solid, Walls walls) {
    return visible_from(eye, radius, solid, Cone{}, walls);
}

PIXHIT_API Patch visible_from(Vec2i eye, int radius, Placed solid, Cone cone, Walls walls) {
    using namespace detail;
    const char* const call = "visible_from";
    require_range(call, "radius", radius, 0, limits::sight);
    for (const int part : {eye.x, eye.y}) require_range(call, "the eye", part, INT_MIN + radius, INT_MAX - radius);
    require_range(call, "the cone's width_degrees", cone.width_degrees, 0, 360);
    const Sector sector(radius, angle_of(call, cone.facing_degrees),
                        to_fixed(call, "the cone's width_degrees", cone.width_degrees, 10));
    const Stamp ground = stamp_of(solid);
    Bits seen;
    for_each_viewpoint(ground, widen(eye), [&](Vec2i viewpoint) {
        Bits air = air_seen_from(ground, widen(eye), viewpoint, sector);
        if (seen.plane().width > 0) air.blend(seen.plane(), {}, Blend::draw);
        seen = std::move(air);
    });
    if (seen.plane().width == 0) seen = Bits(call, 2 * radius + 1, 2 * radius + 1);
    if (walls == Walls::seen) seen = with_wall_faces(seen.plane(), ground, widen(eye), sector);
    return {mask_of(std::move(seen)), eye - Vec2i{radius, radius}};
}

} // namespace pixhit
