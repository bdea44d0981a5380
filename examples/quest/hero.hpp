#pragma once
// The knight: running, jumping, climbing, swimming and the sword.

#include "fighter.hpp"

struct Keys {
    int way = 0, down = 0; // -1, 0 or 1
    bool jump = false, strike = false;
};

class Hero : public Fighter {
public:
    static constexpr int full_health = 5;

    Hero(World& world, Vec2i start) : Fighter(world, {10, height}, start, full_health) {}

    void update(World& world, const Sheets& sheets, Keys keys) {
        recover(world);
        if (reel > 0) keys = {};
        ++age_;
        swimming_ = is_in(world, layers::water, {0, -height / 2});
        const Vec2i rung{0, keys.down > 0 ? 0 : -1};
        climbing_ = reel == 0 && !keys.jump && (keys.down != 0 || (climbing_ && keys.way == 0)) &&
                    is_in(world, layers::ladder, rung);
        const bool can_push_off =
            last.on_floor || climbing_ || (swimming_ && !is_in(world, layers::water, {0, -height}));
        grace_ = can_push_off ? 6 : std::max(0, grace_ - 1);
        if (!swing_) face(world, keys.way);
        climbing_ ? climb(world, rung, keys) : steer(keys);
        move(world, keys.down > 0);
        swing(world, sheets.sword, keys.strike);
        show(world, sheets.knight, choose_pose());
    }

    void draw(const App& app, const World& world, const Sheets& sheets) const {
        Fighter::draw(app, world, sheets.knight);
        if (swing_) sheets.sword.draw(app, sword_frame(), feet(), {.mirrored = world.mirrored(body)});
    }

    // To ignore his body is to ignore his own hurtbox too.
    bool has_foe_ahead(const World& world) const {
        const Rect reach{feet().x - (facing(world) < 0 ? 28 : 0), feet().y - height, 28, height};
        return !world.query_rect(reach, {.layers = hurtboxes, .ignore = body}).empty();
    }

    const char* doing() const {
        return swing_            ? "striking"
               : climbing_       ? "climbing"
               : swimming_       ? "swimming"
               : last.floor_body ? "on a crate"
               : last.on_floor   ? "on the floor"
                                 : "in the air";
    }

private:
    static constexpr int height = 20, ladder_width = 16, sword_frames = 4, sword_frame_time = 4;
    static constexpr float run_speed = 1.75F, jump_speed = 4.5F, swim_speed = 1.25F;
    // The first frame of each animation in knight.png.
    static constexpr int standing = 0, running = 2, jumping = 6, climbing = 7, striking = 9;

    bool is_in(const World& world, Layers layer, Vec2i from_feet) const {
        return world.first_at(feet() + from_feet, {.layers = layer}).has_value();
    }

    // It slides to the middle of the ladder, so that it fits a shaft one tile wide.
    void climb(const World& world, Vec2i rung, Keys keys) {
        const auto ladder_at = [&](int x) { return is_in(world, layers::ladder, rung + Vec2i{x, 0}) ? 1 : 0; };
        velocity = to_float({ladder_at(ladder_width / 2 - 1) - ladder_at(-ladder_width / 2), keys.down});
    }

    void steer(Keys keys) {
        if (reel == 0) velocity.x = static_cast<float>(keys.way) * (swimming_ ? swim_speed : run_speed);
        const bool is_leaping_out = velocity.y < -2;
        if (swimming_ && !is_leaping_out) {
            const float wanted = keys.down == 0 ? 0.25F : static_cast<float>(keys.down) * swim_speed;
            velocity.y += (wanted - velocity.y) / 4;
        } else {
            velocity = after_gravity(velocity);
        }
        if (keys.jump && grace_ > 0) {
            velocity.y = -jump_speed;
            grace_ = 0;
        }
    }

    int sword_frame() const { return swing_.value_or(0) / sword_frame_time; }

    void swing(World& world, const Sheet& sword, bool strike) {
        if (swing_) ++*swing_;
        if (strike && !swing_) swing_ = 0;
        if (sword_frame() == sword_frames || climbing_ || reel > 0) swing_.reset();
        world.set_enabled(hitbox, swing_.has_value());
        world.set_shape(hitbox, sword.mask(sword_frame()));
    }

    int choose_pose() const {
        if (swing_) return striking + sword_frame();
        if (climbing_) return climbing + (feet().y / 6 & 1);
        if (swimming_) return running + age_ / 10 % 4;
        if (!last.on_floor) return jumping;
        return velocity.x != 0 ? running + age_ / 6 % 4 : standing + age_ / 30 % 2;
    }

    std::optional<int> swing_; // frames since the blow began
    int age_ = 0;
    int grace_ = 0; // frames for which a jump still works
    bool climbing_ = false, swimming_ = false;
};
