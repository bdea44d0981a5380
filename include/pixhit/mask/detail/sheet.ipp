#pragma once

#include <pixhit/mask/sheet.hpp>

namespace pixhit {

PIXHIT_API std::vector<Bitmask> slice_sheet(const Bitmask& sheet, const SheetLayout& layout) {
    const char* const call = "slice_sheet";
    detail::require_range(call, "frame_width", layout.frame_width, 1, limits::side);
    detail::require_range(call, "frame_height", layout.frame_height, 1, limits::side);
    detail::require_range(call, "margin", layout.margin, 0, limits::side);
    detail::require_range(call, "spacing", layout.spacing, 0, limits::side);
    const auto frames_along = [&](const char* name, int asked, int side, int frame) {
        const int pitch = frame + layout.spacing;
        detail::require_range(call, name, asked, 0, (detail::greater(side - layout.margin, 0) + pitch - 1) / pitch);
        if (asked > 0) return asked;
        // How much of the sheet a last frame needs, with the margin after it.
        const int needed = layout.partial == PartialFrames::dropped
                               ? frame
                               : layout.margin + (layout.partial == PartialFrames::kept ? 1 : frame / 2 + 1);
        return detail::greater(side - layout.margin - needed + pitch, 0) / pitch;
    };
    const int columns = frames_along("columns", layout.columns, sheet.width(), layout.frame_width);
    const int rows = frames_along("rows", layout.rows, sheet.height(), layout.frame_height);
    const std::int64_t count = std::int64_t{columns} * rows;
    if (count == 0 || count > 1 << 20) {
        detail::fail(call, "the ", sheet.width(), "x", sheet.height(), " sheet holds ", count, " frames of ",
                     layout.frame_width, "x", layout.frame_height, "; check the layout, which must give 1 to 1048576");
    }
    std::vector<Bitmask> frames;
    frames.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const Rect cell{layout.margin + i % columns * (layout.frame_width + layout.spacing),
                        layout.margin + i / columns * (layout.frame_height + layout.spacing), layout.frame_width,
                        layout.frame_height};
        frames.push_back(sheet.cropped(cell).with_pivot({}));
    }
    return frames;
}

PIXHIT_API std::vector<Bitmask> slice_sheet(ImageView sheet, const SheetLayout& layout, std::uint8_t threshold) {
    return slice_sheet(Bitmask::from_alpha(sheet, threshold), layout);
}

} // namespace pixhit
