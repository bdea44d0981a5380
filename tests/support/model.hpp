#pragma once
// Slow, obvious versions of the mask operations. They use only get() and set().

#include <pixhit/pixhit.hpp>

#include <climits>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace model {

using pixhit::Bitmask, pixhit::Placed, pixhit::Vec2i;

template <class IsSet>
Bitmask mask_where(int width, int height, IsSet is_set) {
    Bitmask mask(width, height);
    for (Vec2i p; p.y < height; ++p.y) {
        for (p.x = 0; p.x < width; ++p.x) mask.set(p, is_set(p));
    }
    return mask;
}

inline bool covers(Placed placed, Vec2i pixel) {
    const std::int64_t x = std::int64_t{pixel.x} - placed.position.x + placed.mask->pivot().x;
    const std::int64_t y = std::int64_t{pixel.y} - placed.position.y + placed.mask->pivot().y;
    return x >= 0 && y >= 0 && x <= INT_MAX && y <= INT_MAX &&
           placed.mask->get({static_cast<int>(x), static_cast<int>(y)});
}

// In reading order.
inline std::vector<Vec2i> pixels(Placed placed) {
    std::vector<Vec2i> all;
    for (Vec2i p; p.y < placed.mask->height(); ++p.y) {
        for (p.x = 0; p.x < placed.mask->width(); ++p.x) {
            if (!placed.mask->get(p)) continue;
            const std::int64_t x = std::int64_t{p.x} + placed.position.x - placed.mask->pivot().x;
            const std::int64_t y = std::int64_t{p.y} + placed.position.y - placed.mask->pivot().y;
            if (std::in_range<int>(x) && std::in_range<int>(y))
                all.push_back({static_cast<int>(x), static_cast<int>(y)});
        }
    }
    return all;
}

inline std::vector<Vec2i> shared_pixels(Placed a, Placed b) {
    std::vector<Vec2i> all = pixels(a);
    std::erase_if(all, [&](Vec2i pixel) { return !covers(b, pixel); });
    return all;
}

inline pixhit::Rect bounds(const std::vector<Vec2i>& all) {
    if (all.empty()) return {};
    Vec2i low = all[0], high = all[0];
    for (const Vec2i p : all) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
    return {low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

} // namespace model
