#pragma once
// Pixels as run lengths in reading order, or as plain bits where that is shorter.

#include <pixhit/io/detail/byte_stream.hpp>
#include <pixhit/mask/detail/runs.hpp>

namespace pixhit::detail {

inline void write_pixels(ByteWriter& out, const Plane& plane) {
    const std::size_t plain_bytes =
        static_cast<std::size_t>(plane.height) * static_cast<std::size_t>((plane.width + 7) / 8);
    ByteWriter runs;
    std::int64_t written = 0, start = 0, end = 0;
    const auto flush = [&] {
        if (end > start) runs.numbers(start - written, end - start);
        written = end;
    };
    for (int y = 0; y < plane.height && runs.bytes().size() <= plain_bytes; ++y) {
        for_each_run(plane, y, [&](int left, int right) {
            const std::int64_t row = std::int64_t{y} * plane.width;
            if (row + left != end) {
                flush();
                start = row + left;
            }
            end = row + right;
        });
    }
    flush();
    runs.numbers(0, 0);
    const bool plain = runs.bytes().size() > plain_bytes;
    out.numbers(plane.width, plane.height, plain);
    if (!plain) return out.append(runs.bytes());
    for (int y = 0; y < plane.height; ++y) {
        for (int x = 0; x < plane.width; x += 8) out.fixed(plane.word_at(x, y), 1);
    }
}

// Calls visit(start, end) for each run of set pixels, counted in reading order.
template <class Visit>
void read_runs(ByteReader& in, std::int64_t pixels, Visit visit) {
    for (std::int64_t end = 0;;) {
        const std::int64_t start = end + in.number("a gap between runs", pixels - end);
        end = start + in.number("the length of a run", pixels - start);
        if (end == start) return;
        visit(start, end);
    }
}

inline Bits read_pixels(ByteReader& in) {
    const int width = in.number("a width", limits::side), height = in.number("a height", limits::side);
    const bool plain = in.number("a mask's encoding", true);
    if (!size_is_valid(width, height)) in.reject(size_problem(width, height));
    const std::int64_t pixels = std::int64_t{width} * height;
    if (plain && std::cmp_greater(std::int64_t{height} * ((width + 7) / 8), in.bytes_left()))
        in.reject("a mask's pixels end too soon");
    if (!in.afford(Bits::bytes_for(width, height), "a mask")) return {};
    if (!plain) { // a trial, so that bad runs are refused before the allocation
        ByteReader trial = in;
        read_runs(trial, pixels, [](std::int64_t /*start*/, std::int64_t /*end*/) {});
        if (!trial.ok()) return in = trial, Bits{};
    }
    return Bits::build("load", width, height, [&](Plane& plane) {
        if (!plain) {
            read_runs(in, pixels, [&](std::int64_t start, std::int64_t end) {
                for (std::int64_t y = start / width; y * width < end; ++y)
                    mark_run(plane, y, start - y * width, end - y * width);
            });
            return fill_marked_runs(plane);
        }
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; x += 8)
                plane.column(x >> 5)[y] |= (static_cast<Word>(in.fixed(1)) & low_bits(width - x)) << (x & 31);
        }
    });
}

} // namespace pixhit::detail
