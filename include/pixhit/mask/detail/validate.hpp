#pragma once
// Checks a plane pixel by pixel against all that is derived from it. Sanitizers cannot see a write into its padding.

#include <pixhit/mask/detail/bits.hpp>

namespace pixhit::detail {

inline bool padding_is_clear(const Plane& plane) {
    for (int column = -1; column <= plane.columns(); ++column) {
        const Word inside = column < 0 ? 0 : low_bits(plane.width - 32 * column);
        for (int y = -32; y < plane.stride; ++y) {
            if ((plane.column(column)[y] & ~(y >= 0 && y < plane.height ? inside : 0)) != 0) return false;
        }
    }
    return true;
}

// They must be right wherever they claim to be there.
inline bool coarse_forms_are_current(const Plane& plane) {
    if (!plane.has_map && !plane.has_probe) return true;
    const Bits copy =
        Bits::from_words("validate", plane.width, plane.height, [&](int x, int y) { return plane.word_at(x, y); });
    const auto same = [](const Coarse& a, const Coarse& b) {
        return std::memcmp(a.words, b.words, sizeof(Word) * static_cast<std::size_t>(a.column(a.columns) - a.words)) ==
               0;
    };
    return (!plane.has_map || same(plane.map, copy.plane().map)) &&
           (!plane.has_probe || same(plane.probe, copy.plane().probe));
}

// The first thing that is wrong with it; null if nothing is.
inline const char* validate(const Plane& plane) {
    if (!padding_is_clear(plane)) return "a plane has a pixel in its padding";
    std::int64_t pixels = 0;
    for (int column = 0; column < plane.columns(); ++column) {
        for (int band = 0; band < plane.tile_rows; ++band) {
            const Word* const rows = plane.column(column) + std::ptrdiff_t{32} * band;
            const Box used = bounds_of_rows(rows, 32, {std::int64_t{32} * column, std::int64_t{32} * band});
            if ((kernels().summarise_tile(rows) & ~plane.summary(column, band)) != 0)
                return "a tile's summary is wrong";
            if (!used.empty() && !plane.hull.contains(used)) return "a pixel lies outside its plane's hull";
            for (int y = 0; y < 32; ++y) pixels += count_bits(rows[y]);
        }
    }
    if (plane.pixels >= 0 && plane.pixels != pixels) return "a plane miscounts its pixels";
    const Octagon tight = octagon_of(plane);
    for (std::size_t side = 0; side < tight.size(); ++side) {
        if (plane.octagon[side] < tight[side]) return "a pixel lies outside its plane's octagon";
    }
    return coarse_forms_are_current(plane) ? nullptr : "a plane's coarse forms are out of date";
}

} // namespace pixhit::detail
