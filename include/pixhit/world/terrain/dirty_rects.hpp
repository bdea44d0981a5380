#pragma once
// A short list of rectangles that covers all that has changed. It never allocates.

#include <pixhit/core/detail/box.hpp>

#include <array>
#include <span>

namespace pixhit::detail {

class DirtyRects {
public:
    std::span<const Rect> rects() const { return {rects_.data(), count_}; }
    void clear() { count_ = 0; }

    // Merges where that wastes nothing, or, once the list is full, where it wastes least.
    void add(Box box) {
        while (!box.empty()) {
            std::size_t best = 0;
            std::int64_t least_waste = INT64_MAX;
            for (std::size_t i = 0; i < count_; ++i) {
                const std::int64_t waste = area(spanning(box, widen(rects_[i]))) - area(box) - area(widen(rects_[i]));
                if (waste >= least_waste) continue;
                best = i;
                least_waste = waste;
            }
            if (least_waste > 0 && count_ < rects_.size()) {
                rects_[count_++] = narrow(box);
                return;
            }
            box = box | widen(rects_[best]);
            rects_[best] = rects_[--count_];
        }
    }

private:
    static std::int64_t area(const Box& box) { return box.width() * box.height(); }

    std::array<Rect, 32> rects_{};
    std::size_t count_ = 0;
};

} // namespace pixhit::detail
