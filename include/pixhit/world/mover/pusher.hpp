#pragma once
// Moves a body one pixel at a time, and with it the bodies that it blocks: each is pushed or carried, never both.
// Those may in turn push and carry others, so stacks of crates ride lifts.

#include <pixhit/core/detail/list.hpp>
#include <pixhit/world/move.hpp>
#include <pixhit/world/mover/scratch.hpp>

#include <algorithm>

namespace pixhit::detail {

// Puts every body back unless keep() is called. That serves dry runs and failed allocations alike.
class Pusher {
public:
    Pusher(Scene& scene, MoveScratch& scratch, std::uint32_t mover, MoveResult& result)
        : scene_(scene), scratch_(scratch.pushing), others_(scratch.others), result_(result), mover_(mover),
          first_tick_(++scratch_.tick) {
        scratch_.affected.clear();
        scratch_.journal.clear();
        mark_moved(mover);
    }
    Pusher(const Pusher&) = delete;
    Pusher& operator=(const Pusher&) = delete;

    ~Pusher() {
        for (const PushScratch::Undo& undo : scratch_.journal) {
            scene_.place(undo.body, undo.position);
            scene_.bodies[undo.body].remainder = undo.remainder;
            scene_.bodies[undo.body].last_motion = undo.last_motion;
        }
    }
    void keep() { scratch_.journal.clear(); }

    void step(Point way) {
        ++scratch_.tick;
        mark_moved(mover_);
        advance(mover_, way, 0);
    }

    ObstacleSet space_of(std::uint32_t i) const { return {scene_, i, scene_.bodies[i].shape, others_}; }

private:
    // Longer chains count as blocked, which bounds the stack.
    static constexpr int deepest_chain = 64;

    bool has_moved(std::uint32_t i) const { return scratch_.marks[i].moved_at == scratch_.tick; }

    void mark_moved(std::uint32_t i) {
        const Body& body = scene_.bodies[i];
        if (scratch_.marks[i].moved_at < first_tick_)
            scratch_.journal.push_back({i, body.position, body.remainder, body.last_motion});
        scratch_.marks[i].moved_at = scratch_.tick;
    }

    void advance(std::uint32_t i, Point way, int depth) {
        const Body& body = scene_.bodies[i];
        const Obstacle self{body.stamp(), i, body.one_way};
        const std::size_t first = scratch_.affected.size();
        scene_.any_body(self.stamp.hull().grown(1), {0, body.layer}, [&](std::uint32_t other) {
            const Stamp shape = scene_.bodies[other].stamp();
            if (other == i || touches(shape, self.stamp)) return false;
            const bool pushed = (!self.one_way || way == up) && touches(shape, self.stamp.moved(way));
            if (!pushed && !(touches(shape.moved(down), self.stamp) && rides(other, i))) return false;
            const Box box = shape.bounds();
            scratch_.affected.push_back({way.x > 0   ? box.right
                                         : way.x < 0 ? -box.left
                                         : way.y > 0 ? box.bottom
                                                     : -box.top,
                                         other, pushed});
            return false;
        });
        const std::size_t end = scratch_.affected.size();
        // The foremost go first, to make room for those behind.
        std::sort(scratch_.affected.data() + first, scratch_.affected.data() + end, [](const auto& a, const auto& b) {
            return a.front != b.front ? a.front > b.front : a.body < b.body;
        });
        scene_.place(i, body.position + narrow(way));

        for (std::size_t n = first; n < end; ++n) {
            const PushScratch::Affected other = scratch_.affected[n];
            if (!other.pushed) {
                carry(other.body, way, depth + 1);
            } else if (touches(scene_.bodies[other.body].stamp(), body.stamp()) &&
                       !push(other.body, way, i, depth + 1) && !self.one_way) {
                crush(other.body, i);
            }
        }
        scratch_.affected.resize(first);
    }

    bool rides(std::uint32_t rider, std::uint32_t support) const {
        const Body& body = scene_.bodies[rider];
        return body.settings().mode != MoveMode::top_down &&
               space_of(rider).obstacle_toward(widen(body.position), down).body == scene_.id_of(support);
    }

    bool can_step(std::uint32_t i, Point way) const {
        return space_of(i).can_step(widen(scene_.bodies[i].position), way);
    }

    void carry(std::uint32_t i, Point way, int depth) {
        if (depth > deepest_chain || has_moved(i) || !can_step(i, way)) return;
        mark_moved(i);
        advance(i, way, depth);
    }

    bool push(std::uint32_t i, Point way, std::uint32_t pusher, int depth) {
        if (depth > deepest_chain || has_moved(i)) return false;
        mark_moved(i);
        // Bodies that block each other pass the push along.
        while (!can_step(i, way)) {
            const std::uint32_t next = body_in_the_way(i, way);
            if (next == no_index || (scene_.bodies[next].blocked_by & scene_.bodies[i].layer) == 0 ||
                !push(next, way, i, depth + 1)) {
                const int lift = way.x != 0 ? lift_for(i, way, pusher) : 0;
                if (lift == 0) return false;
                for (int height = 0; height < lift; ++height) advance(i, up, depth);
                if (!can_step(i, way)) return false;
            }
        }
        advance(i, way, depth);
        return true;
    }

    std::uint32_t body_in_the_way(std::uint32_t i, Point way) const {
        const BodyId id = space_of(i).obstacle_toward(widen(scene_.bodies[i].position), way).body;
        return id ? id.index : no_index;
    }

    // The pusher has already moved into the body, so on the way up it is tested where it was.
    int lift_for(std::uint32_t i, Point way, std::uint32_t pusher) const {
        const Body& body = scene_.bodies[i];
        const ObstacleSet space = space_of(i);
        for (int height = 1; height <= body.step_height && body.settings().mode == MoveMode::platformer; ++height) {
            const Point raised = widen(body.position) - Point{0, height};
            const Stamp shape = space.shape_at(raised);
            const bool hits_head = space.any_obstacle(shape.hull().grown(1), [&](const Obstacle& obstacle) {
                return !obstacle.one_way && touches(obstacle.body == pusher ? shape.moved(way) : shape, obstacle.stamp);
            });
            if (hits_head) break;
            if (!space.blocked(raised + way)) return height;
        }
        return 0;
    }

    void crush(std::uint32_t i, std::uint32_t pusher) {
        if (scratch_.marks[i].crushed_at >= first_tick_) return;
        result_.crushed.push_back({scene_.id_of(i), scene_.id_of(pusher)});
        scratch_.marks[i].crushed_at = scratch_.tick;
    }

    Scene& scene_;
    PushScratch& scratch_;
    List<Obstacle>& others_;
    MoveResult& result_;
    std::uint32_t mover_;
    std::uint64_t first_tick_;
};

} // namespace pixhit::detail
