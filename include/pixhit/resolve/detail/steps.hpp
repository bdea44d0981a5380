#pragma once
// The order in which a motion is spent.

#include <pixhit/core/detail/box.hpp>

namespace pixhit::detail {

// The one-pixel steps of a straight motion. x and y take turns along the segment, and x goes first on a tie.
class Steps {
public:
    explicit Steps(Point pixels)
        : way_{pixels.x < 0 ? -1 : 1, pixels.y < 0 ? -1 : 1}, total_{magnitude(pixels.x), magnitude(pixels.y)},
          left_(total_), lead_(total_.y - total_.x) {}

    bool done() const { return (left_.x | left_.y) == 0; }
    bool other_axis_is_done() const { return (along_x() ? left_.y : left_.x) == 0; }
    // The pixels that are yet to be tried.
    Point left() const { return {left_.x * way_.x, left_.y * way_.y}; }

    Point way() const { return along_x() ? Point{way_.x, 0} : Point{0, way_.y}; }
    void advance() {
        (along_x() ? left_.x : left_.y) -= 1;
        lead_ += along_x() ? 2 * total_.y : -2 * total_.x;
    }

private:
    bool along_x() const { return lead_ <= 0; }

    Point way_, total_, left_;
    std::int64_t lead_;
};

} // namespace pixhit::detail
