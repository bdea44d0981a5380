#pragma once
// stb_image trusts a PNG's lengths, allocates by them and skips its checksums, so the chunks are checked first.

#include <pixhit/core/result.hpp>
#include <pixhit/io/detail/crc32.hpp>

#include <cstring>
#include <optional>
#include <vector>

namespace pixhit::detail {

inline bool has_png_signature(std::span<const std::byte> bytes) {
    return bytes.size() >= 4 && std::memcmp(bytes.data(), "\x89PNG", 4) == 0;
}

inline std::uint32_t big_endian_at(std::span<const std::byte> bytes, std::size_t offset) {
    std::uint32_t value = 0;
    for (const std::byte byte : bytes.subspan(offset, 4)) value = value << 8 | std::to_integer<std::uint32_t>(byte);
    return value;
}

struct DeclaredImage {
    std::int64_t width = 0, height = 0;
    int bits_per_pixel = 1, bits_per_channel = 8;
};

// As Xcode bundles them, with a chunk of 16 bytes before the header.
inline bool is_apple_png(std::span<const std::byte> bytes) {
    return has_png_signature(bytes) && bytes.size() >= 24 && std::memcmp(&bytes[12], "CgBI", 4) == 0;
}

inline std::optional<DeclaredImage> png_header(std::span<const std::byte> bytes) {
    if (is_apple_png(bytes)) bytes = bytes.subspan(16);
    if (bytes.size() < 26 || std::memcmp(&bytes[12], "IHDR", 4) != 0) return std::nullopt;
    constexpr std::array<int, 8> channels{1, 1, 3, 1, 2, 1, 4, 1};
    return DeclaredImage{big_endian_at(bytes, 16), big_endian_at(bytes, 20),
                         std::to_integer<int>(bytes[24]) * channels[std::to_integer<std::size_t>(bytes[25]) & 7],
                         std::to_integer<int>(bytes[24])};
}

// Its data ends with no checksum, and some versions of stb_image fail unless they can read a little past the end.
inline std::vector<std::byte> padded_apple_png(std::span<const std::byte> bytes) {
    constexpr std::string_view padding("\0\0\0\4IDAT\0\0\0\0\0\0\0\0", 16);
    std::size_t end = 8; // after png_damage(), there is one
    while (std::memcmp(&bytes[end + 4], "IEND", 4) != 0) end += big_endian_at(bytes, end) + std::size_t{12};
    std::vector<std::byte> padded(bytes.size() + padding.size());
    std::memcpy(padded.data(), bytes.data(), end);
    std::memcpy(&padded[end], padding.data(), padding.size());
    std::memcpy(&padded[end + padding.size()], &bytes[end], bytes.size() - end);
    return padded;
}

inline std::optional<Error> png_damage(std::span<const std::byte> bytes) {
    for (std::size_t at = 8; at + 12 <= bytes.size();) {
        const std::size_t length = big_endian_at(bytes, at);
        if (length > bytes.size() - at - 12) break;
        // A lower-case first letter marks a chunk that decoders may skip; of those only tRNS shapes a mask.
        const bool matters =
            (std::to_integer<int>(bytes[at + 4]) & 32) == 0 || std::memcmp(&bytes[at + 4], "tRNS", 4) == 0;
        if (matters && crc32(bytes.subspan(at + 4, length + 4)) != big_endian_at(bytes, at + 8 + length)) {
            return Error{join_text("the file is corrupt: the PNG chunk at byte ", at, " fails its checksum")};
        }
        if (std::memcmp(&bytes[at + 4], "IEND", 4) == 0) return std::nullopt;
        at += length + 12;
    }
    return Error{join_text("the file is truncated: the PNG stops after ", bytes.size(), " bytes")};
}

} // namespace pixhit::detail
