#pragma once
// Slimes crawl along their beat. Frogs hop along theirs, and at the hero if he comes near.

#include "fighter.hpp"

class Foe : public Fighter {
public:
    std::size_t room = 0;

    // The beat is a polyline in the map, and the foe starts at its first point.
    Foe(World& world, const LevelObject& beat)
        : Fighter(world, {12, 10}, beat.position, 2), room(beat.room), is_frog_(beat.class_name == "frog"),
          left_(beat.position.x), right_(beat.position.x) {
        for (const Vec2i point : beat.path) {
            left_ = std::min(left_, point.x);
            right_ = std::max(right_, point.x);
        }
    }

    const Sheet& sheet(const Sheets& sheets) const { return is_frog_ ? sheets.frog : sheets.slime; }

    void update(World& world, MoveContext& context, const Sheets& sheets, Vec2i hero) {
        recover(world);
        ++clock_;
        velocity = after_gravity(velocity);
        if (reel == 0 && last.on_floor) is_frog_ ? hop(world, context, hero) : crawl(world, context);
        move(world);
        show(world, sheet(sheets), choose_pose());
        world.set_shape(hitbox, sheet(sheets).mask(pose)); // all of it stings
        world.set_enabled(hitbox, reel == 0);
    }

private:
    static constexpr int rest_frames = 50, crouch_frames = 16;
    static constexpr int sitting = 0, crouching = 1, leaping = 2; // in frog.png

    bool strays(Vec2i to) const { return to.x < std::min(left_, feet().x) || to.x > std::max(right_, feet().x); }

    void crawl(World& world, MoveContext& context) {
        const MoveResult ahead = world.probe_next(context, body, last, Motion{2 * facing(world), 1});
        if (!ahead.on_floor || ahead.on_wall || strays(ahead.position)) face(world, -facing(world));
        velocity.x = 0.5F * static_cast<float>(facing(world));
    }

    void hop(World& world, MoveContext& context, Vec2i hero) {
        velocity.x = 0;
        const Vec2i to_hero = hero - feet();
        if (clock_ < rest_frames) return;
        if (std::abs(to_hero.x) < 90 && std::abs(to_hero.y) < 40) face(world, to_hero.x);
        if (clock_ < rest_frames + crouch_frames) return;
        clock_ = 0;
        for (const int way : {facing(world), -facing(world)}) {
            const Vec2f leap{1.25F * static_cast<float>(way), -3.5F};
            if (!lands_safely(world, context, leap)) continue;
            face(world, way);
            velocity = leap;
            return;
        }
    }

    // Plays the jump out beforehand, so that it never hops off its beat or down a drop.
    bool lands_safely(const World& world, MoveContext& context, Vec2f leap) const {
        MoveResult moved = last;
        for (int frame = 0; frame < 60; ++frame, leap = after_gravity(leap)) {
            moved = world.probe_next(context, body, moved, leap);
            if (moved.on_floor && leap.y > 0) return !strays(moved.position) && moved.position.y <= feet().y + 8;
            if (moved.on_ceiling && leap.y < 0) leap.y = 0;
        }
        return false;
    }

    int choose_pose() const {
        if (!is_frog_) return clock_ / 9 % 4;
        return !last.on_floor ? leaping : clock_ >= rest_frames ? crouching : sitting;
    }

    bool is_frog_ = false;
    int left_ = 0, right_ = 0;
    int clock_ = 0; // frames since it appeared, or since its last hop
};
