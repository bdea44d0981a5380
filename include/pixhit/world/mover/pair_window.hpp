#pragma once
// 32x32 offsets between two shapes, cut from 2x2 tiles of them.

#include <pixhit/core/detail/plane.hpp>
#include <pixhit/mask/tile.hpp>

#include <array>
#include <cstring>

namespace pixhit::detail {

// A copy, so that compilers can vectorise a loop that also writes words.
template <std::size_t Count>
std::array<Word, Count> words_at(const Word* first) {
    std::array<Word, Count> words;
    std::memcpy(words.data(), first, sizeof(words));
    return words;
}

// It has a word for each x. Finding its tiles and reading them are apart, so that the CPU can wait for
// those of several pairs at once.
class PairWindow {
public:
    // (x, y) is its first offset, within the upper left tile.
    void point_at(const Tile& upper_left, const Tile& lower_left, const Tile& upper_right, const Tile& lower_right,
                  unsigned x, unsigned y) {
        uppers_ = {&upper_left, &upper_right};
        lowers_ = {&lower_left, &lower_right};
        x_ = x;
        y_ = y;
    }
    void read() {
        const unsigned first = x_ / group * group, down_by = y_;
        PIXHIT_UNROLL
        for (std::size_t to = 0; to < words_.size(); to += group) {
            const std::size_t side = (first + to) / 32, x = (first + to) % 32;
            const auto upper = words_at<group>(&uppers_[side]->rows[x]),
                       lower = words_at<group>(&lowers_[side]->rows[x]);
            for (std::size_t i = 0; i < group; ++i)
                words_[to + i] = upper[i] >> down_by | lower[i] << 1 << (31 - down_by);
        }
    }
    // After read().
    const Word* columns() const { return words_.data() + x_ % group; }

private:
    static constexpr unsigned group = 8; // whole groups of words are read, so there are some to spare

    std::array<Word, 32 + group> words_;
    std::array<const Tile*, 2> uppers_, lowers_;
    unsigned x_, y_;
};

} // namespace pixhit::detail
