#pragma once

#include <pixhit/mask/components.hpp>
#include <pixhit/mask/detail/runs.hpp>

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

PIXHIT_API void visit_components(const Bitmask& mask, Connectivity connectivity, std::int64_t min_pixels,
                                 FunctionRef<void(Patch)> visit) {
    const Pieces pieces(plane_of(mask), connectivity);
    PatchMaker maker;
    pieces.for_each([&](const Pieces::Piece& piece) {
        if (piece.pixels >= min_pixels) visit(maker.make(pieces, piece));
    });
}

PIXHIT_API void visit_component_bounds(const Bitmask& mask, Connectivity connectivity, FunctionRef<void(Rect)> visit) {
    Pieces(plane_of(mask), connectivity).for_each([&](const auto& piece) { visit(narrow(piece.bounds)); });
}

} // namespace detail

PIXHIT_API std::vector<Patch> components(const Bitmask& mask, Connectivity connectivity, std::int64_t min_pixels) {
    std::vector<Patch> all;
    for_each_component(
        mask, [&](Patch patch) { all.push_back(std::move(patch)); }, connectivity, min_pixels);
    return all;
}

PIXHIT_API std::vector<Rect> component_bounds(const Bitmask& mask, Connectivity connectivity) {
    std::vector<Rect> all;
    for_each_component_bounds(
        mask, [&](Rect bounds) { all.push_back(bounds); }, connectivity);
    return all;
}

PIXHIT_API std::optional<Patch> largest_component(const Bitmask& mask, Connectivity connectivity) {
    return detail::best_piece(detail::plane_of(mask), connectivity,
                              [](const auto& /*pieces*/, const auto& piece) { return piece.pixels; });
}

PIXHIT_API std::optional<Patch> component_at(const Bitmask& mask, Vec2i pixel, Connectivity connectivity) {
    if (!mask.get(pixel)) return std::nullopt;
    return detail::best_piece(detail::plane_of(mask), connectivity, [&](const auto& pieces, const auto& piece) {
        int holds = 0;
        pieces.for_each_run_of(piece,
                               [&](const detail::Box& row) { holds |= row.contains(detail::widen(pixel)) ? 1 : 0; });
        return holds;
    });
}

PIXHIT_API std::int64_t flood_fill(Bitmask& mask, Vec2i seed, bool on, Connectivity connectivity) {
    const std::optional<Patch> region = component_at(on ? ~mask : mask, seed, connectivity);
    if (!region) return 0;
    mask.toggle(region->mask.at(region->position));
    return region->mask.count();
}

} // namespace pixhit
