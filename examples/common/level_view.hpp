#pragma once
// Draws a loaded level as its editor does: tiles, animations, image layers and tile objects.

#include "app.hpp"

#if __has_include(<pixhit/io/level.hpp>) // the single header holds it already
#include <pixhit/io/level.hpp>
#endif

class LevelView {
public:
    // `origin` is the place in the level that the game calls (0, 0).
    LevelView(const App& app, Level level, Vec2i origin = {}) : level_(std::move(level)), origin_(origin) {
        Pictures pictures;
        for (const LevelLayer& layer : level_.layers) {
            if (!layer.visible) continue;
            for (const LayerTile& tile : layer.tiles) prepare(app, pictures, tile.sprite);
            if (!layer.image) continue;
            if (const Image* picture = open(pictures, *layer.image)) backdrops_[*layer.image] = app.texture(*picture);
        }
        for (const LevelObject& object : level_.objects) {
            if (is_shown(object)) prepare(app, pictures, object.sprite.value_or(0));
        }
    }

    const Level& level() const { return level_; }
    bool shows_anything() const { return !sprites_.empty() || !backdrops_.empty(); }
    // A line for each picture that could not be opened. What needs it is not drawn.
    const std::vector<std::string>& problems() const { return problems_; }

    // Every room, with its objects where the editor has them. `frame` is the time, in sixtieths of a second.
    void draw(const App& app, int frame) const {
        for (std::size_t room = 0; room < level_.rooms.size(); ++room) {
            draw_room(app, room, frame, [&](std::size_t layer) {
                for (const LevelObject& object : level_.objects) {
                    if (object.layer_index == layer) draw_object(app, object, object.position, frame);
                }
            });
        }
    }

    // Calls draw_over(index) after each layer, so that a game can put its characters between two.
    template <class DrawOver>
    void draw_room(const App& app, std::size_t room, int frame, DrawOver draw_over) const {
        const Rect bounds = moved(level_.rooms[room].bounds, -origin_);
        if (!meet(bounds, app.view())) return;
        app.clipped(bounds, [&] {
            for (std::size_t i = 0; i < level_.layers.size(); ++i) {
                if (level_.layers[i].room != room) continue;
                if (level_.layers[i].visible) draw_layer(app, level_.layers[i], bounds, frame);
                draw_over(i);
            }
        });
    }

    // Draws a tile object, as if its position in the level were `position`.
    void draw_object(const App& app, const LevelObject& object, Vec2i position, int frame) const {
        if (!is_shown(object)) return;
        // An object turns about its position, and a texture about its bottom-left corner.
        const Vec2f along = heading(object.rotation), across{-along.y, along.x},
                    arm = to_float(Vec2i{object.area.x, object.area.y + object.area.h} - object.position);
        const Vec2i hinge = position - origin_ + rounded(along * arm.x + across * arm.y);
        draw_sprite(app, object.sprite.value_or(0), {hinge.x, hinge.y - object.area.h, object.area.w, object.area.h},
                    level_.layers[object.layer_index], frame, object.rotation);
    }

private:
    struct Still {
        Texture texture;
        int ends = 0; // milliseconds into the animation
    };
    using Pictures = std::map<std::size_t, std::optional<Image>>;

    static Rect moved(Rect area, Vec2i by) { return {area.x + by.x, area.y + by.y, area.w, area.h}; }
    static bool meet(Rect a, Rect b) {
        return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
    }
    static Color tint_of(const LevelLayer& layer, float opacity = 1) {
        return mix({layer.tint.r, layer.tint.g, layer.tint.b, 0}, layer.tint, layer.opacity * opacity);
    }
    bool is_shown(const LevelObject& object) const {
        return object.sprite && object.visible && level_.layers[object.layer_index].visible;
    }

    // Null if it cannot be opened.
    const Image* open(Pictures& pictures, std::size_t index) {
        const auto [entry, is_new] = pictures.try_emplace(index);
        std::optional<Image>& picture = entry->second;
        const LevelImage& file = level_.images[index];
        if (is_new && (!file.path.empty() || !file.embedded.empty())) { // LDtk's own icons have neither
            Result<Image> loaded = file.embedded.empty() ? load_image(file.path) : decode_image(file.embedded);
            if (loaded) picture = std::move(*loaded);
            if (!loaded) problems_.push_back(loaded.error().message);
            if (picture && file.color_key) clear_color(*picture, *file.color_key);
        }
        return picture ? &*picture : nullptr;
    }

    static void clear_color(Image& picture, Color key) {
        const Bitmask kept = Bitmask::from_color_key(picture.view(), key);
        picture = paint(picture.width, picture.height, [&](int x, int y) {
            return kept.get({x, y}) ? color_of(picture, {x, y}) : transparent;
        });
    }

    // A Look has no diagonal flip, so each sprite gets a texture that is flipped already.
    static Image cut_out(const Image& picture, Rect source, std::uint32_t flips) {
        const bool is_transposed = (flips & TileMap::flip_diagonal) != 0;
        const Vec2i size = is_transposed ? Vec2i{source.h, source.w} : Vec2i{source.w, source.h};
        return paint(size.x, size.y, [&](int x, int y) {
            if ((flips & TileMap::flip_x) != 0) x = size.x - 1 - x;
            if ((flips & TileMap::flip_y) != 0) y = size.y - 1 - y;
            return color_of(picture, Vec2i{source.x, source.y} + (is_transposed ? Vec2i{y, x} : Vec2i{x, y}));
        });
    }

    std::vector<LevelFrame> frames_of(const LevelSprite& sprite) const {
        if (sprite.tileset) {
            const auto& tiles = level_.tilesets[*sprite.tileset].tiles;
            const auto tile = tiles.find(sprite.id);
            if (tile != tiles.end() && !tile->second.animation.empty()) return tile->second.animation;
        }
        return {{.image = sprite.image, .source = sprite.source}};
    }

    void prepare(const App& app, Pictures& pictures, std::uint32_t index) {
        if (sprites_.contains(index)) return;
        const LevelSprite& sprite = level_.sprites[index];
        int ends = 0;
        for (const LevelFrame& frame : frames_of(sprite)) {
            const Image* const picture = open(pictures, frame.image);
            if (!picture || frame.source.empty()) continue;
            ends += std::clamp(frame.milliseconds, 1, 60'000);
            sprites_[index].push_back({app.texture(cut_out(*picture, frame.source, sprite.flips)), ends});
        }
    }

    void draw_sprite(const App& app, std::uint32_t index, Rect area, const LevelLayer& layer, int frame,
                     float degrees = 0) const {
        const auto found = sprites_.find(index);
        if (found == sprites_.end()) return;
        const std::vector<Still>& stills = found->second;
        const auto now = static_cast<int>(std::int64_t{frame} * 1000 / 60 % stills.back().ends);
        const auto is_over = [&](const Still& still) { return still.ends <= now; };
        const Texture& texture = std::partition_point(stills.begin(), stills.end(), is_over)->texture;
        app.draw(texture, {0, 0, texture.size.x, texture.size.y}, area,
                 {.tint = tint_of(layer, level_.sprites[index].opacity), .degrees = degrees});
    }

    void draw_layer(const App& app, const LevelLayer& layer, Rect room, int frame) const {
        const Rect view = app.view();
        const Vec2f centre = to_float({view.x + view.w / 2 - room.x, view.y + view.h / 2 - room.y});
        const Vec2i shift = rounded({centre.x * (1 - layer.parallax.x), centre.y * (1 - layer.parallax.y)}) - origin_;
        if (layer.image && backdrops_.contains(*layer.image))
            draw_backdrop(app, backdrops_.at(*layer.image), layer, layer.origin + shift);
        for (const LayerTile& tile : layer.tiles) {
            const Vec2i corner = tile.position + shift, size = level_.sprites[tile.sprite].size;
            if (const Rect area{corner.x, corner.y, size.x, size.y}; meet(area, view))
                draw_sprite(app, tile.sprite, area, layer, frame);
        }
    }

    static void draw_backdrop(const App& app, const Texture& texture, const LevelLayer& layer, Vec2i corner) {
        const Rect view = app.view(), whole{0, 0, texture.size.x, texture.size.y};
        Vec2i end = corner + Vec2i{1, 1};
        if (layer.repeats_x) {
            corner.x = view.x + (corner.x - view.x) % whole.w - whole.w;
            end.x = view.x + view.w;
        }
        if (layer.repeats_y) {
            corner.y = view.y + (corner.y - view.y) % whole.h - whole.h;
            end.y = view.y + view.h;
        }
        for (int y = corner.y; y < end.y; y += whole.h) {
            for (int x = corner.x; x < end.x; x += whole.w)
                app.draw(texture, whole, moved(whole, {x, y}), {.tint = tint_of(layer)});
        }
    }

    Level level_;
    Vec2i origin_;
    std::map<std::uint32_t, std::vector<Still>> sprites_; // by index into Level::sprites
    std::map<std::size_t, Texture> backdrops_;            // by index into Level::images
    std::vector<std::string> problems_;
};
