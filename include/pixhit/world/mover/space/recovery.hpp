#pragma once
// Getting a body out of what it overlaps, without crossing anything that it was clear of.

#include <pixhit/world/mover/space/reachable.hpp>

namespace pixhit::detail {

// All terrain is one obstacle, so it is judged by pixels. A retreat covers no ground outside the box where it began.
// Digging may, but no part of the shape may pass from air into ground.
enum class Escape { retreat, dig };

// `way` is in the world's axes.
PIXHIT_COLD inline bool enters_ground(const Stamp& shape, Point way, const Stamp& ground, Escape escape,
                                      const Box& start) {
    const Stamp next = shape.moved(way);
    const auto enters_within = [&](const Box& part) {
        const Box area = part & next.hull();
        if (!any_pixel_in(ground, area)) return false;
        if (escape == Escape::dig && summary_in(ground, area | area.moved(Point{} - way)) == has_set) return false;
        return first_pixel_of(area,
                              [&](Point corner) {
                                  const Tile allowed = escape == Escape::dig
                                                           ? shape.tile(corner) | ground.tile(corner - way)
                                                           : tile_of(start, corner);
                                  return next.tile(corner) & ground.tile(corner) & ~allowed;
                              })
            .has_value();
    };
    const Box all = next.hull();
    if (escape == Escape::dig) return enters_within(all);
    return enters_within({all.left, all.top, all.right, start.top}) ||
           enters_within({all.left, start.bottom, all.right, all.bottom}) ||
           enters_within({all.left, all.top, start.left, all.bottom}) ||
           enters_within({start.right, all.top, all.right, all.bottom});
}

// The offsets at which a buried shape touches what it began in, and those at which it touches anything else. They are
// worked out a tile at a time, as a search comes to them.
class BurialMap {
public:
    explicit BurialMap(const ObstacleSet& obstacles) : obstacles_(obstacles), shape_(obstacles.shape_at({})) {}

    bool is_still_inside(Pixels offset) { return bit(&Part::inside, offset); }
    bool meets_another(Pixels offset) { return bit(&Part::others, offset); }

private:
    static constexpr int side = 5, first_offset = -16 * side; // in tiles, and in pixels
    static_assert(longest_step < -first_offset);

    struct Part {
        Word inside[32], others[32];
    };

    bool bit(Word (Part::*rows)[32], Pixels offset) {
        const Point p = obstacles_.frame().to_world(offset) - Point{first_offset, first_offset};
        const std::int64_t number = (p.y >> 5) * side + (p.x >> 5);
        if ((known_ >> number & 1U) == 0) work_out(number);
        return ((parts_[number].*rows)[p.y & 31] >> (p.x & 31) & 1U) != 0;
    }
    PIXHIT_COLD void work_out(std::int64_t number) {
        Part& part = parts_[number] = {};
        const Point corner{first_offset + number % side * 32, first_offset + number / side * 32};
        Stamp last;
        obstacles_.any_of(swept_hull(shape_, box_at(corner, 32, 32)), [&](const Stamp& solid) {
            const bool is_twin = solid.plane == last.plane && solid.corner == last.corner; // as in a heap
            if (!is_twin)
                add_blocked_offsets(shape_, corner, 32, solid, touches(shape_, solid) ? part.inside : part.others);
            last = solid;
            return false;
        });
        known_ |= 1U << number;
    }

    const ObstacleSet& obstacles_;
    Stamp shape_;
    Part parts_[side * side];
    Word known_ = 0;
};

// Of the terrain that blocks it: the materials that the body covers at this offset.
PIXHIT_COLD inline MaterialSet materials_covered(const ObstacleSet& obstacles, Pixels offset) {
    const Ground& ground = TerrainAccess::data(obstacles.scene().terrain).ground;
    const Stamp shape = obstacles.shape_at(offset);
    const Point origin = widen(obstacles.scene().terrain.origin());
    MaterialSet covered;
    obstacles.any_sheet([&](const Obstacle& sheet) {
        for_each_tile(shape.hull().moved(Point{} - origin) & (sheet.one_way ? Box{} : ground.extent()),
                      [&](Point corner) {
                          add_materials_of(shape.tile(corner + origin) & sheet.stamp.tile(corner + origin),
                                           ground.ids().find(corner), covered);
                      });
        return false;
    });
    return covered;
}

// True if the new shape of a buried body is in no body and no material that the old one is clear of.
PIXHIT_COLD inline bool enters_nothing_new(const ObstacleSet& with_old_shape, const ObstacleSet& with_new_shape) {
    const Stamp before = with_old_shape.shape_at({}), after = with_new_shape.shape_at({});
    const auto is_entered = [&](const Stamp& solid) { return touches(after, solid) && !touches(before, solid); };
    return !with_new_shape.any_of(after.hull(), is_entered) &&
           materials_covered(with_old_shape, {}).contains(materials_covered(with_new_shape, {}));
}

// The nearest way out, in `strides`. It digs only if it cannot retreat, because ground that was filled up against a
// wall cannot be told from that wall.
PIXHIT_COLD inline std::optional<Way> find_way_out(const ObstacleSet& obstacles, int reach, int lean,
                                                   List<Stride>& strides) {
    const Stamp at_start = obstacles.shape_at({});
    const Box start_box = at_start.bounds();
    const auto began_in = [&](const Obstacle& sheet) { return !sheet.one_way && touches(at_start, sheet.stamp); };
    const bool is_in_ground = obstacles.any_sheet(began_in), may_be_held = obstacles.may_hold_one_way();
    Escape escape = Escape::retreat;
    BurialMap map(obstacles);
    const bool has_materials = is_in_ground && !TerrainAccess::data(obstacles.scene().terrain).ground.ids().empty();
    const MaterialSet began_in_materials = has_materials ? materials_covered(obstacles, {}) : MaterialSet{};
    const auto goes_deeper = [&](Pixels from, Pixels way) {
        if (has_materials && !began_in_materials.contains(materials_covered(obstacles, from + way))) return true;
        return obstacles.any_sheet([&](const Obstacle& sheet) {
            return began_in(sheet) && enters_ground(obstacles.shape_at(from), obstacles.frame().to_world(way),
                                                    sheet.stamp, escape, start_box);
        });
    };
    const auto can_step = [&](Pixels from, Pixels way) {
        if (!world_positions.contains(obstacles.position_at(from + way)) || map.meets_another(from + way)) return false;
        if (may_be_held && way == down && obstacles.on_one_way(from)) return false;
        return !is_in_ground || !map.is_still_inside(from + way) || !goes_deeper(from, way);
    };
    if (!is_in_ground) {
        // Steps are then so quick to try that there is no need to know first if there is anywhere to go.
        const std::optional<Pixels> out =
            nearest_reachable(reach, lean, can_step, [&](Pixels offset) { return !map.is_still_inside(offset); });
        return out ? std::optional(way_to(*out, can_step, strides)) : std::nullopt;
    }
    const std::optional<Pixels> nearest = nearest_free(obstacles, reach, lean);
    if (!nearest) return std::nullopt;
    if (const std::optional<Way> retreat = find_room(obstacles, *nearest, reach, lean, can_step, strides))
        return retreat;
    escape = Escape::dig;
    return find_room(obstacles, *nearest, reach, lean, can_step, strides);
}

// A body's heap is the bodies that it overlaps and blocks, and that block it.
struct HeapSize {
    int all = 0, with_lower_index = 0;
};

PIXHIT_NOINLINE inline HeapSize find_heap(const ObstacleSet& obstacles, IndexSet& heap) {
    const Stamp shape = obstacles.shape_at({});
    HeapSize size;
    heap.clear();
    obstacles.any_obstacle(shape.hull(), [&](const Obstacle& other) {
        if (other.body == no_index || other.one_way ||
            !is_blocked_by(obstacles.scene().bodies[other.body], obstacles.body()) || !touches(shape, other.stamp))
            return false;
        heap.add(other.body);
        ++size.all;
        size.with_lower_index += other.body < obstacles.self() ? 1 : 0;
        return false;
    });
    return size;
}

// Frees a buried body; empty if it is stuck. If there is no way out, `obstacles` ignores the body's heap from then on,
// so that a crowd on one spot can walk apart. Only the first few of a heap look for one: otherwise each would search
// among all the others, in vain, every frame.
PIXHIT_COLD inline std::optional<Way> recover(ObstacleSet& obstacles, int reach, int lean, IndexSet& heap,
                                              List<Stride>& strides) {
    constexpr int most_searchers = 6;
    const HeapSize size = find_heap(obstacles, heap);
    if (size.with_lower_index < most_searchers) {
        const std::optional<Way> out = find_way_out(obstacles, reach, lean, strides);
        if (out || size.all == 0) return out;
    }
    obstacles.ignored.heap = &heap;
    return obstacles.blocked({}) ? find_way_out(obstacles, reach, lean, strides) : Way{};
}

} // namespace pixhit::detail
