#pragma once
// The memory that moves work in. It is kept, so that warm moves do not allocate.

#include <pixhit/core/detail/sparse_array.hpp>
#include <pixhit/world/mover/near_bodies.hpp>
#include <pixhit/world/mover/recovery.hpp>

namespace pixhit::detail {

// What a commit notes about one body. Each is a tick, so nothing has to clear them.
struct Marks {
    std::uint64_t journaled = 0, crushed = 0, in_stack = 0, attached = 0, shoved = 0;
    std::uint64_t tried[2] = {}; // to be moved in a step of the mover, and in a step up within that
};

// A body as it was before a commit.
struct Undo {
    std::uint32_t body;
    Vec2i position, remainder, last_motion;
    std::uint32_t walked_at, moved_at;
    std::int32_t last_turn;
};

// Something that is yet to be done to a body within one step; see Pusher.
struct PushTask {
    enum class Job : std::uint8_t { carry, push, push_again, last_try, raise };
    enum class Cause : std::uint8_t { carrier, pusher_inside, pusher_behind };

    Job job;
    Cause cause;
    std::uint32_t body, by;
    Vec2i way;
    std::uint64_t raise_tick; // 0 unless it is part of a step up
};

struct Rider {
    std::uint32_t body;
    bool has_clear_way;
};

// A body near one that turns or changes shape.
struct Bystander {
    enum class Role : std::uint8_t { clear, rider, inside };

    std::uint32_t body;
    Role role;
    Point feet;    // of a rider, from the pivot, in raw units
    Point carried; // pixels
};

struct PushScratch {
    List<Undo> journal;
    List<PushTask> tasks;
    List<std::uint64_t> order;
    List<std::uint32_t> dependents;
    List<Rider> stack;
    List<Bystander> bystanders;
    List<std::uint32_t> crates;
    List<BodyId> load;
    SparseArray<Marks> marks;
    SparseArray<std::uint64_t> contact_marks; // a tick for each side of each target
    std::uint64_t tick = 0;

    std::size_t memory_bytes() const {
        return bytes_of(journal, tasks, order, dependents, stack, bystanders, crates, load) + marks.memory_bytes() +
               contact_marks.memory_bytes();
    }
};

class MoveScratch {
public:
    List<Vec2i> trail;             // of the latest plan
    List<Obstacle> nearby, others; // for the mover's ObstacleSet, and for one more
    NearBodies near_bodies;
    HeapQueue heap;
    PushScratch pushing;

    // A body gets its memo at its first move, even in the air, so that landing cannot allocate.
    BodyMemo& memo_of(const Scene& scene, std::uint32_t body) {
        const ChangeLog& edits = TerrainAccess::data(scene.terrain).changes;
        if (terrain_ != edits.identity() || scene_ != scene.changes.identity()) start_afresh(edits, scene.changes);
        Owned<BodyMemo>& memo = memos_[body];
        if (!memo) add(memo);
        // Games move their bodies in order. Among thousands, fetching the next memo early saves a quarter of a move.
        if (const Owned<BodyMemo>* const next = memos_.find(body + 1); next && *next) {
            PIXHIT_UNROLL
            for (std::size_t offset = 0; offset <= 256; offset += 64)
                PIXHIT_PREFETCH(reinterpret_cast<const char*>(&**next) + offset);
        }
        if (scene.index.has_any({scene.bodies[body].blocked_by, 0})) near_bodies.pairs.reserve(memo_count_);
        near_bodies.forget();
        memo->bring_up_to_date(scene, scene.bodies[body]);
        return *memo;
    }

    // These let go of shapes that their bodies no longer have.
    void forget(const Scene& scene, std::uint32_t body) noexcept {
        if (Owned<BodyMemo>* const memo = memos_.find(body); memo && *memo) (*memo)->forget();
        near_bodies.pairs.numbers.release(scene.bodies[body].shape);
    }
    void forget_other_shapes(const Scene& scene) noexcept {
        memos_.for_each([&](std::size_t body, Owned<BodyMemo>& memo) {
            if (memo && (body >= scene.bodies.size() || !memo->is_for(scene.bodies[body]))) memo->forget();
        });
        near_bodies.pairs.numbers.release_unused();
    }

    std::size_t memory_bytes() const {
        return bytes_of(trail, nearby, others) + near_bodies.memory_bytes() + pushing.memory_bytes() +
               memos_.memory_bytes() + memo_count_ * sizeof(BodyMemo);
    }

private:
    PIXHIT_COLD void add(Owned<BodyMemo>& memo) {
        trail.reserve(64); // so that a first walk, long after the first move, need not allocate
        pushing.journal.reserve(1);
        memo = Owned<BodyMemo>(new BodyMemo);
        ++memo_count_;
    }

    // Revisions mean nothing in another log.
    PIXHIT_COLD void start_afresh(const ChangeLog& terrain, const ChangeLog& scene) {
        memos_.for_each([](std::size_t /*body*/, Owned<BodyMemo>& memo) {
            if (memo) memo->forget();
        });
        terrain_ = terrain.identity();
        scene_ = scene.identity();
    }

    ChangeLog::Identity terrain_, scene_;
    SparseArray<Owned<BodyMemo>> memos_;
    std::size_t memo_count_ = 0;
};

} // namespace pixhit::detail
