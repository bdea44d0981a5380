#pragma once
// All that a world keeps for one body.

#include <pixhit/core/motion.hpp>
#include <pixhit/world/body.hpp>

#include <cstdint>

namespace pixhit::detail {

inline constexpr std::uint32_t no_index = ~std::uint32_t{0};
inline constexpr int longest_step = 64, steepest_slope = 85;
inline constexpr int furthest_position = limits::world + (1 << 19); // of a part, whose root may be at the world's edge

inline constexpr Vec2i axes[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

// A Motion in half the room. Past 32,767 pixels it is the nearest that fits.
struct StoredMotion {
    Vec2i raw;

    StoredMotion() = default;
    explicit StoredMotion(Motion motion) : raw{saturated(motion.raw_x()), saturated(motion.raw_y())} {}
    static StoredMotion from_raw(Vec2i raw) {
        StoredMotion stored;
        stored.raw = raw;
        return stored;
    }
    Motion motion() const { return Motion::from_raw(raw.x, raw.y); }
};

struct Body {
    Bitmask shape;
    Vec2i position;
    Vec2i swept_from;             // where its way starts: at the last overlapping_pairs(), or after a teleport
    std::uint32_t generation = 0; // odd while alive
    Layers layer = 0, reports = 0, blocked_by = 0;
    bool one_way = false, swept = false;
    std::uint8_t kind = 0, mode = 0, step_height = 0, snap_distance = 0, max_slope = 0, recovery_distance = 0;
    std::uint8_t corner_correction = 0, quarter_turns = 0; // of `up`, clockwise
    bool constant_speed = false, pushable = false;
    StoredMotion remainder, last_motion;
    std::int32_t last_turn = 0; // in 1/65536 of a degree; it goes with last_motion
    std::uint64_t user_data = 0;
    // By State::clock: when it last called move(), and when it got its last_motion, by that or by being carried.
    std::uint32_t walked_at = 0, moved_at = 0;

    // A free slot has no use for its other fields, so the link to the next one takes no room.
    std::uint32_t& next_free() { return walked_at; }
    std::uint32_t next_free() const { return alive() ? 0 : walked_at; }

    bool alive() const { return (generation & 1U) != 0; }
    Stamp stamp() const { return stamp_of(shape.at(position)); }

    void forget_motion() {
        last_motion = {};
        last_turn = 0;
    }

    Vec2i up() const { return axes[quarter_turns]; }
    MoverSettings settings() const {
        return {static_cast<MoveMode>(mode), step_height,       snap_distance,  max_slope,
                recovery_distance,           corner_correction, constant_speed, up()};
    }

    // After require_settings().
    void set(const MoverSettings& settings) {
        mode = static_cast<std::uint8_t>(settings.mode);
        step_height = static_cast<std::uint8_t>(settings.step_height);
        snap_distance = static_cast<std::uint8_t>(settings.snap_distance);
        max_slope = static_cast<std::uint8_t>(settings.max_slope_degrees);
        recovery_distance = static_cast<std::uint8_t>(settings.recovery_distance);
        corner_correction = static_cast<std::uint8_t>(settings.corner_correction);
        constant_speed = settings.constant_speed;
        for (quarter_turns = 0; up() != settings.up;) ++quarter_turns;
    }
};

// A field as the hash and saves see it: one that is signed is taken by its bits.
template <class Number>
constexpr std::uint64_t bits_of(Number value) {
    if constexpr (std::is_signed_v<Number>)
        return static_cast<std::make_unsigned_t<Number>>(value);
    else
        return value;
}

// How one field of a body is hashed and saved.
struct Field {
    const char* name;    // for errors
    std::uint64_t limit; // the most that a save may hold; for a vector, on each axis and either side of 0
    int hash_bit;        // where it lies among the bits that are hashed
    int version = 1;     // the first save format that holds it
};
inline constexpr int body_hash_words = 10;

// The one list that the hash, saves and loads all follow, in the order of the save format. The shape, the generation
// and the list of free slots are kept apart, because they refer to other things. Inlined, it halves the time of a hash.
template <class SomeBody, class Visit>
PIXHIT_INLINE void for_each_field(SomeBody& body, Visit visit) {
    visit(body.position, Field{"a body's position", furthest_position, 0});
    visit(body.swept_from, Field{"a body's earlier position", furthest_position, 64});
    visit(body.remainder.raw, Field{"a body's remainder", Motion::one - 1, 320});
    visit(body.last_motion.raw, Field{"a body's last motion", INT_MAX, 384});
    visit(body.layer, Field{"a set of layers", layers::all, 160});
    visit(body.blocked_by, Field{"a set of layers", layers::all, 192});
    visit(body.reports, Field{"a set of layers", layers::all, 128});
    visit(body.one_way, Field{"a flag", 1, 256});
    visit(body.swept, Field{"a flag", 1, 264});
    visit(body.kind, Field{"a body's kind", static_cast<int>(BodyKind::sensor), 272});
    visit(body.mode, Field{"a body's mode", static_cast<int>(MoveMode::stop), 280});
    visit(body.step_height, Field{"step_height", longest_step, 288});
    visit(body.snap_distance, Field{"snap_distance", longest_step, 296});
    visit(body.max_slope, Field{"max_slope_degrees", steepest_slope, 304});
    visit(body.recovery_distance, Field{"recovery_distance", longest_step, 312});
    visit(body.user_data, Field{"user data", UINT64_MAX, 448});
    visit(body.walked_at, Field{"the time of a move", UINT32_MAX, 512, 2});
    visit(body.moved_at, Field{"the time of a move", UINT32_MAX, 544, 2});
    visit(body.corner_correction, Field{"corner_correction", longest_step, 576, 2});
    visit(body.constant_speed, Field{"a flag", 1, 584, 2});
    visit(body.quarter_turns, Field{"a body's up", 3, 592, 2});
    visit(body.pushable, Field{"a flag", 1, 600, 2});
    visit(body.last_turn, Field{"a body's last turn", UINT32_MAX, 608, 2});
}

inline void require_settings(const char* call, const MoverSettings& settings) {
    require_range(call, "mode", static_cast<int>(settings.mode), 0, static_cast<int>(MoveMode::stop));
    require_range(call, "step_height", settings.step_height, 0, longest_step);
    require_range(call, "snap_distance", settings.snap_distance, 0, longest_step);
    require_range(call, "max_slope_degrees", settings.max_slope_degrees, 0, steepest_slope);
    require_range(call, "recovery_distance", settings.recovery_distance, 0, longest_step);
    require_range(call, "corner_correction", settings.corner_correction, 0, longest_step);
    if (magnitude<std::int64_t>(settings.up.x) + magnitude<std::int64_t>(settings.up.y) != 1)
        fail(call, "up (", settings.up.x, ", ", settings.up.y,
             ") is out of range; pass (0, -1), (0, 1), (-1, 0) or (1, 0)");
}

inline void require_body_shape(const char* call, const Bitmask& shape) {
    for (const int part : {shape.pivot().x, shape.pivot().y})
        require_range(call, "the shape's pivot", part, -limits::pivot, limits::pivot);
}

} // namespace pixhit::detail
