#pragma once

#include <pixhit/mask/bitmask.hpp>

#include <span>

namespace pixhit {

/// How export_bytes() writes.
struct ByteFormat {
    std::uint8_t set = 255; ///< Written for a set pixel.
    std::uint8_t clear = 0; ///< Written for a clear pixel, and outside the mask.
    std::size_t stride = 0; ///< Bytes from one row of the output to the next; 0 means tight.
};

/// Writes one byte for each pixel of `area`, for a texture. A short stride or buffer is misuse.
void export_bytes(const Bitmask& mask, Rect area, std::span<std::uint8_t> out, ByteFormat format = {});

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/mask/detail/export.ipp>
#endif
