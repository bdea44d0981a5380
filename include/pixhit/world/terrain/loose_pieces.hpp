#pragma once
// Which pieces has an edit cut loose? Only a window round the edit is labelled, before and after. The window is wider
// than any piece that may fall, so whatever reaches its rim is too large.

#include <pixhit/mask/bitmask.hpp>
#include <pixhit/mask/detail/runs.hpp>
#include <pixhit/world/terrain_edit.hpp>

#include <algorithm>
#include <vector>

namespace pixhit::detail {

// `level` is the terrain's rectangle in the window's coordinates. is_fixed(stamp) is true if a piece holds something
// that cannot be carved. The patches are in the window's coordinates, in reading order.
template <class IsFixed>
std::vector<Patch> loose_pieces(const Plane& before, const Plane& after, const Box& level, const CutOptions& options,
                                IsFixed is_fixed) {
    struct Parent {
        std::uint32_t first_run;
        bool attached;                  // to the level's edge, so nothing of it was drawn floating
        std::int64_t keeper_weight = 0; // its heaviest remnant stays where it is
        std::uint32_t keeper = 0;
        int remnants = 0;
    };
    struct Remnant {
        std::size_t parent;
        std::uint32_t first_run;
        Patch patch;
    };
    Pieces old_pieces(before, Connectivity::eight);
    List<Parent> parents;
    old_pieces.for_each([&](const Pieces::Piece& piece) {
        parents.push_back({piece.first_run, !level.grown(-1).contains(piece.bounds)});
    });

    const Pieces pieces(after, Connectivity::eight);
    List<Remnant> remnants;
    pieces.for_each([&](const Pieces::Piece& piece) {
        const std::uint32_t old = old_pieces.piece_at(pieces.first_pixel_of(piece));
        const auto parent =
            std::partition_point(parents.begin(), parents.end(), [&](const Parent& p) { return p.first_run < old; });
        ++parent->remnants;
        std::int64_t weight = INT64_MAX;
        if (after.extent().grown(-1).contains(piece.bounds) &&
            greater(piece.bounds.width(), piece.bounds.height()) <= options.max_side) {
            Patch patch{mask_of(pieces.bits_of(piece)), narrow(piece.bounds.corner())};
            if (!is_fixed(stamp_of(patch.mask.at(patch.position)))) {
                weight = piece.pixels;
                remnants.push_back(
                    {static_cast<std::size_t>(parent - parents.begin()), piece.first_run, std::move(patch)});
            }
        }
        if (weight <= parent->keeper_weight) return;
        parent->keeper_weight = weight;
        parent->keeper = piece.first_run;
    });

    std::vector<Patch> loose;
    for (Remnant& remnant : remnants) {
        const Parent& parent = parents[remnant.parent];
        if (parent.attached || parent.keeper != remnant.first_run || (!options.keep_largest && parent.remnants > 1))
            loose.push_back(std::move(remnant.patch));
    }
    return loose;
}

} // namespace pixhit::detail
