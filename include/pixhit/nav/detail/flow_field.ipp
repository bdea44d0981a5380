#pragma once

#include <pixhit/nav/flow_field.hpp>

namespace pixhit {

namespace detail {

constexpr std::size_t block_index(Vec2i p, int stride) {
    return static_cast<std::size_t>((std::ptrdiff_t{p.y >> 3} + 1) * stride + (p.x >> 3) + 1);
}
constexpr int bit_in_block(Vec2i p) { return (p.y & 7) * 8 + (p.x & 7); }

// A breadth-first search by axial steps, which advances all that it has in a block at once.
class Wavefront {
public:
    Wavefront(const ClearanceMap& map, List<FlowBlock>& blocks, int stride)
        : blocks_(blocks), stride_(static_cast<std::size_t>(stride)), open_(blocks.size()), front_(blocks.size() + 1),
          next_(blocks.size() + 1) {
        for (int y = 0; y < map.area().h; y += 8) {
            const int rows = lesser(8, map.area().h - y);
            for (int x = 0; x < map.area().w; x += 8) {
                std::uint64_t bits = 0;
                for (int row = 0; row < rows; ++row)
                    bits |= std::uint64_t{MapAccess::rows(map).byte(x, y + row)} << 8 * row;
                open_[block_index({x, y}, stride)].unreached = bits;
            }
        }
    }

    void add_goal(Vec2i p) {
        count_ = enter(block_index(p, static_cast<int>(stride_)), std::uint64_t{1} << bit_in_block(p), 0, count_);
    }

    void run() {
        constexpr std::uint64_t left = 0x0101010101010101U, right = left << 7;
        for (std::size_t distance = 0; count_ > 0; ++distance) {
            front_.swap(next_);
            const std::size_t now = distance % 2, later = 1 - now, size = count_;
            std::size_t count = 0;
            for (std::size_t i = 0; i < size; ++i) {
                const std::size_t index = front_[i];
                const std::uint64_t bits = std::exchange(open_[index].front[now], 0);
                blocks_[index].reached |= bits;
                // Not by masks, which come out wrong when Emscripten 3.1.6 vectorises them.
                if (now != 0) blocks_[index].ones |= bits;
                if (distance % 4 >= 2) blocks_[index].twos |= bits;
                count = enter(index, (bits << 1 & ~left) | (bits >> 1 & ~right) | bits << 8 | bits >> 8, later, count);
                count = enter(index + 1, (bits & right) >> 7, later, count);
                count = enter(index - 1, (bits & left) << 7, later, count);
                count = enter(index + stride_, bits >> 56, later, count);
                count = enter(index - stride_, bits << 56, later, count);
            }
            count_ = count;
        }
    }

private:
    struct Open {
        std::uint64_t unreached = 0, front[2] = {}; // for even and odd distances
    };

    // Returns how many blocks are now listed. It has no branch, as none could be predicted.
    std::size_t enter(std::size_t index, std::uint64_t bits, std::size_t parity, std::size_t count) {
        Open& block = open_[index];
        bits &= block.unreached;
        block.unreached ^= bits;
        next_[count] = static_cast<std::uint32_t>(index);
        count += static_cast<std::size_t>(bits != 0) & static_cast<std::size_t>(block.front[parity] == 0);
        block.front[parity] |= bits;
        return count;
    }

    List<FlowBlock>& blocks_;
    std::size_t stride_, count_ = 0;
    List<Open> open_;
    List<std::uint32_t> front_, next_;
};

} // namespace detail

PIXHIT_API FlowField::FlowField(const ClearanceMap& map, std::span<const Vec2i> goals)
    : area_(map.area()), stride_((area_.w + 7) / 8 + 2),
      blocks_(static_cast<std::size_t>(stride_) * static_cast<std::size_t>((area_.h + 7) / 8 + 2)) {
    detail::Wavefront wave(map, blocks_, stride_);
    for (const Vec2i goal : goals) {
        if (detail::MapAccess::is_open(map, goal)) wave.add_goal(goal - detail::MapAccess::corner(map));
    }
    wave.run();
}

// The last two bits, or -1 if there is no way.
PIXHIT_API int FlowField::distance_at(Vec2i local) const {
    const detail::FlowBlock& block = blocks_[detail::block_index(local, stride_)];
    const int bit = detail::bit_in_block(local);
    return (block.reached >> bit & 1U) == 0 ? -1
                                            : static_cast<int>((block.ones >> bit & 1U) + 2 * (block.twos >> bit & 1U));
}

PIXHIT_API std::optional<Vec2i> FlowField::step(Vec2i position) const {
    if (blocks_.empty() || !detail::widen(area_).contains(detail::widen(position))) return std::nullopt;
    const Vec2i at = position - Vec2i{area_.x, area_.y};
    const int distance = distance_at(at);
    if (distance < 0) return std::nullopt;
    const auto gains = [&](Vec2i way, int steps) { return distance_at(at + way) == ((distance - steps) & 3); };
    Vec2i best;
    for (const Vec2i way : {Vec2i{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        if (!gains(way, 1)) continue;
        const Vec2i side{-way.y, way.x};
        if (gains(side, 1) && gains(way + side, 2)) return way + side;
        best = way;
    }
    return best;
}

} // namespace pixhit
