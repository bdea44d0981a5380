#pragma once
// The mover's caches, and the memory that it works in. That is kept, so that warm moves do not allocate.

#include <pixhit/world/mover/apply/scratch.hpp>
#include <pixhit/world/mover/memo.hpp>

#include <memory>

namespace pixhit::detail {

class MoveScratch {
public:
    WindowScratch space;
    List<Stride> escape, walk; // of the latest plan
    IndexSet heap, contacts;
    ApplyScratch apply;

    // For a call that changes a shape.
    Nearby& fresh_nearby() {
        space.nearby.forget();
        return space.nearby;
    }

    // Each move starts with this. A body gets its memo at its first, even in the air, so that landing cannot allocate.
    BodyMemo& start_move(const Scene& scene, std::uint32_t body) {
        const ChangeLog& edits = TerrainAccess::data(scene.terrain).changes;
        if (terrain_ != edits.identity() || scene_ != scene.changes.identity()) start_afresh(edits, scene.changes);
        std::unique_ptr<BodyMemo>& memo = memos_[body];
        if (!memo) add(memo);
        // Games move their bodies in order. Among thousands, fetching the next memo early saves a quarter of a move.
        if (const std::unique_ptr<BodyMemo>* const next = memos_.find(body + 1); next && *next) {
            PIXHIT_UNROLL
            for (std::size_t offset = 0; offset <= 256; offset += 64)
                PIXHIT_PREFETCH(reinterpret_cast<const char*>(next->get()) + offset);
        }
        if (scene.index.has_any({scene.bodies[body].blocked_by, 0})) space.bodies.pairs.reserve(memo_count_);
        space.nearby.forget();
        memo->bring_up_to_date(scene, scene.bodies[body]);
        return *memo;
    }

    // Before a body loses its shape, or changes what blocks it.
    void forget(const Scene& scene, std::uint32_t body) noexcept {
        if (std::unique_ptr<BodyMemo>* const memo = memos_.find(body); memo && *memo) (*memo)->forget();
        space.bodies.pairs.numbers.release(scene.bodies[body].shape);
    }
    // Lets go of shapes that their bodies no longer have.
    void forget_other_shapes(const Scene& scene) noexcept {
        memos_.for_each([&](std::size_t body, std::unique_ptr<BodyMemo>& memo) {
            if (memo && (body >= scene.bodies.size() || !memo->is_for(scene.bodies[body]))) memo->forget();
        });
        space.bodies.pairs.numbers.release_unused();
    }

    std::size_t memory_bytes() const {
        return space.memory_bytes() + bytes_of(escape, walk) + heap.memory_bytes() + contacts.memory_bytes() +
               apply.memory_bytes() + memos_.memory_bytes() + memo_count_ * sizeof(BodyMemo);
    }

private:
    PIXHIT_COLD void add(std::unique_ptr<BodyMemo>& memo) {
        walk.reserve(64); // so that a first walk, long after the first move, need not allocate
        memo = std::make_unique<BodyMemo>();
        ++memo_count_;
    }

    // Revisions mean nothing in another log.
    PIXHIT_COLD void start_afresh(const ChangeLog& terrain, const ChangeLog& scene) {
        memos_.for_each([](std::size_t /*body*/, std::unique_ptr<BodyMemo>& memo) {
            if (memo) memo->forget();
        });
        terrain_ = terrain.identity();
        scene_ = scene.identity();
    }

    ChangeLog::Identity terrain_, scene_;
    SparseArray<std::unique_ptr<BodyMemo>> memos_;
    std::size_t memo_count_ = 0;
};

} // namespace pixhit::detail
