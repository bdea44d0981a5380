#pragma once
// Writing a byte for each pixel into a caller's buffer, 32 at a time.

#include <pixhit/core/detail/plane.hpp>
#include <pixhit/core/limits.hpp>

#include <array>
#include <cstring>
#include <span>

namespace pixhit::detail {

using Bytes32 = std::array<std::uint64_t, 4>;
inline constexpr std::uint64_t each_byte = 0x0101010101010101U;

constexpr Bytes32 same_bytes(std::uint8_t value) {
    return {value * each_byte, value * each_byte, value * each_byte, value * each_byte};
}

// Byte k is that of `set` if bit k of `word` is, and otherwise that of `clear`.
constexpr Bytes32 choose_bytes(Word word, const Bytes32& set, const Bytes32& clear) {
    if (word == 0) return clear;
    if (word == ~Word{0}) return set;
    Bytes32 bytes{};
    for (unsigned i = 0; i < 4; ++i) {
        const std::uint64_t spread = (word >> 8 * i & 0xFFU) * each_byte & 0x8040201008040201U; // bit k in byte k
        const std::uint64_t chosen = ((spread + 0x7F * each_byte) >> 7 & each_byte) * 0xFF;
        bytes[i] = (set[i] & chosen) | (clear[i] & ~chosen);
    }
    return bytes;
}

class ByteRows {
public:
    // A stride of 0 means tight rows.
    ByteRows(const char* call, Rect area, std::span<std::uint8_t> out, std::size_t stride)
        : out_(out.data()), width_(area.w), stride_(stride == 0 ? static_cast<std::size_t>(area.w) : stride) {
        require_size(call, area.w, area.h);
        if (area.empty()) return;
        const auto width = static_cast<std::size_t>(area.w), height = static_cast<std::size_t>(area.h);
        if (stride_ < width) fail(call, "stride ", stride_, " is shorter than a row of ", width, " bytes");
        if (out.size() < width || (out.size() - width) / stride_ < height - 1)
            fail(call, "a buffer of ", out.size(), " bytes cannot hold ", height, " rows with a stride of ", stride_);
    }

    // From `start` on, which may be left of the area. What lies outside the row is dropped.
    void write(Point start, const Bytes32& bytes) const {
        std::uint8_t* const row = out_ + static_cast<std::size_t>(start.y) * stride_;
        const std::int64_t first = greater<std::int64_t>(start.x, 0), end = lesser(start.x + 32, width_);
        if (end - first == 32) {
            std::memcpy(row + first, bytes.data(), 32); // of a known size, so it needs no call
        } else {
            std::memcpy(row + first, reinterpret_cast<const std::uint8_t*>(bytes.data()) + (first - start.x),
                        static_cast<std::size_t>(end - first));
        }
    }

private:
    std::uint8_t* out_;
    std::int64_t width_;
    std::size_t stride_;
};

} // namespace pixhit::detail
