#pragma once
// Flips, turns and scaling of bits, all in integers.

#include <pixhit/core/detail/angle.hpp>
#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/mask/detail/stamp.hpp>

namespace pixhit::detail {

constexpr Word reversed(Word word) {
    word = (word >> 1 & 0x55555555U) | (word & 0x55555555U) << 1;
    word = (word >> 2 & 0x33333333U) | (word & 0x33333333U) << 2;
    word = (word >> 4 & 0x0F0F0F0FU) | (word & 0x0F0F0F0FU) << 4;
    return word >> 24 | (word >> 8 & 0xFF00U) | (word & 0xFF00U) << 8 | word << 24;
}

inline Bits flip_x(const Plane& from) {
    return Bits::from_words("Bitmask::flipped_x", from.width, from.height,
                            [&](int x, int y) { return reversed(from.word_at(from.width - 32 - x, y)); });
}

inline Bits flip_y(const Plane& from) {
    return Bits::from_words("Bitmask::flipped_y", from.width, from.height,
                            [&](int x, int y) { return from.column(x >> 5)[from.height - 1 - y]; });
}

inline Bits transpose(const Plane& from) {
    return Bits::build("Bitmask::transposed", from.height, from.width, [&](Plane& to) {
        for_each_tile(from.hull, [&](Point corner) {
            Word* rows = to.column(static_cast<int>(corner.y >> 5)) + corner.x;
            kernels().read_tile(from, corner.x, corner.y, rows);
            run_transpose_tile(rows);
        });
    });
}

// floor((start + n * step) / divisor) for n = 0, 1, 2 and so on, without dividing each time.
class Stepper {
public:
    Stepper(std::int64_t start, std::int64_t step, std::int64_t divisor)
        : divisor_(magnitude(divisor)), value_(floor_div(start * sign(divisor), divisor_)),
          rest_(start * sign(divisor) - value_ * divisor_), whole_step_(floor_div(step * sign(divisor), divisor_)),
          rest_step_(step * sign(divisor) - whole_step_ * divisor_) {}

    std::int64_t next() {
        const std::int64_t now = value_, carry = static_cast<std::int64_t>((rest_ += rest_step_) >= divisor_);
        rest_ -= divisor_ & -carry;
        value_ += whole_step_ + carry;
        return now;
    }

private:
    std::int64_t divisor_, value_, rest_, whole_step_, rest_step_;
};

// Fills row `y` from the source pixels that the two steppers name.
inline void sample_row(Plane& to, int y, const Stamp& source, Stepper across, Stepper downward) {
    for (int x = 0; x < to.width; x += 32) {
        Word word = 0;
        for (int bit = 0, end = lesser(32, to.width - x); bit < end; ++bit)
            word |= (source.get({across.next(), downward.next()}) ? 1U : 0U) << bit;
        to.column(x >> 5)[y] = word;
    }
}

inline Bits resize(const Plane& from, int width, int height) {
    return Bits::build("Bitmask::resized", width, height, [&](Plane& to) {
        for (int y = 0; y < height && width > 0; ++y) {
            const Stepper across(from.width, std::int64_t{2} * from.width, std::int64_t{2} * width);
            sample_row(to, y, {&from, {}}, across,
                       {(2 * y + 1) * std::int64_t{from.height}, 0, std::int64_t{2} * height});
        }
    });
}

// Scales and then rotates about the origin. Each new pixel takes the old pixel under its centre, so there are no holes.
class Similarity {
public:
    Similarity(const char* call, double degrees, double scale_x, double scale_y)
        : call_(call), turn_(direction_of(angle_of(call, degrees))), scale_{to_fixed(call, "the scale", scale_x, 17),
                                                                            to_fixed(call, "the scale", scale_y, 17)} {}

    // The pixels whose centres lie within the image of `box`.
    Box image_of(const Box& box) const {
        constexpr std::int64_t half = std::int64_t{1} << (unit_bits - 1);
        const auto times = [](std::int64_t fixed, std::int64_t unit) {
            return fixed / Motion::one * unit + fixed % Motion::one * unit / Motion::one;
        };
        Box image{INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
        for (const Point corner :
             {Point{box.left, box.top}, {box.right, box.top}, {box.left, box.bottom}, {box.right, box.bottom}}) {
            const std::int64_t x = corner.x * scale_.x, y = corner.y * scale_.y;
            if (greater(magnitude(x), magnitude(y)) > Motion::one << 28) {
                fail<std::length_error>(
                    call_, "the result reaches past the limit of 2^28 pixels from its pivot; use a smaller scale");
            }
            const std::int64_t column = ceil_div(times(x, turn_.x) - times(y, turn_.y) - half, 2 * half);
            const std::int64_t row = ceil_div(times(x, turn_.y) + times(y, turn_.x) - half, 2 * half);
            image = {lesser(image.left, column), lesser(image.top, row), greater(image.right, column),
                     greater(image.bottom, row)};
        }
        return image;
    }

    Bits sample(const Stamp& source, const Box& image) const {
        return Bits::build(call_, image.width(), image.height(), [&](Plane& to) {
            if (scale_.x == 0 || scale_.y == 0) return;
            constexpr std::int64_t rescale = std::int64_t{2} << (unit_bits - 16);
            for (int row = 0; row < to.height; ++row) {
                const std::int64_t x = 2 * image.left + 1, y = 2 * (image.top + row) + 1; // in half pixels
                sample_row(to, row, source, {x * turn_.x + y * turn_.y, 2 * turn_.x, scale_.x * rescale},
                           {y * turn_.x - x * turn_.y, -2 * turn_.y, scale_.y * rescale});
            }
        });
    }

private:
    const char* call_;
    Point turn_, scale_;
};

} // namespace pixhit::detail
