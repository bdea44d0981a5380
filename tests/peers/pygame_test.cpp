#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/pygame.hpp"
#include "support/random.hpp"

#include <cmath>

#ifdef PIXHIT_PEER_PYGAME
TEST_CASE("masks agree with pygame where the meanings do") {
    Random random(70);
    std::vector<Bitmask> masks;
    for (const Art& art : art_sprites()) masks.push_back(art.mask);
    while (masks.size() < 100) masks.push_back(random.mask(90));
    for (const Bitmask& mask : masks) {
        if (!mask.any()) continue;
        const Bitmask other = random.mask(60);
        const Vec2i offset = random.within(30);
        const std::string at = "(" + std::to_string(offset.x) + ", " + std::to_string(offset.y) + ")";
        CAPTURE(mask, other, offset);
        send_to_python("a", mask);
        send_to_python("b", other);
        // pygame's labelling reads out of bounds on a mask that is one pixel wide, so it gets a clear column more.
        send_to_python("padded", mask.cropped({0, 0, mask.width() + 1, mask.height()}));
        const auto equals = [](const std::string& expression, auto value) {
            return python_number(expression) == static_cast<double>(value);
        };
        const auto same_mask = [&](const std::string& expression, const Bitmask& ours) {
            send_to_python("ours", ours);
            return equals("(lambda m: m.count() + m.overlap_area(ours, (0, 0)))(" + expression + ")", 2 * ours.count());
        };
        Bitmask drawn = mask, erased = mask;
        drawn.draw(other.at(offset));
        erased.erase(other.at(offset));
        const Rect reach{1 - other.width(), 1 - other.height(), mask.width() + other.width() - 1,
                         mask.height() + other.height() - 1};

        CHECK(equals("a.overlap_area(b, " + at + ")", overlap_area(mask, other.at(offset))));
        CHECK(same_mask("[m := a.copy(), m.draw(b, " + at + ")][0]", drawn));
        CHECK(same_mask("[m := a.copy(), m.erase(b, " + at + ")][0]", erased));
        CHECK(same_mask("[m := a.copy(), m.invert()][0]", ~mask));
        CHECK(same_mask("a.convolve(b)", ~clearance(other, mask, reach)));
        CHECK(same_mask("a.scale([3 * side for side in a.get_size()])", mask.scaled(3)));
        CHECK(equals("len(padded.connected_components())", components(mask).size()));
        CHECK(equals("a.centroid()[0]", std::floor(centroid(mask)->x - 0.5F)));
        CHECK(equals("a.centroid()[1]", std::floor(centroid(mask)->y - 0.5F)));
        int corners = 0;
        for (const Rect r : component_bounds(mask)) corners += r.x + 3 * r.y + 5 * r.w + 7 * r.h;
        CHECK(equals("sum(r.x + 3 * r.y + 5 * r.w + 7 * r.h for r in padded.get_bounding_rects())", corners));
    }
}
#endif
