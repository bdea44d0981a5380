#pragma once

#include <pixhit/mask/detail/byte_rows.hpp>
#include <pixhit/mask/export.hpp>

namespace pixhit {

PIXHIT_API void export_bytes(const Bitmask& mask, Rect area, std::span<std::uint8_t> out, ByteFormat format) {
    const detail::ByteRows rows("export_bytes", area, out, format.stride);
    for (int y = 0; y < area.h; ++y) {
        for (int x = 0; x < area.w; x += 32) {
            const detail::Word word =
                detail::plane_of(mask).word_at(std::int64_t{area.x} + x, std::int64_t{area.y} + y);
            rows.write({x, y},
                       detail::choose_bytes(word, detail::same_bytes(format.set), detail::same_bytes(format.clear)));
        }
    }
}

} // namespace pixhit
