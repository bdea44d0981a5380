#pragma once
// The names that code in the manual takes for granted.

#include <pixhit/io/stb_image.hpp>
#include <pixhit/pixhit.hpp>

#include <cstdio>

using namespace pixhit;

struct Fixtures {
    Motion remainder;
    Bitmask level, ship, sprite;
    ImageView image;
    Vec2i position;
    Vec2f velocity;
    World world;
    BodyId hero, lift;
    std::vector<std::uint8_t> pixels;
    std::vector<std::uint32_t> tile_ids;
    bool jump_pressed = false;
};
