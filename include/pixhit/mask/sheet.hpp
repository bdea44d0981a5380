#pragma once

#include <pixhit/mask/bitmask.hpp>

#include <vector>

namespace pixhit {

/// Whether a frame that runs off the sheet counts. That decides the index of every frame after it.
enum class PartialFrames {
    over_half, ///< If more than half of it is on the sheet.
    dropped,   ///< Never, as in Tiled.
    kept,      ///< Always, as in LDtk.
};

/// How the frames of a sprite sheet or a tileset are laid out, in pixels.
struct SheetLayout {
    int frame_width = 0;                              ///< At least 1.
    int frame_height = 0;                             ///< At least 1.
    int margin = 0;                                   ///< Round the whole sheet.
    int spacing = 0;                                  ///< Between frames.
    int columns = 0;                                  ///< Frames in a row. 0 counts them, by `partial`.
    int rows = 0;                                     ///< Likewise.
    PartialFrames partial = PartialFrames::over_half; ///< How frames are counted.
};

/// The frames of a sheet, row by row. An empty cell keeps its index, and a frame that runs off the sheet is padded
/// clear. A layout that yields no frame, or more than 2^20, is misuse.
std::vector<Bitmask> slice_sheet(const Bitmask& sheet, const SheetLayout& layout);

/// The same, straight from an image: pixels whose alpha is above `threshold` are set.
std::vector<Bitmask> slice_sheet(ImageView sheet, const SheetLayout& layout, std::uint8_t threshold = 127);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/mask/detail/sheet.ipp>
#endif
