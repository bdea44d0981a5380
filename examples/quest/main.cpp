// A knight, a key and a door, in three rooms made in Tiled. Hitboxes and hurtboxes are parts, cut from the sprite
// sheets.

#include "../common/level_view.hpp"
#include "adventure.hpp"
#include "overlay.hpp"

#include <pixhit/io/tiled.hpp>

#ifndef QUEST_ASSETS
#define QUEST_ASSETS "quest/assets"
#endif

namespace {

// Throws one line that names the file and what is wrong with it.
std::unique_ptr<LevelView> open_map(const App& app, const std::string& path) {
    Result<Level> level = load_tiled(path);
    if (!level) throw std::runtime_error(level.error().message);
    if (!find_start(*level)) throw std::runtime_error(path + ": the map has no start; add a point named 'hero'");
    for (const std::string& warning : level->warnings) std::fprintf(stderr, "%s\n", warning.c_str());
    auto map = std::make_unique<LevelView>(app, std::move(*level));
    if (!map->problems().empty()) throw std::runtime_error(map->problems().front());
    return map;
}

class Quest {
public:
    static constexpr const char* controls =
        "arrows: run, climb, swim, drop   Space: jump   X: sword   R: start again   "
        "Tab: overlay   find the key, and take the crystal from the keep";

    explicit Quest(App& app, const std::string& path = QUEST_ASSETS "/quest.world")
        : map_(open_map(app, path)), sheets_(app, QUEST_ASSETS), now_(map_->level()) {
        app.zoom = 2;
    }

    void update(App& app) {
        if (app.pressed(SDLK_r)) now_ = Adventure(map_->level());
        const Keys keys{.way = app.axis(SDLK_LEFT, SDLK_RIGHT),
                        .down = app.axis(SDLK_UP, SDLK_DOWN),
                        .jump = app.pressed(SDLK_SPACE),
                        .strike = app.pressed(SDLK_x)};
        app.timed([&] { now_.update(sheets_, keys); });
        app.follow(now_.hero.feet(), room().bounds);
    }

    void draw(App& app) const {
        const std::size_t stage = stage_layer();
        map_->draw_room(app, now_.room, now_.frame, [&](std::size_t layer) {
            for (const Thing& thing : now_.things) {
                if (thing.object->layer_index == layer && now_.world.enabled(thing.body))
                    map_->draw_object(app, *thing.object, now_.world.position(thing.body), now_.frame);
            }
            if (layer != stage) return;
            for (const Foe& foe : now_.foes) foe.draw(app, now_.world, foe.sheet(sheets_));
            now_.hero.draw(app, now_.world, sheets_);
        });
        if (app.overlay) draw_overlay(app, now_.world);
        draw_belongings(app);
        if (now_.outcome != Outcome::playing) draw_ending(app);
    }

    std::string status() const {
        const Vec2i feet = now_.hero.feet();
        const char* const doing = now_.outcome == Outcome::won    ? "won"
                                  : now_.outcome == Outcome::lost ? "lost"
                                                                  : now_.hero.doing();
        return room().name + ", at " + std::to_string(feet.x) + " " + std::to_string(feet.y) + ", " + doing +
               ", health " + std::to_string(now_.hero.health) + ", keys " + std::to_string(now_.keys_held) + ", foes " +
               std::to_string(now_.foes.size()) + (now_.hero.has_foe_ahead(now_.world) ? ", foe ahead" : "");
    }

private:
    static constexpr int full_heart = 2, empty_heart = 3, key = 4; // in things.png

    const LevelRoom& room() const { return map_->level().rooms[now_.room]; }

    // Characters are drawn over the room's layer "Things", and so behind its water; or else over its top layer.
    std::size_t stage_layer() const {
        const std::vector<LevelLayer>& all = map_->level().layers;
        std::size_t stage = 0;
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (all[i].room != now_.room) continue;
            stage = i;
            if (all[i].name == "Things") break;
        }
        return stage;
    }

    void draw_belongings(const App& app) const {
        for (int i = 0; i < Hero::full_health + now_.keys_held; ++i) {
            const int icon = i >= Hero::full_health ? key : i < now_.hero.health ? full_heart : empty_heart;
            sheets_.things.draw(app, icon, app.camera + Vec2i{26 + 12 * i, 33});
        }
    }

    void draw_ending(App& app) const {
        const std::string_view text = now_.outcome == Outcome::won ? "the crystal is yours. press R to play again"
                                                                   : "you have fallen. press R to try again";
        const Rect view = app.view();
        const Vec2i middle = app.camera + Vec2i{view.w, view.h} / 2;
        draw_mask(app.canvas(), Bitmask::box(view.w, 30).centered().at(middle), {12, 14, 28, 220});
        draw_text(app.canvas(), middle - Vec2i{letter_width * static_cast<int>(text.size()) / 2, 4}, text,
                  {255, 214, 120});
    }

    std::unique_ptr<LevelView> map_; // on the heap, since the adventure points into it
    Sheets sheets_;
    Adventure now_;
};

} // namespace

int main(int argc, char** argv) { return run_game<Quest>("quest", {argv + 1, argv + argc}); }
