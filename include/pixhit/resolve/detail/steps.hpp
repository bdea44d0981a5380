#pragma once
// The order in which a motion is spent.

#include <pixhit/core/detail/box.hpp>

namespace pixhit::detail {

// The one-pixel steps of a straight leg. x and y take turns along the segment, and x goes first on a tie.
template <class Vector>
class Steps {
public:
    explicit Steps(Vector leg)
        : way_{leg.x < 0 ? -1 : 1, leg.y < 0 ? -1 : 1}, total_{magnitude(leg.x), magnitude(leg.y)}, left_(total_),
          lead_(total_.y - total_.x) {}

    bool done() const { return (left_.x | left_.y) == 0; }
    bool other_axis_is_done() const { return (along_x() ? left_.y : left_.x) == 0; }
    // The pixels that are yet to be tried.
    Vector left() const { return {left_.x * way_.x, left_.y * way_.y}; }

    Vector way() const { return along_x() ? Vector{way_.x, 0} : Vector{0, way_.y}; }
    void advance() {
        left_ = left_ - (along_x() ? Vector{1, 0} : Vector{0, 1});
        lead_ += along_x() ? 2 * total_.y : -2 * total_.x;
    }

private:
    bool along_x() const { return lead_ <= 0; }

    Vector way_, total_, left_;
    decltype(Vector::x) lead_;
};

} // namespace pixhit::detail
