#pragma once
// Lists what a moving body runs into, each thing once for each side.

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/world/mover/free_space.hpp>
#include <pixhit/world/mover/scratch.hpp>

namespace pixhit::detail {

// Calls visit(target) for all that refuses a step: bodies in ascending order, then materials.
inline void for_each_in_the_way(const ObstacleSet& obstacles, Point position, Point way, List<std::uint64_t>& order,
                                FunctionRef<void(Target)> visit) {
    const Stamp here = obstacles.shape_at(position), there = obstacles.shape_at(position + way);
    const bool meets_one_way = way == down && obstacles.on_one_way(position);
    const auto refuses = [&](const Obstacle& obstacle) {
        return obstacle.one_way ? meets_one_way && OneWayPixels(obstacle.stamp, obstacles.frame()).hold_up(here)
                                : touches(there, obstacle.stamp);
    };
    bool meets_terrain = false;
    order.clear();
    obstacles.any_obstacle(there.hull(), [&](const Obstacle& obstacle) {
        if (!refuses(obstacle)) return false;
        meets_terrain = obstacle.body == no_index; // it comes last
        if (!meets_terrain) order.push_back(obstacle.body);
        return meets_terrain;
    });
    sort_keys(order.data(), order.size());
    for (const std::uint64_t index : order) visit({obstacles.scene().id_of(static_cast<std::uint32_t>(index))});
    if (meets_terrain) {
        const TerrainData& terrain = TerrainAccess::data(obstacles.scene().terrain);
        const Point origin = widen(terrain.origin);
        MaterialSet touched;
        for_each_tile(there.hull().moved(Point{} - origin) & terrain.ground.extent(), [&](Point corner) {
            const Tile met = there.tile(corner + origin) & terrain.ground.occupied(corner);
            if (met.any())
                add_materials_of(met & ~here.tile(corner + origin), terrain.ground.ids().find(corner), touched);
        });
        for (std::size_t number = 0; number < terrain.ground.materials().size(); ++number) {
            const auto id = static_cast<MaterialId>(number);
            const Material& material = terrain.ground.materials()[id];
            if (touched.contains(id) && obstacles.selection().accepts(material) && (meets_one_way || !material.one_way))
                visit({{}, id});
        }
    }
    if (!world_positions.contains(position + way)) visit({});
}

class Contacts {
public:
    Contacts(const FreeSpace& space, PushScratch& scratch, MoveResult& result)
        : space_(space), scratch_(scratch), result_(result) {}

    // After each change of position.
    void leave() { named_sides_ = 0; }

    // Adds what refuses a step that way.
    PIXHIT_NOINLINE void touch(Point way) {
        const unsigned side = Neighbours::flag(way);
        if ((named_sides_ & side) != 0) return;
        named_sides_ |= side;
        earlier_ = (std::exchange(sides_ever_, sides_ever_ | side) & side) != 0 ? result_.contacts.size() : 0;
        if (way.y > 0) body_below_ = {};
        const std::optional<FloorMaterials> materials = space_.materials_toward(way);
        if (!materials || (way.y <= 0 && !space_.blocked(way))) return name_all(narrow(way));
        for (const std::uint64_t index : space_.bodies_blocking(way))
            name({space_.obstacles().scene().id_of(static_cast<std::uint32_t>(index))}, way);
        std::optional<MaterialId> first = space_.terrain_blocks(way) ? materials->solid : std::nullopt,
                                  second = materials->one_way;
        if (first && second && *second < *first) std::swap(first, second);
        for (const std::optional<MaterialId> id : {first, second}) {
            if (id) add({{{}, id}, side_of(way)});
        }
    }

    // Calls visit(target) for all that refuses a step from here, and adds nothing.
    void look(Point way, FunctionRef<void(Target)> visit) const {
        for_each_in_the_way(space_.obstacles(), space_.position(), way, scratch_.order, visit);
    }
    // As of the last touch(down).
    BodyId body_below() const { return body_below_; }

private:
    static constexpr std::size_t longest_searched = 32;

    PIXHIT_NOINLINE void name_all(Vec2i step) {
        const Point way = widen(step);
        // A step to a free position is refused by steep ground below that, or else by the one-way slope underfoot.
        const bool is_free = way.x != 0 && !space_.blocked(way);
        const Point from = is_free && space_.blocked(way + down) ? way : Point{};
        for_each_in_the_way(space_.obstacles(), space_.position() + from, is_free ? down : way, scratch_.order,
                            [&](Target target) { name(target, way); });
    }

    Vec2i side_of(Point way) const { return narrow(space_.obstacles().frame().to_world(way)); }

    void name(const Target& target, Point way) {
        if (way == down && !body_below_) body_below_ = target.body;
        add({target, side_of(way)});
    }

    void add(const Contact& contact) {
        if (earlier_ == 0 || !is_among_earlier(contact)) result_.contacts.push_back(contact);
    }
    PIXHIT_NOINLINE bool is_among_earlier(Contact contact) {
        if (earlier_ > longest_searched) return is_marked(contact);
        for (std::size_t i = 0; i < earlier_; ++i) {
            if (result_.contacts[i] == contact) return true;
        }
        return false;
    }
    // Searching a long list for each new contact would take its length squared.
    PIXHIT_COLD bool is_marked(const Contact& contact) {
        const auto mark_of = [&](const Contact& c) -> std::uint64_t& {
            const std::size_t target = c.target.body       ? limits::materials + 1 + std::size_t{c.target.body.index}
                                       : c.target.material ? *c.target.material + std::size_t{1}
                                                           : 0;
            return scratch_.contact_marks[4 * target + (c.side.x != 0 ? 2U : 0U) + (c.side.x + c.side.y > 0 ? 1U : 0U)];
        };
        if (marked_ == 0) tick_ = ++scratch_.tick;
        for (; marked_ < earlier_; ++marked_) mark_of(result_.contacts[marked_]) = tick_;
        return mark_of(contact) == tick_;
    }

    const FreeSpace& space_;
    PushScratch& scratch_;
    MoveResult& result_;
    unsigned named_sides_ = 0; // at this position
    unsigned sides_ever_ = 0;  // anywhere
    std::size_t earlier_ = 0;  // how many contacts this touch() could repeat
    std::size_t marked_ = 0;   // how many contacts have tick_ as their mark
    std::uint64_t tick_ = 0;
    BodyId body_below_;
};

} // namespace pixhit::detail
