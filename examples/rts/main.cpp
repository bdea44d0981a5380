// Two thousand units of three sizes in one Crowd. Each size has a clearance map, which follows the terrain and the
// gate.

#include "../common/app.hpp"
#include "../common/drag_box.hpp"
#include "art.hpp"

namespace {

constexpr std::array diameters{4, 8, 14};
constexpr int sight_radius = 150, scout_spacing = 40, blast_diameter = 30;
constexpr Vec2i shut_gate{gateway.x, gateway.y}, open_gate{gateway.x, gateway.y - gateway.h};

struct Unit {
    UnitId id;
    std::size_t size = 0;
    bool selected = true;
};

class Rts {
public:
    static constexpr const char* controls = "drag: select   1, 2, 3: select a size   right click: go there   "
                                            "G: gate   Space: shell   F: fog   Tab: where the largest fit";

    explicit Rts(App& app) : world_(Terrain(draw_walls(screen))), ground_texture_(app.texture(ground_)) {
        gate_ =
            world_.add({.shape = Bitmask::box(gateway.w, gateway.h), .position = open_gate, .kind = BodyKind::solid});
        for (const int diameter : diameters) {
            maps_.emplace_back(Bitmask::circle(diameter).centered());
            for (const bool selected : {false, true}) textures_.push_back(app.texture(draw_unit(diameter, selected)));
        }
        for (int i = 0; i < 2000; ++i) {
            const std::size_t size = i % 50 == 0 ? 2 : i % 7 == 0 ? 1 : 0;
            const UnitDef def{.position = {30 + i % 41 * 6, 150 + i / 41 * 7},
                              .radius = diameters[size] / 2,
                              .speed = 1.2,
                              .map = static_cast<int>(size)};
            units_.push_back({crowd_.add(def), size});
        }
        repaint(world_.terrain().bounds());
    }

    void update(App& app) {
        select(app);
        has_fog_ = has_fog_ != app.pressed(SDLK_f);
        is_gate_open_ = is_gate_open_ != app.pressed(SDLK_g);
        app.timed([&] {
            for (const Click& click : app.clicks) {
                if (click.button == SDL_BUTTON_RIGHT) give_order(click.position);
            }
            if (app.pressed(SDLK_SPACE))
                world_.terrain().carve(Bitmask::circle(blast_diameter).centered().at(app.mouse));
            const int to_go = (is_gate_open_ ? open_gate : shut_gate).y - world_.position(gate_).y;
            world_.move(gate_, {0, std::clamp(to_go, -2, 2)});
            crowd_.step({&maps_[0].update(world_), &maps_[1].update(world_), &maps_[2].update(world_)});
            look_around();
        });
        for (const Rect area : world_.terrain().dirty()) repaint(area);
        world_.terrain().clear_dirty();
    }

    void draw(App& app) const {
        app.draw(ground_texture_, {});
        for (const Unit& unit : units_) {
            const Texture& texture = textures_[2 * unit.size + (unit.selected ? 1 : 0)];
            app.draw(texture, crowd_.position(unit.id) - Vec2i{texture.size.x / 2, texture.size.y / 2});
        }
        const Canvas canvas = app.canvas();
        draw_mask(canvas, world_.placed(gate_), {140, 84, 40});
        if (has_fog_) draw_mask(canvas, ~seen_, {10, 12, 30, 150});
        if (app.overlay)
            draw_outline(canvas, clearance(maps_.back().map().shape(), walls_, world_.terrain().bounds()),
                         {255, 90, 200});
        if (goal_) draw_outline(canvas, Bitmask::circle(13).centered().at(*goal_), {255, 60, 60});
        drag_.draw(app);
    }

    std::string status() const {
        const auto count = [&](auto test) { return std::to_string(std::count_if(units_.begin(), units_.end(), test)); };
        const auto past = [&](std::size_t size) {
            return count([&](const Unit& unit) { return unit.size == size && crowd_.position(unit.id).x > 416; });
        };
        const auto in_state = [&](UnitState state) {
            return count([&](const Unit& unit) { return crowd_.state(unit.id) == state; });
        };
        return count([](const Unit& unit) { return unit.selected; }) + " selected, " + in_state(UnitState::moving) +
               " moving, " + in_state(UnitState::cut_off) + " cut off; past the first wall: " + past(0) + " small, " +
               past(1) + " medium, " + past(2) + " large";
    }

private:
    void select(const App& app) {
        const std::optional<Rect> box = drag_.update(app);
        for (Unit& unit : units_) {
            if (box) unit.selected = box->contains(crowd_.position(unit.id));
            for (std::size_t size = 0; size < diameters.size(); ++size) {
                if (app.pressed(SDLK_1 + static_cast<int>(size))) unit.selected = unit.size == size;
            }
        }
    }

    void give_order(Vec2i goal) {
        goal_ = goal;
        for (const Unit& unit : units_) {
            if (unit.selected) crowd_.send(unit.id, goal);
        }
    }

    // Units that stand close together see much the same, so only one of them looks. Each frame has a quarter
    // of the scouts look, since all of them at once would not fit a browser's frame.
    void look_around() {
        walls_ = world_.terrain().solid();
        walls_.draw(world_.placed(gate_));
        Bitmask has_scout(screen.x / scout_spacing + 1, screen.y / scout_spacing + 1);
        for (const Unit& unit : units_) {
            const Vec2i eye = crowd_.position(unit.id);
            const Vec2i cell{eye.x / scout_spacing, eye.y / scout_spacing};
            if ((cell.x + cell.y) % 4 != quarter_ || has_scout.get(cell)) continue;
            has_scout.set(cell);
            const Patch view = visible_from(eye, sight_radius, walls_, Walls::seen);
            seen_so_far_.draw(view.mask.at(view.position));
        }
        quarter_ = (quarter_ + 1) % 4;
        if (quarter_ != 0) return;
        std::swap(seen_, seen_so_far_);
        seen_so_far_.clear();
    }

    void repaint(Rect area) {
        for (Vec2i p{area.x, area.y}; p.y < area.y + area.h; ++p.y) {
            for (p.x = area.x; p.x < area.x + area.w; ++p.x)
                put(ground_, p, world_.terrain().solid().get(p) ? wall_color(p) : ground_color(p));
        }
        ground_texture_.upload(ground_, area);
    }

    World world_;
    BodyId gate_;
    bool is_gate_open_ = true;
    std::vector<TerrainClearance> maps_; // one for each size
    Crowd crowd_;
    std::vector<Unit> units_;
    std::optional<Vec2i> goal_;
    Bitmask walls_; // with the gate
    Bitmask seen_{screen.x, screen.y}, seen_so_far_{screen.x, screen.y};
    int quarter_ = 0;
    bool has_fog_ = true;
    DragBox drag_;

    Image ground_ = blank(screen.x, screen.y);
    Texture ground_texture_;
    std::vector<Texture> textures_;
};

} // namespace

int main(int argc, char** argv) { return run_game<Rts>("rts", {argv + 1, argv + argc}); }
