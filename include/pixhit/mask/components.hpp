#pragma once
// Connected pieces. Positions count from the mask's top-left pixel, whatever its pivot.

#include <pixhit/mask/bitmask.hpp>
#include <pixhit/mask/runs.hpp>

#include <concepts>
#include <optional>
#include <vector>

namespace pixhit {
namespace detail {

// Makes patches. Equal specks share storage, or a checkerboard would take a kilobyte for each pixel.
class PatchMaker {
public:
    Patch make(const Pieces& pieces, const Pieces::Piece& piece) {
        const Box& bounds = piece.bounds;
        if (bounds.width() > 8 || bounds.height() > 8) return {mask_of(pieces.bits_of(piece)), narrow(bounds.corner())};
        std::uint64_t pixels = 0;
        pieces.for_each_run_of(piece, [&](const Box& row) {
            pixels |= std::uint64_t{bits_between(row.left - bounds.left, row.right - bounds.left)}
                      << 8 * (row.top - bounds.top);
        });
        Speck& speck = specks_[pixels * 0x9E3779B97F4A7C15U >> 55];
        if (speck.pixels != pixels) speck = {pixels, pieces.bits_of(piece)};
        return {mask_of(speck.bits), narrow(bounds.corner())};
    }

private:
    struct Speck {
        std::uint64_t pixels = 0;
        Bits bits;
    };
    Speck specks_[512];
};

// The piece with the highest score above 0; the first wins a tie.
template <class Score>
std::optional<Patch> best_piece(const Plane& plane, Connectivity connectivity, Score score) {
    const Pieces pieces(plane, connectivity);
    Pieces::Piece best;
    std::int64_t best_score = 0;
    pieces.for_each([&](const Pieces::Piece& piece) {
        if (const std::int64_t value = score(pieces, piece); value > best_score) {
            best = piece;
            best_score = value;
        }
    });
    if (best_score == 0) return std::nullopt;
    return Patch{mask_of(pieces.bits_of(best)), narrow(best.bounds.corner())};
}

} // namespace detail

/// Calls `visit(patch)` for each piece that components() would list, holding only one at a time.
template <std::invocable<Patch> Visit>
void for_each_component(const Bitmask& mask, Visit visit, Connectivity connectivity = Connectivity::eight,
                        std::int64_t min_pixels = 1) {
    const detail::Pieces pieces(detail::plane_of(mask), connectivity);
    detail::PatchMaker maker;
    pieces.for_each([&](const detail::Pieces::Piece& piece) {
        if (piece.pixels >= min_pixels) visit(maker.make(pieces, piece));
    });
}

/// The connected pieces that have `min_pixels` or more, in the reading order of their first pixels.
/// Each patch pays for its bounding box, so prefer for_each_component() for very many long, nested pieces.
PIXHIT_ON_DEMAND std::vector<Patch> components(const Bitmask& mask, Connectivity connectivity = Connectivity::eight,
                                               std::int64_t min_pixels = 1) {
    std::vector<Patch> all;
    for_each_component(
        mask, [&](Patch patch) { all.push_back(std::move(patch)); }, connectivity, min_pixels);
    return all;
}

/// Calls `visit(rect)` for each box that component_bounds() would list.
template <std::invocable<Rect> Visit>
void for_each_component_bounds(const Bitmask& mask, Visit visit, Connectivity connectivity = Connectivity::eight) {
    detail::Pieces(detail::plane_of(mask), connectivity).for_each([&](const auto& piece) {
        visit(detail::narrow(piece.bounds));
    });
}

/// The tight box of each connected piece, in the same order as components().
PIXHIT_ON_DEMAND std::vector<Rect> component_bounds(const Bitmask& mask,
                                                    Connectivity connectivity = Connectivity::eight) {
    std::vector<Rect> all;
    for_each_component_bounds(
        mask, [&](Rect bounds) { all.push_back(bounds); }, connectivity);
    return all;
}

/// The piece with the most pixels; of equals, the first. Empty if no pixel is set.
PIXHIT_ON_DEMAND std::optional<Patch> largest_component(const Bitmask& mask,
                                                        Connectivity connectivity = Connectivity::eight) {
    return detail::best_piece(detail::plane_of(mask), connectivity,
                              [](const auto& /*pieces*/, const auto& piece) { return piece.pixels; });
}

/// The piece that holds `pixel`. Empty if that pixel is clear.
PIXHIT_ON_DEMAND std::optional<Patch> component_at(const Bitmask& mask, Vec2i pixel,
                                                   Connectivity connectivity = Connectivity::eight) {
    if (!mask.get(pixel)) return std::nullopt;
    return detail::best_piece(detail::plane_of(mask), connectivity, [&](const auto& pieces, const auto& piece) {
        int holds = 0;
        pieces.for_each_run_of(piece,
                               [&](const detail::Box& row) { holds |= row.contains(detail::widen(pixel)) ? 1 : 0; });
        return holds;
    });
}

/// Turns the region of like pixels around `seed` to `on`, and returns how many changed. That is 0 if the seed is
/// outside the mask or already `on`.
PIXHIT_ON_DEMAND std::int64_t flood_fill(Bitmask& mask, Vec2i seed, bool on = true,
                                         Connectivity connectivity = Connectivity::four) {
    const std::optional<Patch> region = component_at(on ? ~mask : mask, seed, connectivity);
    if (!region) return 0;
    mask.toggle(region->mask.at(region->position));
    return region->mask.count();
}

} // namespace pixhit
