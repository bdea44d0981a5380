#pragma once
// What the hero and the foes share: a plain box that walks, with a hurtbox and a hitbox as its parts.

#include "sheet.hpp"

inline constexpr Layers hurtboxes = layers::user, hitboxes = layers::user << 1;
inline constexpr float gravity = 0.25F, fall_speed = 5;

inline Vec2f after_gravity(Vec2f velocity) { return {velocity.x, std::min(velocity.y + gravity, fall_speed)}; }

struct Fighter {
    static constexpr int reel_frames = 14;

    BodyId body, hurtbox, hitbox;
    int health = 0;
    int pose = 0;   // the frame of its sheet
    int reel = 0;   // frames for which a blow takes its control away
    int immune = 0; // frames for which its hurtbox stays off
    Vec2f velocity{};
    MoveResult last{};

    Fighter(World& world, Vec2i size, Vec2i feet, int full_health)
        : body(world.add({.shape = Bitmask::box(size.x, size.y).with_pivot({size.x / 2, size.y}),
                          .position = feet,
                          .reports = layers::none,
                          .mover = {.corner_correction = 2}})),
          hurtbox(world.add({.kind = BodyKind::sensor, .layer = hurtboxes, .reports = layers::none})),
          hitbox(world.add({.kind = BodyKind::sensor, .layer = hitboxes, .reports = hurtboxes})), health(full_health) {
        world.attach(hurtbox, body, {});
        world.attach(hitbox, body, {});
        last.position = feet;
    }

    Vec2i feet() const { return last.position; }
    int facing(const World& world) const { return world.mirrored(body) ? -1 : 1; }
    void face(World& world, int way) const {
        if (way != 0) world.set_mirrored(body, way < 0);
    }

    void move(World& world, bool drop_through = false) {
        last = world.move(body, velocity, {.drop_through = drop_through});
        if ((last.on_floor && velocity.y > 0) || (last.on_ceiling && velocity.y < 0)) velocity.y = 0;
    }

    // Masks are given as they were drawn, facing right. The world mirrors them.
    void show(World& world, const Sheet& sheet, int frame) {
        pose = frame;
        world.set_shape(hurtbox, sheet.mask(frame));
    }

    void recover(World& world) {
        reel = std::max(0, reel - 1);
        immune = std::max(0, immune - 1);
        world.set_enabled(hurtbox, immune == 0);
    }

    void take_blow(Vec2i from, int immune_frames) {
        if (immune > 0) return; // two hitboxes met it in one frame
        --health;
        reel = reel_frames;
        immune = immune_frames;
        velocity = {from.x < feet().x ? 1.25F : -1.25F, -2};
    }

    void draw(const App& app, const World& world, const Sheet& sheet) const {
        const Color tint = reel > 0              ? Color{255, 90, 90}
                           : immune / 4 % 2 == 1 ? Color{255, 255, 255, 110}
                                                 : Color{255, 255, 255};
        sheet.draw(app, pose, feet(), {.mirrored = world.mirrored(body), .tint = tint});
    }
};
