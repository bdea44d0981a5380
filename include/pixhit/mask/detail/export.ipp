#pragma once

#include <pixhit/mask/export.hpp>

namespace pixhit {

PIXHIT_API void export_bytes(const Bitmask& mask, Rect area, std::span<std::uint8_t> out, ByteFormat format) {
    const char* const call = "export_bytes";
    detail::require_size(call, area.w, area.h);
    if (area.empty()) return;
    const auto width = static_cast<std::size_t>(area.w), height = static_cast<std::size_t>(area.h);
    const std::size_t stride = format.stride == 0 ? width : format.stride;
    if (stride < width) detail::fail(call, "stride ", stride, " is shorter than a row of ", width, " bytes");
    if (out.size() < width || (out.size() - width) / stride < height - 1) {
        detail::fail(call, "a buffer of ", out.size(), " bytes cannot hold ", height, " rows with a stride of ",
                     stride);
    }
    constexpr std::uint64_t each_byte = 0x0101010101010101U;
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; x += 32) {
            const detail::Word word = detail::plane_of(mask).word_at(area.x + static_cast<std::int64_t>(x),
                                                                     area.y + static_cast<std::int64_t>(y));
            std::uint64_t bytes[4];
            for (unsigned i = 0; i < 4; ++i) {
                const std::uint64_t spread =
                    (word >> 8 * i & 0xFFU) * each_byte & 0x8040201008040201U; // bit k in byte k
                const std::uint64_t ones = (spread + 0x7F * each_byte) >> 7 & each_byte;
                bytes[i] = ones * format.set | (ones ^ each_byte) * format.clear;
            }
            std::memcpy(&out[y * stride + x], bytes, width - x >= 32 ? 32 : width - x);
        }
    }
}

} // namespace pixhit
