#pragma once
// Visits all that is connected to one position, a whole run of a row at a time. It can be paused.

#include <pixhit/nav/detail/bit_rows.hpp>

namespace pixhit::detail {

class RunFlood {
public:
    struct Run {
        int y, left, right;       // `right` is past its end
        std::uint32_t source = 0; // a run that has been met, and mostly the one that led here

        bool holds(Vec2i p) const { return p.y == y && p.x >= left && p.x < right; }
    };

    void start(const BitRows& open, Vec2i size, Vec2i from) {
        reset(open, size);
        add(from.x, from.y);
    }
    void reset(const BitRows& open, Vec2i size) {
        for (const Run& run : runs_) seen_.flip(run.left, run.y);
        runs_.clear();
        if (size.x > size_.x || size.y > size_.y) {
            const Vec2i larger{greater(size.x, size_.x), greater(size.y, size_.y)};
            const bool is_wasteful = std::int64_t{larger.x} * larger.y > 4 * std::int64_t{size.x} * size.y;
            seen_ = is_wasteful ? BitRows(size.x, size.y) : BitRows(larger.x, larger.y);
            size_ = is_wasteful ? size : larger;
        }
        open_ = &open;
        done_ = 0;
    }

    // Floods from the open position (x, y) too, unless it has been met. Returns the end of its run.
    int add(int x, int y, std::uint32_t source = 0) {
        const Run run{y, open_->end_of_run<-1>(x, y) + 1, open_->end_of_run<1>(x, y), source};
        if (!seen_.get(run.left, y)) {
            runs_.push_back(run);
            seen_.flip(run.left, y);
        }
        return run.right;
    }

    bool is_finished() const { return done_ == runs_.size(); }

    Run next() {
        const auto index = static_cast<std::uint32_t>(done_++);
        const Run run = runs_[index], source = runs_[run.source];
        for (const int y : {run.y - 1, run.y + 1}) {
            for (int x = run.left; (x = open_->next_set(x, y, run.right)) < run.right;)
                x = source.holds({x, y}) ? source.right : add(x, y, index);
        }
        return run;
    }

    std::size_t memory_bytes() const { return seen_.memory_bytes() + bytes_of(runs_); }

private:
    const BitRows* open_ = nullptr;
    BitRows seen_; // the first bit of each run
    Vec2i size_;
    List<Run> runs_;
    std::size_t done_ = 0;
};

} // namespace pixhit::detail
