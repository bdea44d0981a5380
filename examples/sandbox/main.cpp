// Units on an occupancy grid. The grid says who is under the pointer and who is in the way; aircraft have a layer of
// their own, so they pass over ground units and leave no ghosts. Each unit finds its own way round the others.

#include "../common/app.hpp"
#include "../common/drag_box.hpp"
#include "art.hpp"

#include <map>

namespace {

constexpr int ground_layer = 0, air_layer = 1;

struct Kind {
    std::string name;
    Texture texture;
    Bitmask shape;
    int layer = ground_layer;
    int speed = 0; // pixels a frame; boulders have none
};

struct Unit {
    std::size_t kind = 0;
    bool selected = false;
    std::optional<Vec2i> goal{};
    std::vector<Vec2i> corners{}; // of its way there, the next one last
    int wait = 0;                 // frames until it looks for a way again
    int hit = 0;                  // whom it last ran into
    int hit_frames = 0;           // for how much longer that is shown
};

class Sandbox {
public:
    static constexpr const char* controls =
        "E: tank   A: aircraft   W: go there   click or drag: select   double click: all   "
        "right: properties   middle: delete   Del: delete all   Tab: overlay";

    explicit Sandbox(App& app) : field_(app.texture(draw_field(screen))) {
        const auto add_kind = [&](const char* name, const Image& image, int layer, int speed) {
            kinds_.push_back({name, app.texture(image), Bitmask::from_alpha(image.view()).centered(), layer, speed});
        };
        add_kind("tank", draw_tank(), ground_layer, 2);
        add_kind("aircraft", draw_aircraft(), air_layer, 4);
        for (const Vec2i position : {Vec2i{470, 150}, {720, 420}, {250, 460}}) {
            add_kind("boulder", draw_boulder(25 + position.x / 20), ground_layer, 0);
            create(app, kinds_.size() - 1, position);
        }
        for (int i = 0; i < 6; ++i) create(app, i < 4 ? 0 : 1, {90 + i % 2 * 60, 110 + i * 30});
    }

    void update(App& app) {
        pointer_ = app.mouse;
        if (app.pressed(SDLK_e)) create(app, 0, app.mouse);
        if (app.pressed(SDLK_a)) create(app, 1, app.mouse);
        for (const Click& click : app.clicks) on_click(click);
        if (const std::optional<Rect> box = drag_.update(app)) {
            for (auto& [id, unit] : units_)
                unit.selected = kinds_[unit.kind].speed > 0 && box->contains(grid_.position(id));
        }
        if (app.pressed(SDLK_DELETE)) {
            grid_.clear();
            units_.clear();
        }
        for (auto& [id, unit] : units_) {
            if (app.held(SDLK_w) && unit.selected && unit.goal != app.mouse) {
                unit.goal = app.mouse;
                unit.corners.clear();
            }
            app.timed([&, &id = id, &unit = unit] { drive(app, id, unit); });
        }
    }

    void draw(App& app) const {
        app.draw(field_, {});
        for (const int layer : {ground_layer, air_layer}) {
            for (const auto& [id, unit] : units_) {
                const Kind& kind = kinds_[unit.kind];
                if (kind.layer == layer) app.draw(kind.texture, grid_.position(id) - kind.shape.pivot());
            }
        }
        const Canvas canvas = app.canvas();
        if (app.overlay) draw_owners(canvas, grid_, 230);
        drag_.draw(app);
        Bitmask labelled(screen.x, screen.y);
        const Bitmask label = Bitmask::box(7 * letter_width, line_height);
        for (const auto& [id, unit] : units_) {
            const Vec2i position = grid_.position(id);
            if (unit.selected) draw_outline(canvas, kinds_[unit.kind].shape.grown(3).at(position), {255, 255, 140});
            if (!grid_.contains(unit.hit)) continue;
            draw_line(canvas, position, grid_.position(unit.hit), {255, 70, 60});
            Vec2i corner = position + Vec2i{-18, -26};
            while (overlaps(label.at(corner), labelled)) corner.y -= line_height;
            labelled.draw(label.at(corner));
            draw_text(canvas, corner, "hit #" + std::to_string(unit.hit), {255, 170, 150});
        }
        if (!grid_.contains(inspected_)) return;
        const Vec2i beside = grid_.position(inspected_) + Vec2i{28, -24};
        const Vec2i corner{std::min(beside.x, screen.x - 130), std::clamp(beside.y, 32, screen.y - 56)};
        draw_mask(canvas, Bitmask::box(128, 53).at(corner), {12, 14, 28, 220});
        draw_text(canvas, corner + Vec2i{6, 6}, properties(inspected_, "\n"));
    }

    std::string status() const {
        const auto selected =
            std::count_if(units_.begin(), units_.end(), [](const auto& entry) { return entry.second.selected; });
        const auto mobile = std::count_if(units_.begin(), units_.end(),
                                          [&](const auto& entry) { return kinds_[entry.second.kind].speed > 0; });
        return std::to_string(mobile) + " units, " + std::to_string(selected) + " selected; under the pointer: #" +
               std::to_string(grid_.owner_at(pointer_)) +
               (grid_.contains(inspected_) ? "; " + properties(inspected_, ", ") : "");
    }

private:
    void create(App& app, std::size_t kind, Vec2i position) {
        int id = 1;
        while (grid_.contains(id)) ++id;
        const auto placed = grid_.place(id, kinds_[kind].shape.at(position), kinds_[kind].layer);
        if (placed) {
            units_[id] = {kind};
        } else {
            app.say(placed.reason == Refusal::outside ? "no room: that is off the field"
                                                      : "no room: #" + std::to_string(placed.blocker) + " is there");
        }
    }

    void on_click(const Click& click) {
        const int clicked = grid_.owner_at(click.position); // the aircraft, if there is one above a tank
        if (click.button == SDL_BUTTON_RIGHT) inspected_ = clicked;
        if (click.button == SDL_BUTTON_MIDDLE && grid_.remove(clicked)) {
            units_.erase(clicked);
            for (auto& [id, unit] : units_) unit.hit = unit.hit == clicked ? 0 : unit.hit;
        }
        if (click.button != SDL_BUTTON_LEFT) return;
        for (auto& [id, unit] : units_) {
            unit.selected =
                kinds_[unit.kind].speed > 0 && (click.count >= 2 || id == clicked || (clicked != 0 && unit.selected));
        }
    }

    // Whatever stands on its layer now is a wall. If the goal is taken, it goes as near as it can.
    void plan(int id, Unit& unit) {
        Bitmask others(screen.x, screen.y);
        for (const auto& entry : units_) {
            const int other = entry.first;
            if (other != id && grid_.layer(other) == grid_.layer(id))
                others.draw(grid_.shape(other).at(grid_.position(other)));
        }
        const ClearanceMap map(grid_.shape(id), others, {0, 0, screen.x, screen.y});
        const Path path = finder_.find(map, grid_.position(id), *unit.goal, {.or_nearest = true}).path.value();
        unit.corners.assign(path.corners.rbegin(), path.corners.rend() - 1);
        unit.wait = 10 + id % 7;
        if (unit.corners.empty()) unit.goal.reset();
    }

    // move() is a jump, so it goes a pixel at a time, to stop right at whatever is in the way.
    void drive(App& app, int id, Unit& unit) {
        if (unit.hit != 0 && --unit.hit_frames == 0) unit.hit = 0;
        unit.wait = std::max(unit.wait - 1, 0);
        if (unit.goal && unit.corners.empty() && unit.wait == 0) plan(id, unit);
        for (int step = 0; !unit.corners.empty() && step < kinds_[unit.kind].speed; ++step) {
            const Vec2i way = unit.corners.back() - grid_.position(id);
            const auto moved =
                grid_.move(id, grid_.position(id) + Vec2i{std::clamp(way.x, -1, 1), std::clamp(way.y, -1, 1)});
            if (grid_.position(id) == unit.corners.back()) unit.corners.pop_back();
            if (moved) continue;
            unit.corners.clear();
            if (moved.blocker != 0 && moved.blocker != unit.hit)
                app.say("#" + std::to_string(id) + " was blocked by #" + std::to_string(moved.blocker));
            unit.hit = moved.blocker;
            unit.hit_frames = 45;
            return;
        }
    }

    std::string properties(int id, const std::string& between) const {
        const Vec2i position = grid_.position(id);
        return kinds_[units_.at(id).kind].name + " #" + std::to_string(id) + between + "at " +
               std::to_string(position.x) + " " + std::to_string(position.y) + between + "layer " +
               std::to_string(grid_.layer(id)) + between + std::to_string(grid_.shape(id).count()) + " pixels";
    }

    OccupancyGrid<> grid_{screen.x, screen.y};
    std::vector<Kind> kinds_;
    std::map<int, Unit> units_;
    Texture field_;
    PathFinder finder_;
    DragBox drag_;
    int inspected_ = 0;
    Vec2i pointer_;
};

} // namespace

int main(int argc, char** argv) { return run_game<Sandbox>("sandbox", {argv + 1, argv + argc}); }
