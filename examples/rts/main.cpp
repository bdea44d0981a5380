// Two thousand units of three sizes. Each size has a clearance map that follows the terrain, and each order a flow
// field for each size. Units never block each other; a soft push keeps them apart.

#include "../common/app.hpp"
#include "../common/drag_box.hpp"
#include "art.hpp"

namespace {

constexpr std::array diameters{4, 8, 14};
constexpr int sight_radius = 150, scout_spacing = 40, blast_diameter = 30;

struct Order {
    Vec2i goal;
    int spread = 0; // the radius that its units need round the goal
    std::array<FlowField, diameters.size()> fields{};
};

struct Unit {
    std::size_t size = 0;
    bool selected = true;
    std::shared_ptr<Order> order{};
    Motion remainder{};
};

class Rts {
public:
    static constexpr const char* controls = "drag: select   1, 2, 3: select a size   right click: go there   "
                                            "Space: shell the pointer   F: fog   Tab: where the largest fit";

    explicit Rts(App& app) : terrain_(draw_walls(screen)), ground_texture_(app.texture(ground_)) {
        for (const int diameter : diameters) {
            maps_.emplace_back(Bitmask::circle(diameter).centered()).update(terrain_);
            for (const bool selected : {false, true}) textures_.push_back(app.texture(draw_unit(diameter, selected)));
        }
        for (int i = 0; i < 2000; ++i) {
            const std::size_t size = i % 50 == 0 ? 2 : i % 7 == 0 ? 1 : 0;
            units_.push_back({size});
            members_.push_back({{30 + i % 41 * 6, 150 + i / 41 * 7}, (diameters[size] + 1) / 2});
        }
        repaint(terrain_.bounds());
    }

    void update(App& app) {
        select(app);
        has_fog_ = has_fog_ != app.pressed(SDLK_f);
        app.timed([&] {
            for (const Click& click : app.clicks) {
                if (click.button == SDL_BUTTON_RIGHT) give_order(click.position);
            }
            if (app.pressed(SDLK_SPACE)) shell(app.mouse);
            march();
            look_around();
        });
        for (const Rect area : terrain_.dirty()) repaint(area);
        terrain_.clear_dirty();
    }

    void draw(App& app) const {
        app.draw(ground_texture_, {});
        for (std::size_t i = 0; i < units_.size(); ++i) {
            const Texture& texture = textures_[2 * units_[i].size + (units_[i].selected ? 1 : 0)];
            app.draw(texture, members_[i].position - Vec2i{texture.size.x / 2, texture.size.y / 2});
        }
        const Canvas canvas = app.canvas();
        if (has_fog_) draw_mask(canvas, ~seen_, {10, 12, 30, 150});
        if (app.overlay)
            draw_outline(canvas, clearance(maps_.back().map().shape(), terrain_.solid(), terrain_.bounds()),
                         {255, 90, 200});
        for (const auto& order : orders_)
            draw_outline(canvas, Bitmask::circle(13).centered().at(order->goal), {255, 60, 60});
        drag_.draw(app);
    }

    std::string status() const {
        std::array<int, diameters.size()> past{};
        for (std::size_t i = 0; i < units_.size(); ++i) past[units_[i].size] += members_[i].position.x > 416 ? 1 : 0;
        return std::to_string(std::ranges::count_if(units_, &Unit::selected)) + " of " + std::to_string(units_.size()) +
               " selected; past the first wall: " + std::to_string(past[0]) + " small, " + std::to_string(past[1]) +
               " medium, " + std::to_string(past[2]) + " large";
    }

private:
    void select(const App& app) {
        const std::optional<Rect> box = drag_.update(app);
        for (std::size_t i = 0; i < units_.size(); ++i) {
            if (box) units_[i].selected = box->contains(members_[i].position);
            for (std::size_t size = 0; size < diameters.size(); ++size) {
                if (app.pressed(SDLK_1 + static_cast<int>(size))) units_[i].selected = units_[i].size == size;
            }
        }
    }

    void give_order(Vec2i goal) {
        const auto order = std::make_shared<Order>(Order{goal});
        int area = 0;
        for (Unit& unit : units_) {
            if (!unit.selected) continue;
            unit.order = order;
            area += diameters[unit.size] * diameters[unit.size];
        }
        order->spread = static_cast<int>(std::sqrt(area / 3.0));
        orders_.push_back(order);
        std::erase_if(orders_, [](const auto& old) { return old.use_count() == 1; });
        route(order);
    }

    // Where a size cannot reach the goal, it makes for the nearest place that its first unit can.
    void route(const std::shared_ptr<Order>& order) {
        for (std::size_t size = 0; size < diameters.size(); ++size) {
            const auto first = std::ranges::find_if(
                units_, [&](const Unit& unit) { return unit.order == order && unit.size == size; });
            if (first == units_.end()) continue;
            const Vec2i start = members_[static_cast<std::size_t>(first - units_.begin())].position;
            const ClearanceMap& map = maps_[size].map();
            order->fields[size] =
                FlowField(map, finder_.find(map, start, order->goal, {.or_nearest = true}).path.value().corners.back());
        }
    }

    void shell(Vec2i target) {
        if (terrain_.carve(Bitmask::circle(blast_diameter).centered().at(target)).pixels == 0) return;
        for (TerrainClearance& map : maps_) map.update(terrain_);
        for (const auto& order : orders_) route(order);
    }

    void march() {
        const std::span<const Motion> pushes = soft_push_.between(members_, 25);
        for (std::size_t i = 0; i < units_.size(); ++i) {
            Unit& unit = units_[i];
            Vec2i& position = members_[i].position;
            // The largest always make headway, or smaller ones bound for a narrow gap could pin one in its mouth.
            const Vec2f push = pushes[i].to_vec2f();
            unit.remainder += unit.size + 1 == diameters.size() ? push * (0.6F / std::max(length(push), 0.6F)) : push;
            if (unit.order && !has_arrived(position, *unit.order)) {
                const Vec2f way = to_float(unit.order->fields[unit.size].step(position).value_or(Vec2i{}));
                unit.remainder += way * (way.x != 0 && way.y != 0 ? 0.85F : 1.2F);
            }
            position = maps_[unit.size].map().slide(position, unit.remainder.whole());
            unit.remainder -= unit.remainder.whole();
        }
    }

    bool has_arrived(Vec2i position, const Order& order) const {
        if (length(to_float(position - order.goal)) > static_cast<float>(order.spread)) return false;
        const std::optional<Hit> wall = raycast(position, order.goal, terrain_.solid());
        return !wall || terrain_.solid().get(order.goal);
    }

    // Units that stand close together see much the same, so only one of them looks.
    void look_around() {
        seen_.clear();
        Bitmask has_scout(screen.x / scout_spacing + 1, screen.y / scout_spacing + 1);
        for (const CrowdMember& member : members_) {
            const Vec2i cell{member.position.x / scout_spacing, member.position.y / scout_spacing};
            if (has_scout.get(cell)) continue;
            has_scout.set(cell);
            const Patch view = visible_from(member.position, sight_radius, terrain_.solid(), Walls::seen);
            seen_.draw(view.mask.at(view.position));
        }
    }

    void repaint(Rect area) {
        for (Vec2i p{area.x, area.y}; p.y < area.y + area.h; ++p.y) {
            for (p.x = area.x; p.x < area.x + area.w; ++p.x)
                put(ground_, p, terrain_.solid().get(p) ? wall_color(p) : ground_color(p));
        }
        ground_texture_.upload(ground_, area);
    }

    Terrain terrain_;
    std::vector<TerrainClearance> maps_; // one for each size
    std::vector<Unit> units_;
    std::vector<CrowdMember> members_; // where each unit is
    std::vector<std::shared_ptr<Order>> orders_;
    PathFinder finder_;
    SoftPush soft_push_;
    Bitmask seen_{screen.x, screen.y};
    bool has_fog_ = true;
    DragBox drag_;

    Image ground_ = blank(screen.x, screen.y);
    Texture ground_texture_;
    std::vector<Texture> textures_;
};

} // namespace

int main(int argc, char** argv) { return run_game<Rts>("rts", {argv + 1, argv + argc}); }
