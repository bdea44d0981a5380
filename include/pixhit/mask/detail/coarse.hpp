#pragma once
// Writes a plane's two coarse forms; see Coarse. They settle most overlap tests of a sprite without reading a pixel.

#include <pixhit/core/detail/plane.hpp>

namespace pixhit::detail {

// Bit 2i is set if byte i is not zero.
constexpr Word used_bytes(Word word) {
    const Word tops = (((word & 0x7F7F7F7FU) + 0x7F7F7F7FU) | word) >> 7 & 0x01010101U;
    return tops * 0x01041040U >> 24;
}

// The summary of the tile must be current.
inline void map_tile(Plane& plane, int column, int band) {
    const unsigned summary = plane.summary(column, band);
    const int shift = 8 * (column & 3);
    Word* const out = plane.map.column(column >> 2) + std::ptrdiff_t{4} * band;
    const Word* rows = plane.column(column) + std::ptrdiff_t{32} * band;
    for (int block = 0; block < 4; ++block, rows += 8) {
        Word bits = summary == has_set ? 0xFF : 0;
        if (summary == (has_set | has_clear)) {
            Word ored = 0, anded = all_bits;
            for (int y = 0; y < 8; ++y) {
                ored |= rows[y];
                anded &= rows[y];
            }
            bits = used_bytes(ored) | (used_bytes(~anded) ^ 0x55U) << 1;
        }
        out[block] = (out[block] & ~(0xFFU << shift)) | bits << shift;
    }
}

inline void write_probe(Plane& plane) {
    const Coarse& probe = plane.probe;
    std::memset(probe.words, 0, sizeof(Word) * static_cast<std::size_t>(probe.column(probe.columns) - probe.words));
    for (int column = 0; column < plane.columns(); ++column) {
        const int shift = 8 * (column & 3);
        Word* const out = probe.column(column >> 2);
        const Word* rows = plane.column(column);
        for (int block = 0; 8 * block < plane.height; ++block, rows += 8) {
            // A block may straddle four of the other mask's, unless its pixels lie on its left or top edge.
            const auto reach = [&](Word word) {
                return std::uint64_t{used_bytes(word) | used_bytes(word & 0xFEFEFEFEU) << 2} << shift;
            };
            Word lower = 0;
            for (int y = 1; y < 8; ++y) lower |= rows[y];
            const std::uint64_t level = reach(rows[0] | lower) | std::uint64_t{used_bytes(rows[0] & 0x01010101U)}
                                                                     << (shift + 1),
                                below = reach(lower);
            for (int part = 0; part < 2 && (column >> 2) + part < probe.columns; ++part) {
                out[part * probe.stride + block] |= static_cast<Word>(level >> 32 * part);
                if (below != 0) out[part * probe.stride + block + 1] |= static_cast<Word>(below >> 32 * part);
            }
        }
    }
}

// The summaries must be current.
inline void write_coarse_forms(Plane& plane) {
    plane.has_map = plane.map.columns > 0;
    plane.has_probe = plane.probe.columns > 0;
    if (plane.has_probe) write_probe(plane);
    for (int column = 0; plane.has_map && column < plane.columns(); ++column) {
        for (int band = 0; band < plane.tile_rows; ++band) map_tile(plane, column, band);
    }
}

} // namespace pixhit::detail
