#pragma once
// The names that code in the manual takes for granted.

#include <pixhit/io/stb_image.hpp>
#include <pixhit/pixhit.hpp>

#include <cassert>
#include <cstdio>
#include <set>

using namespace pixhit;

struct Fixtures {
    Motion remainder, ball_velocity;
    Bitmask level, ship, sprite, torso, fist;
    ImageView image, picture;
    Vec2i position;
    Vec2f velocity;
    World world;
    BodyId hero, lift, ball;
    std::vector<std::uint8_t> pixels;
    std::vector<std::uint32_t> tile_ids;
    bool jump_pressed = false, is_punching = false;
    int way = 0;

    void hurt(BodyId character);
    void draw(ImageView drawn, Vec2i top_left, bool is_flipped);
};
