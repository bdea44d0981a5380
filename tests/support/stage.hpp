#pragma once
// A scene drawn in text, and played in every form that should make no difference.

#include "catch.hpp"
#include "scenes.hpp"

struct Picture {
    Bitmask solid, one_way; // `#` and `=`
    Vec2i start;            // `@`: the hero's top-left pixel

    Picture(Bitmask solid_pixels, Bitmask one_way_pixels, Vec2i hero)
        : solid(std::move(solid_pixels)), one_way(std::move(one_way_pixels)), start(hero) {}
    Picture(std::initializer_list<std::string_view> rows)
        : solid(static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size())), one_way(solid) {
        for (Vec2i p; const std::string_view row : rows) {
            for (p.x = 0; const char c : row) {
                solid.set(p, c == '#');
                one_way.set(p, c == '=');
                if (c == '@') start = p;
                ++p.x;
            }
            ++p.y;
        }
    }
};

enum class Form { terrain, one_body, many_bodies };

// Positions and motions are those of the picture, whichever way round the world is.
class Stage {
public:
    Stage(const Picture& picture, const Bitmask& shape, MoverSettings settings, Form form, int way) : way_(way) {
        world = World(Terrain(Bitmask(1200, 600), {-600, -200}));
        add(picture.solid, form, false);
        add(picture.one_way, form, true);
        hero = world.add({.shape = in_world(shape), .position = in_world(picture.start), .mover = settings});
    }

    Vec2i position() const { return in_world(world.position(hero)); }
    MoveResult move(Vec2f motion, int frames = 1, const MoveOptions& options = {}) {
        const Motion turned{motion.x * static_cast<float>(way_), motion.y};
        while (--frames > 0) world.move(hero, turned, options);
        return world.move(hero, turned, options);
    }

    World world;
    BodyId hero;

private:
    Vec2i in_world(Vec2i v) const { return {v.x * way_, v.y}; }
    Bitmask in_world(const Bitmask& mask) const { return way_ > 0 ? mask : mask.scaled(-1, 1); }

    void add(const Bitmask& pixels, Form form, bool one_way) {
        if (form == Form::terrain) {
            world.terrain().fill(in_world(pixels), one_way ? world.terrain().add_material(materials::platform) : 0);
            return;
        }
        const int side = form == Form::one_body ? 1000 : 7;
        for (int y = 0; y < pixels.height(); y += side) {
            for (int x = 0; x < pixels.width(); x += side) {
                const Bitmask part = pixels.cropped({x, y, side, side}).trimmed();
                if (part.any()) world.add({.shape = in_world(part), .kind = BodyKind::solid, .one_way = one_way});
            }
        }
    }

    int way_;
};

template <class Play>
void in_every_form(const Picture& picture, const Bitmask& shape, MoverSettings settings, Play play) {
    for (const Form form : {Form::terrain, Form::one_body, Form::many_bodies}) {
        for (const int way : {1, -1}) {
            CAPTURE(form, way, shape.width(), shape.height(), shape.count());
            Stage stage(picture, shape, settings, form, way);
            play(stage);
        }
    }
}

inline std::vector<Bitmask> all_feet() {
    return {Bitmask::box(4, 4),  Bitmask::box(9, 14),      Bitmask::circle(8),     Bitmask::circle(16),
            Bitmask::circle(31), Bitmask::ellipse(10, 22), Bitmask::ellipse(21, 9)};
}
