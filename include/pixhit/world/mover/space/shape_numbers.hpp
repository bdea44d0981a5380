#pragma once
// Gives each shape a number for caches to key on. No number is used twice, so what was cached for a shape that is gone
// need not be found and dropped.

#include <pixhit/core/detail/cache.hpp>
#include <pixhit/mask/bitmask.hpp>

namespace pixhit::detail {

class ShapeNumbers {
public:
    // The only call that allocates.
    void reset(std::size_t capacity) { shapes_.reset(capacity); }

    std::uint64_t number_of(const Bitmask& shape) {
        Numbered* const found = shapes_.find({&plane_of(shape)});
        return found && found->number != 0 ? found->number : add(shape, found);
    }

    // For a body that is about to lose this shape. One that the game still has is kept if it is small, since it is
    // likely to come back in an animation.
    PIXHIT_NOINLINE void release(const Bitmask& shape) noexcept {
        if (shapes_.capacity() == 0 || (plane_of(shape).span <= largest_kept && owners_of(shape) > 2)) return;
        if (Numbered* const found = shapes_.find({&plane_of(shape)})) *found = {};
    }
    void release_unused() noexcept {
        shapes_.for_each_value([](Numbered& shape) {
            if (owners_of(shape.pixels) == 1) shape = {};
        });
    }

    std::size_t memory_bytes() const { return shapes_.memory_bytes(); }

private:
    static constexpr int largest_kept = 256;

    struct Address {
        const Plane* plane = nullptr;

        std::size_t hash() const { return mixed(reinterpret_cast<std::uintptr_t>(plane)); }
        friend bool operator==(Address, Address) = default;
    };
    struct Numbered {
        Bitmask pixels; // holding it keeps its address from being reused
        std::uint64_t number = 0;
    };

    static std::size_t owners_of(const Bitmask& shape) { return MaskAccess::bits(shape).owners(); }

    PIXHIT_COLD std::uint64_t add(const Bitmask& shape, Numbered* released) {
        Numbered& entry = released ? *released : shapes_.add({&plane_of(shape)});
        entry = Numbered{shape, ++last_number_};
        return last_number_;
    }

    Cache<Address, Numbered> shapes_;
    std::uint64_t last_number_ = 0;
};

} // namespace pixhit::detail
