#pragma once
// A world's state with its index, and the view of it as a set of obstacles.

#include <pixhit/world/filter.hpp>
#include <pixhit/world/index/slot_log.hpp>
#include <pixhit/world/index/spatial_index.hpp>
#include <pixhit/world/state/state.hpp>

#include <algorithm>

namespace pixhit::detail {

struct Scene : State {
    SpatialIndex index;
    ChangeLog changes; // to bodies that block another
    int pushable_count = 0, one_way_count = 0;
    std::uint64_t reshelvings = 0; // lets a query see that its visitor has changed the bodies
    SlotLog changed_slots;         // of every body, for TerrainClearance

    bool contains(BodyId id) const noexcept {
        return id.index < bodies.size() && bodies[id.index].generation == id.generation && (id.generation & 1U) != 0;
    }
    void require_body(const char* call, BodyId id) const {
        if (contains(id)) return;
        fail<std::out_of_range>(call, "body ", id.index, " of generation ", id.generation,
                                id ? " is stale" : " is null", "; test it with contains()");
    }
    const Body& body(const char* call, BodyId id) const {
        require_body(call, id);
        return bodies[id.index];
    }
    Body& body(const char* call, BodyId id) {
        require_body(call, id);
        return bodies[id.index];
    }

    std::uint32_t take_slot() {
        std::uint32_t slot = first_free;
        if (slot == no_index) {
            slot = static_cast<std::uint32_t>(bodies.size());
            if (slot == limits::bodies)
                fail<std::length_error>("World::add", "the limit of ", limits::bodies,
                                        " bodies is reached; remove some");
            index.reserve(slot + 1, bodies);
            grow_to(bodies, slot + 1);
        } else {
            first_free = std::exchange(bodies[slot].next_free(), 0);
        }
        ++bodies[slot].generation;
        ++alive;
        return slot;
    }

    // Every change of position comes here, so parts follow their parents through everything.
    void place(std::uint32_t i, Vec2i position) {
        extras.empty() ? place_alone(i, position) : place_family(i, position);
    }
    PIXHIT_NOINLINE void place_family(std::uint32_t top, Vec2i position) {
        const Vec2i by = position - bodies[top].position;
        extras.for_each_in_family(top, [&](std::uint32_t i) { place_alone(i, bodies[i].position + by); });
    }
    void place_alone(std::uint32_t i, Vec2i position) {
        Body& body = bodies[i];
        if (body.position == position) return;
        const Point by = widen(position) - widen(body.position);
        body.position = position;
        index.move(i, by);
        note_change(body, by);
    }

    PIXHIT_NOINLINE void insert(std::uint32_t i) {
        index.insert(i, bodies[i]);
        count_traits(bodies[i], 1);
        note_change(bodies[i]);
    }
    PIXHIT_NOINLINE void erase(std::uint32_t i) {
        note_change(bodies[i]);
        count_traits(bodies[i], -1);
        index.erase(i, bodies[i]);
        ++reshelvings;
    }
    // For a change of shape or of bits, which may put the body on another shelf.
    template <class Change>
    void reshelve(std::uint32_t i, Change change) {
        erase(i);
        change(bodies[i]);
        insert(i);
    }

    // After all the state was assigned.
    void rebuild() {
        index.rebuild(bodies);
        pushable_count = one_way_count = 0;
        for (const Body& body : bodies) count_traits(body, 1);
        changes.add_everything();
        changed_slots.add_everything();
        ++reshelvings;
    }

    void count_traits(const Body& body, int change) {
        pushable_count += body.pushable ? change : 0;
        one_way_count += body.one_way ? change : 0;
    }
    // The body has come `by` this far.
    void note_change(const Body& body, Point by = {}) {
        changed_slots.add(static_cast<std::uint32_t>(&body - bodies.data()), body.layer);
        if (!index.has_any({0, body.layer})) return;
        const Box hull = body.stamp().hull();
        if (!hull.empty()) changes.add(spanning(hull, hull.moved(Point{} - by)), body.layer);
    }

    bool any_body(const Box& region, const Wanted& wanted, FunctionRef<bool(std::uint32_t)> test) const {
        return index.has_any(wanted) && index.any_of(bodies, region, wanted, test);
    }
    // For the mover. Parts block nothing, whatever their layers.
    bool any_whole_body(const Box& region, const Wanted& wanted, FunctionRef<bool(std::uint32_t)> test) const {
        if (extras.empty()) return any_body(region, wanted, test);
        return any_body(region, wanted, [&](std::uint32_t i) { return !extras.is_part(i) && test(i); });
    }

    // What the body's shape turns about.
    Vec2i turning_point(std::uint32_t i) const { return bodies[i].position + extras.mirror_of(i).of({}); }
};

// Something that can be hit: a body, or one sheet of the terrain.
struct Obstacle {
    Stamp stamp;
    std::uint32_t body = no_index;
    bool one_way = false;
};

// Searches take this and are not templates, or each of their many callers would compile its own.
using ObstacleTest = FunctionRef<bool(const Obstacle&)>;

// What passes a filter.
class Selection {
public:
    Selection(const Scene& scene, Layers wanted, BodyId asker = {}, std::span<const BodyId> ignored = {},
              bool one_way = true)
        : scene_(scene), layers_(wanted), one_way_(one_way), asker_(asker), ignored_(ignored) {}
    Selection(const Scene& scene, const Filter& filter, Layers default_layers)
        : Selection(scene, filter.layers.value_or(default_layers), filter.ignore, filter.also_ignore, filter.one_way) {
        takes_sensors_ = filter.layers || (default_layers & layers::sensor) != 0;
        takes_parts_ = filter.parts;
    }

    const Scene& scene() const { return scene_; }
    bool takes_one_way() const { return one_way_; }
    BodyId asker() const { return asker_; }
    std::span<const BodyId> ignored() const { return ignored_; }

    // To ignore a body is to ignore its parts.
    bool ignores(std::uint32_t i) const {
        bool found = false;
        for (; i != no_index; i = scene_.extras.parent_of(i)) {
            const BodyId id = scene_.id_of(i);
            found |= id == asker_;
            for (const BodyId other : ignored_) found |= other == id;
        }
        return found;
    }
    bool accepts(std::uint32_t i) const {
        const Body& body = scene_.bodies[i];
        return (one_way_ || !body.one_way) &&
               (takes_sensors_ || static_cast<BodyKind>(body.kind) != BodyKind::sensor) &&
               (takes_parts_ || !scene_.extras.is_part(i)) && !ignores(i);
    }
    bool accepts(const Material& material) const {
        return (material.layer & layers_) != 0 && (one_way_ || !material.one_way);
    }
    bool accepts(const Sheet& sheet) const {
        return sheet.is_among(layers_, one_way_) && !plane_of(sheet.pixels).hull.empty();
    }
    Wanted wanted() const { return {layers_, 0}; }

    // Null unless it holds one sheet and no bodies.
    const Plane* only_sheet() const {
        const Plane* found = nullptr;
        int count = 0;
        for (const Sheet& sheet : TerrainAccess::data(scene_.terrain).ground.sheets()) {
            if (!accepts(sheet)) continue;
            found = &plane_of(sheet.pixels);
            ++count;
        }
        return count == 1 && !scene_.index.has_any(wanted()) ? found : nullptr;
    }

    PIXHIT_NOINLINE bool any_sheet(ObstacleTest test) const {
        const TerrainData& terrain = TerrainAccess::data(scene_.terrain);
        for (const Sheet& sheet : terrain.ground.sheets()) {
            if (accepts(sheet) &&
                test(Obstacle{{&plane_of(sheet.pixels), widen(terrain.origin)}, no_index, sheet.one_way}))
                return true;
        }
        return false;
    }

    PIXHIT_NOINLINE bool any_obstacle(const Box& region, ObstacleTest test) const {
        return any_sheet(test) || scene_.any_body(region, wanted(), [&](std::uint32_t i) {
            return accepts(i) && test(Obstacle{scene_.bodies[i].stamp(), i, scene_.bodies[i].one_way});
        });
    }

    // This makes it a set of obstacles for the searches in resolve/.
    template <class Test>
    bool any_of(const Box& region, Test test) const {
        return any_obstacle(region, [&](const Obstacle& obstacle) { return test(obstacle.stamp); });
    }

private:
    const Scene& scene_;
    Layers layers_;
    bool one_way_, takes_sensors_ = true, takes_parts_ = true;
    BodyId asker_;
    std::span<const BodyId> ignored_;
};

} // namespace pixhit::detail
