#pragma once
// A cache of flipped pixels, so that a mirrored body's animation does not allocate, and like bodies go on sharing.

#include <pixhit/core/detail/cache.hpp>
#include <pixhit/world/state/mirror.hpp>

namespace pixhit::detail {

class MirroredShapes {
public:
    Bitmask of(const Bitmask& shape, Mirror mirror) {
        return mirror ? flipped(shape, mirror.axis).with_pivot(mirror.pivot_for(shape)) : shape;
    }

    std::size_t memory_bytes() const { return twins_.memory_bytes(); }

private:
    static constexpr std::size_t capacity = 2048, most_bytes = 16 << 20;

    struct Key {
        const Plane* plane = nullptr;
        std::uint8_t axis = 0;

        std::size_t hash() const { return mixed(reinterpret_cast<std::uintptr_t>(plane) + axis); }
        friend bool operator==(Key, Key) = default;
    };
    struct Twins {
        Bitmask given, flipped; // holding the first keeps its address from being reused
    };

    PIXHIT_NOINLINE Bitmask flipped(const Bitmask& shape, std::uint8_t axis) {
        if (twins_.capacity() == 0) twins_.reset(capacity);
        if (const Twins* const known = twins_.find({&plane_of(shape), axis})) return known->flipped;
        Bitmask result = axis == Mirror::x ? shape.flipped_x() : shape.flipped_y();
        if (held_bytes_ > most_bytes) {
            twins_.clear();
            held_bytes_ = 0;
        }
        held_bytes_ += 2 * result.memory_bytes();
        twins_.add({&plane_of(shape), axis}) = {shape, result};
        if (!twins_.find({&plane_of(result), axis})) twins_.add({&plane_of(result), axis}) = {result, shape};
        return result;
    }

    Cache<Key, Twins> twins_;
    std::size_t held_bytes_ = 0; // it may err upward
};

} // namespace pixhit::detail
