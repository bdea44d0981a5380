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

// As Xcode bundles them. Their colours would depend on a setting of stb_image's that cannot be read.
inline bool is_apple_png(std::span<const std::byte> bytes) {
    return has_png_signature(bytes) && bytes.size() >= 24 && std::memcmp(&bytes[12], "CgBI", 4) == 0;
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
