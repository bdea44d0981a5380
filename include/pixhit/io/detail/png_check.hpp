#pragma once
// stb_image trusts a PNG's lengths, allocates by them and skips its checksums, so the chunks are checked first.

#include <pixhit/core/result.hpp>
#include <pixhit/io/detail/crc32.hpp>

#include <cstring>
#include <optional>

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
    int bits_per_pixel = 1;
};

inline std::optional<DeclaredImage> png_header(std::span<const std::byte> bytes) {
    if (bytes.size() < 26 || std::memcmp(&bytes[12], "IHDR", 4) != 0) return std::nullopt;
    constexpr std::array<int, 8> channels{1, 1, 3, 1, 2, 1, 4, 1};
    return DeclaredImage{big_endian_at(bytes, 16), big_endian_at(bytes, 20),
                         std::to_integer<int>(bytes[24]) * channels[std::to_integer<std::size_t>(bytes[25]) & 7]};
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
