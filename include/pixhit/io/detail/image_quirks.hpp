#pragma once
// Kinds of image file that stb_image would read wrongly.

#include <pixhit/core/geometry.hpp>
#include <pixhit/core/result.hpp>
#include <pixhit/io/detail/png_check.hpp>

#include <cstring>
#include <span>

namespace pixhit::detail {

inline bool starts_with(std::span<const std::byte> bytes, std::string_view text) {
    return bytes.size() >= text.size() && std::memcmp(bytes.data(), text.data(), text.size()) == 0;
}

// 0 past the end.
inline int byte_at(std::span<const std::byte> bytes, std::size_t offset) {
    return offset < bytes.size() ? std::to_integer<int>(bytes[offset]) : 0;
}

inline std::optional<Error> unsupported_variant(std::span<const std::byte> bytes) {
    const auto at = [&](std::size_t offset) { return byte_at(bytes, offset); };
    if (is_apple_png(bytes))
        return Error{"the PNG is in Apple's own form (CgBI); turn off 'Compress PNG Files' in Xcode"};
    const bool is_colour_tga = at(1) == 0 && (at(2) == 2 || at(2) == 10),
               is_mapped_tga = at(1) == 1 && (at(2) == 1 || at(2) == 9);
    if (((is_colour_tga && at(16) == 16) || (is_mapped_tga && at(7) == 16)) && (at(17) & 15) == 1)
        return Error{
            "the TGA has 16-bit pixels with one bit of alpha, which would be lost; save it with 32 bits, or as PNG"};
    return std::nullopt;
}

// What lies outside it is transparent, and stb_image would paint that with the background colour.
inline std::optional<Rect> first_gif_frame(std::span<const std::byte> bytes) {
    if (!starts_with(bytes, "GIF8")) return std::nullopt;
    const auto at = [&](std::size_t offset) { return byte_at(bytes, offset); };
    std::size_t next = 13 + ((at(10) & 128) != 0 ? std::size_t{6} << (at(10) & 7) : 0);
    for (; at(next) == '!'; ++next) { // an extension: a label, then counted blocks up to an empty one
        for (next += 2; at(next) != 0;) next += 1 + static_cast<std::size_t>(at(next));
    }
    const auto number = [&](std::size_t offset) { return at(next + offset) + 256 * at(next + offset + 1); };
    return at(next) == ',' ? std::optional(Rect{number(1), number(3), number(5), number(7)}) : std::nullopt;
}

} // namespace pixhit::detail
