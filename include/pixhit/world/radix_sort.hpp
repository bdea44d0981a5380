#pragma once

#include <pixhit/core/box.hpp>
#include <pixhit/core/storage.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace pixhit::detail {

// Sorts the first `count` keys by their bits from `lowest` up to `end`. The two vectors may change places.
inline void radix_sort(std::vector<std::uint64_t>& keys, std::vector<std::uint64_t>& spare, std::size_t count,
                       int lowest, int end) {
    grow_to(spare, keys.size());
    if (count < 128) return std::sort(keys.data(), keys.data() + count);
    constexpr int widest = 11;
    const int passes = (end - lowest + widest - 1) / widest;
    for (int pass = 0; pass < passes; ++pass) {
        const int width = (end - lowest + passes - 1) / passes, shift = lowest + pass * width;
        const std::uint64_t digit = (std::uint64_t{1} << width) - 1;
        const std::uint64_t* const from = keys.data();
        std::uint64_t* const to = spare.data();
        std::array<std::uint32_t, 1 << widest> starts;
        std::fill_n(starts.data(), digit + 1, 0);
        for (std::size_t i = 0; i < count; ++i) ++starts[static_cast<std::size_t>(from[i] >> shift & digit)];
        for (std::uint32_t value = 0, sum = 0; value <= digit; ++value) {
            const std::uint32_t size = starts[value];
            starts[value] = sum;
            sum += size;
        }
        for (std::size_t i = 0; i < count; ++i)
            to[starts[static_cast<std::size_t>(from[i] >> shift & digit)]++] = from[i];
        keys.swap(spare);
    }
}

} // namespace pixhit::detail
