#pragma once
// A mask as horizontal runs of set pixels, and those runs grouped into connected pieces.

#include <pixhit/core/detail/list.hpp>
#include <pixhit/mask/connectivity.hpp>
#include <pixhit/mask/detail/bits.hpp>

#include <algorithm>

namespace pixhit::detail {

// Calls visit(left, right) for each half-open run in row `y`, from the left.
template <class Visit>
void for_each_run(const Plane& plane, int y, Visit visit) {
    Word carry = 0;
    int start = 0;
    const Word* word = plane.words + y;
    for (int x = 0; x <= plane.width; x += 32, word += plane.stride) { // the padding column ends the last run
        for (Word changes = *word ^ (*word << 1 | carry); changes != 0; changes &= changes - 1) {
            const int bit = std::countr_zero(changes);
            if ((*word >> bit & 1U) != 0) {
                start = x + bit;
            } else {
                visit(start, x + bit);
            }
        }
        carry = *word >> 31;
    }
}

// Union-find over runs. A piece is named by its first run, so pieces come in reading order.
class Pieces {
public:
    struct Piece {
        std::uint32_t first_run = 0;
        std::int64_t pixels = 0;
        Box bounds;
    };

    Pieces(const Plane& plane, Connectivity connectivity) {
        const int slack = connectivity == Connectivity::eight ? 1 : 0;
        std::uint32_t above = 0;
        for (int y = static_cast<int>(plane.hull.top); y < plane.hull.bottom; ++y) {
            const std::uint32_t row_start = size();
            for_each_run(plane, y, [&](int left, int right) {
                const std::uint32_t run = size();
                runs_.push_back({static_cast<std::uint16_t>(left), static_cast<std::uint16_t>(right - 1),
                                 static_cast<std::uint16_t>(y), run, run});
                while (above < row_start && runs_[above].last + slack < left) ++above;
                for (std::uint32_t other = above; other < row_start && runs_[other].first < right + slack; ++other)
                    join(run, other);
            });
            above = row_start;
        }
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t run = 0; run < size(); ++run) {
            if (runs_[run].parent != run) continue;
            Piece piece{run, 0, {}};
            for_each_run_of(piece, [&](const Box& row) {
                piece.pixels += row.width();
                piece.bounds = piece.bounds | row;
            });
            visit(piece);
        }
    }

    // Calls visit(box) for each run, in no set order.
    template <class Visit>
    void for_each_run_of(const Piece& piece, Visit visit) const {
        std::uint32_t run = piece.first_run;
        do {
            const Run& r = runs_[run];
            visit(Box{r.first, r.y, r.last + 1, r.y + 1});
            run = r.next;
        } while (run != piece.first_run);
    }

    // The first_run of the piece that holds a set pixel.
    std::uint32_t piece_at(Point pixel) {
        const auto found = std::partition_point(runs_.begin(), runs_.end(), [&](const Run& run) {
            return reads_before({run.last, run.y}, pixel);
        });
        return root(static_cast<std::uint32_t>(found - runs_.begin()));
    }
    Point first_pixel_of(const Piece& piece) const { return {runs_[piece.first_run].first, runs_[piece.first_run].y}; }

    // In the rectangle of piece.bounds.
    Bits bits_of(const Piece& piece) const {
        return Bits::build("components", piece.bounds.width(), piece.bounds.height(), [&](Plane& plane) {
            for_each_run_of(piece, [&](const Box& row) {
                mark_run(plane, row.top - piece.bounds.top, row.left - piece.bounds.left,
                         row.right - piece.bounds.left);
            });
            fill_marked_runs(plane);
        });
    }

private:
    struct Run {
        std::uint16_t first, last, y;
        std::uint32_t parent;
        std::uint32_t next; // a ring through all runs of the piece
    };

    std::uint32_t size() const { return static_cast<std::uint32_t>(runs_.size()); }

    std::uint32_t root(std::uint32_t run) {
        while (runs_[run].parent != run) run = runs_[run].parent = runs_[runs_[run].parent].parent;
        return run;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t root_a = root(a), root_b = root(b);
        if (root_a == root_b) return;
        runs_[greater(root_a, root_b)].parent = lesser(root_a, root_b);
        std::swap(runs_[a].next, runs_[b].next); // splices the two rings
    }

    List<Run> runs_;
};

} // namespace pixhit::detail
