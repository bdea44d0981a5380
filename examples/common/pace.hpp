#pragma once
// Sixty updates a second, however fast it draws. A machine that cannot keep up slows down and does not spiral.

#include <algorithm>
#include <optional>

class Pace {
public:
    // How many updates have fallen due since the last call.
    int updates_due(double milliseconds) {
        // Starting half a step early keeps a 60 Hz display's jitter from giving a frame none and the next one two.
        double due = std::max(next_.value_or(milliseconds - step / 2), milliseconds - 4.5 * step);
        int count = 0;
        for (; due <= milliseconds; due += step) ++count;
        next_ = due;
        return count;
    }

private:
    static constexpr double step = 1000.0 / 60;
    std::optional<double> next_;
};
