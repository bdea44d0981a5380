#pragma once

#include <pixhit/core/detail/box.hpp>
#include <pixhit/core/detail/list.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>

namespace pixhit::detail {

// All the world's small sorts go through this, so that std::sort is compiled once.
PIXHIT_NOINLINE inline void sort_several(std::uint64_t* keys, std::size_t count) { std::sort(keys, keys + count); }
inline void sort_keys(std::uint64_t* keys, std::size_t count) {
    if (count > 1) sort_several(keys, count);
}

// Sorts the first `count` keys by their bits from `lowest` up to `end`. The two lists may change places.
inline void radix_sort(List<std::uint64_t>& keys, List<std::uint64_t>& spare, std::size_t count, int lowest, int end) {
    grow_to(spare, keys.size());
    if (count < 128) return sort_keys(keys.data(), count);
    constexpr int widest = 11;
    const int passes = (end - lowest + widest - 1) / widest;
    if (passes == 0) return;
    const int width = (end - lowest + passes - 1) / passes;
    const std::uint64_t digit = (std::uint64_t{1} << width) - 1;
    std::array<std::uint32_t, 1 << widest> starts, counts;
    std::fill_n(counts.data(), digit + 1, 0);
    for (const std::uint64_t key : std::span(keys.data(), count))
        ++counts[static_cast<std::size_t>(key >> lowest & digit)];
    for (int shift = lowest; shift < end; shift += width) {
        for (std::uint32_t value = 0, sum = 0; value <= digit; ++value) {
            starts[value] = sum;
            sum += std::exchange(counts[value], 0);
        }
        std::uint64_t* const to = spare.data();
        const int next_shift = shift + width < end ? shift + width : shift;
        for (const std::uint64_t key : std::span(keys.data(), count)) {
            to[starts[static_cast<std::size_t>(key >> shift & digit)]++] = key;
            if (next_shift != shift) ++counts[static_cast<std::size_t>(key >> next_shift & digit)]; // on the way
        }
        keys.swap(spare);
    }
}

} // namespace pixhit::detail
