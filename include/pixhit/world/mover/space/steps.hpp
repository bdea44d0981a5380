#pragma once
// The way of a body, as steps from one position to the next.

#include <pixhit/core/detail/list.hpp>
#include <pixhit/resolve/detail/steps.hpp>
#include <pixhit/world/mover/space/frame.hpp>

#include <span>

namespace pixhit::detail {

// Straight legs, to be taken in order: such as up, aside and down. It has none if the rules refuse it.
struct Stride {
    Pixels first{}, second{}, third{};

    explicit operator bool() const { return (first.x | first.y | second.x | second.y) != 0; }
    Pixels offset() const { return first + second + third; }
};

struct Way {
    std::span<const Stride> strides;
    Pixels offset; // of them all

    // Holds every offset on it, in the world's axes.
    PIXHIT_NOINLINE Box bounds(Frame frame) const {
        Box offsets = box_at({});
        Pixels at;
        for (const Stride& stride : strides) {
            for (const Pixels leg : {stride.first, stride.second, stride.third}) {
                at += leg;
                offsets = spanning(offsets, box_at({at.x, at.y}));
            }
        }
        return frame.to_world(offsets);
    }

    // Calls test(step) for each one-pixel step, until one returns false.
    bool all_steps(auto test) const {
        for (const Stride& stride : strides) {
            for (const Pixels leg : {stride.first, stride.second, stride.third}) {
                for (Steps steps(leg); !steps.done(); steps.advance()) {
                    if (!test(steps.way())) return false;
                }
            }
        }
        return true;
    }
};

// `strides` holds it.
inline Way straight_way(Pixels leg, List<Stride>& strides) {
    strides.clear();
    strides.push_back({leg});
    return {strides.view(), leg};
}

} // namespace pixhit::detail
