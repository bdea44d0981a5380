#pragma once
// Bits row by row, where a Plane has columns: searches scan along rows. Clear padding all round stops every scan.

#include <pixhit/core/detail/list.hpp>
#include <pixhit/core/detail/plane.hpp>

namespace pixhit::detail {

class BitRows {
public:
    static constexpr int step = 56; // how far one unaligned load is sure to reach past its first bit

    BitRows() = default;
    BitRows(int width, int height)
        : stride_(std::ptrdiff_t{4} * tiles_for(width) + margin),
          bytes_(static_cast<std::size_t>(stride_ * (height + 2) + 2 * margin)) {}

    // x and y may be one outside.
    bool get(int x, int y) const noexcept { return (row(y)[x >> 3] >> (x & 7) & 1) != 0; }

    // Bit `i` is the pixel `i` further in direction Way, up to `step`. For Way -1 the word is mirrored: that is bit
    // 63 - i.
    template <int Way>
    std::uint64_t ahead(int x, int y) const {
        if constexpr (Way > 0) return eight_bytes(row(y) + (x >> 3)) >> (x & 7);
        return eight_bytes(row(y) + (x >> 3) - 7) << (7 - (x & 7));
    }
    // The same, moved by one pixel in direction Way.
    template <int Way>
    static std::uint64_t onward(std::uint64_t bits) {
        return Way > 0 ? bits << 1 : bits >> 1;
    }
    // How far ahead the nearest bit is. More than `step` means that there is none.
    template <int Way>
    static int distance(std::uint64_t bits) {
        return Way > 0 ? std::countr_zero(bits | std::uint64_t{1} << 63) : std::countl_zero(bits | 1);
    }
    template <int Way>
    static bool has(std::uint64_t bits, int distance) {
        return (bits >> (Way > 0 ? distance : 63 - distance) & 1) != 0;
    }

    // The first clear bit from x on.
    template <int Way>
    int end_of_run(int x, int y) const {
        for (;; x = past_full_words<Way, false>(x + Way * step, y)) {
            if (const int run = distance<Way>(~ahead<Way>(x, y)); run < step) return x + Way * run;
        }
    }
    // From one x to the other, both included.
    bool is_all_set(int from, int to, int y) const {
        int x = lesser(from, to);
        const int end = greater(from, to) + 1;
        for (; x + step < end; x += step) {
            if (distance<1>(~ahead<1>(x, y)) < step) return false;
        }
        return distance<1>(~ahead<1>(x, y)) >= end - x;
    }
    // Some x from this one on, up to which this row is all set, and if asked those beside it.
    template <int Way, bool WithSides>
    int past_full_words(int x, int y) const {
        const std::uint8_t *const first = row(y) + (x >> 3) - (Way > 0 ? 0 : 7), *at = first;
        const std::ptrdiff_t side = WithSides ? stride_ : 0;
        while ((eight_bytes(at - side) & eight_bytes(at) & eight_bytes(at + side)) == ~std::uint64_t{0})
            at += std::ptrdiff_t{Way} * 8;
        const int skipped = 8 * static_cast<int>(at - first);
        return skipped == 0 ? x : x + skipped - Way * 8;
    }
    // The first set bit from x on, or at least `end`.
    int next_set(int x, int y, int end) const {
        for (; x < end; x += step) {
            if (const int gap = distance<1>(ahead<1>(x, y)); gap < step) return x + gap;
        }
        return end;
    }

    std::uint8_t byte(int x, int y) const { return row(y)[x >> 3]; }
    void flip(int x, int y) {
        bytes_[offset(y) + static_cast<std::size_t>(x >> 3)] ^= static_cast<std::uint8_t>(1 << (x & 7));
    }
    // x is a multiple of 32.
    void store(int x, int y, Word bits) noexcept {
        std::memcpy(bytes_.data() + offset(y) + x / 8, &bits, sizeof(bits));
    }

    friend bool operator==(const BitRows& a, const BitRows& b) {
        return a.stride_ == b.stride_ && a.bytes_.size() == b.bytes_.size() &&
               (a.bytes_.empty() || std::memcmp(a.bytes_.data(), b.bytes_.data(), a.bytes_.size()) == 0);
    }

    std::size_t memory_bytes() const { return bytes_of(bytes_); }

private:
    static constexpr std::ptrdiff_t margin = 8;

    std::size_t offset(int y) const { return static_cast<std::size_t>((y + 1) * stride_ + margin); }
    const std::uint8_t* row(int y) const { return bytes_.data() + offset(y); }

    std::ptrdiff_t stride_ = 0;
    List<std::uint8_t> bytes_;
};

} // namespace pixhit::detail
