#pragma once
// The memory that moves work in. It is kept, so that warm moves do not allocate.

#include <pixhit/core/detail/sparse_array.hpp>
#include <pixhit/world/mover/memo.hpp>

namespace pixhit::detail {

struct PushScratch {
    struct Affected {
        std::int64_t front; // how far ahead it is
        std::uint32_t body;
        bool pushed;
    };
    struct Undo {
        std::uint32_t body;
        Vec2i position, remainder, last_motion;
    };
    struct Mark {
        std::uint64_t moved_at = 0, crushed_at = 0;
    };
    List<Affected> affected;
    List<Undo> journal;
    SparseArray<Mark> marks;
    std::uint64_t tick = 0;

    std::size_t memory_bytes() const { return bytes_of(affected, journal) + marks.memory_bytes(); }
};

class MoveScratch {
public:
    List<Vec2i> trail;             // of the latest plan
    List<Obstacle> nearby, others; // for the mover's ObstacleSet, and for one more
    PushScratch pushing;

    // A body gets its memo at its first move, even in the air, so that landing cannot allocate.
    BodyMemo& memo_of(const Scene& scene, std::uint32_t body) {
        const ChangeLog& edits = TerrainAccess::data(scene.terrain).changes;
        if (terrain_.get() != edits.identity().get() || scene_.get() != scene.changes.identity().get())
            start_afresh(edits, scene.changes);
        Owned<BodyMemo>& memo = memos_[body];
        if (!memo) {
            memo = Owned<BodyMemo>(new BodyMemo);
            ++memo_count_;
        }
        memo->bring_up_to_date(scene, scene.bodies[body]);
        return *memo;
    }

    // These let go of shapes that their bodies no longer have.
    void forget(std::uint32_t body) noexcept {
        if (Owned<BodyMemo>* const memo = memos_.find(body); memo && *memo) (*memo)->forget();
    }
    void forget_other_shapes(const Scene& scene) noexcept {
        memos_.for_each([&](std::size_t body, Owned<BodyMemo>& memo) {
            if (memo && (body >= scene.bodies.size() || !memo->is_for(scene.bodies[body]))) memo->forget();
        });
    }

    std::size_t memory_bytes() const {
        return bytes_of(trail, nearby, others) + pushing.memory_bytes() + memos_.memory_bytes() +
               memo_count_ * sizeof(BodyMemo);
    }

private:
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
