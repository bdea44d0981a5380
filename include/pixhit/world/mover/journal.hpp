#pragma once
// Puts back the bodies that a move has displaced, unless it is kept. That serves dry runs and failed allocations alike.
// Journals nest: what an inner one keeps, the outer one can still take back.

#include <pixhit/world/mover/scratch.hpp>

namespace pixhit::detail {

class Journal {
public:
    Journal(Scene& scene, PushScratch& scratch, std::uint32_t mover)
        : scene_(scene), scratch_(scratch), first_(scratch.journal.size()), clock_(scene.clock), tick_(++scratch.tick) {
        add(mover);
    }
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    ~Journal() {
        if (!is_kept_) take_back();
        if (first_ == 0) scratch_.journal.clear();
    }

    void keep() { is_kept_ = true; }
    // It stands for this journal in Marks.
    std::uint64_t tick() const { return tick_; }
    // How the mover was.
    const Undo& before() const { return scratch_.journal[first_]; }
    std::span<const Undo> others() const { return scratch_.journal.view().subspan(first_ + 1); }

    // Before any change to a body other than the mover.
    PIXHIT_NOINLINE void note(std::uint32_t body) {
        Marks& marks = scratch_.marks[body];
        if (body == before().body || marks.journaled == tick_) return;
        add(body);
        marks.journaled = tick_;
    }

private:
    void add(std::uint32_t i) {
        const Body& body = scene_.bodies[i];
        scratch_.journal.push_back(
            {i, body.position, body.remainder, body.last_motion, body.walked_at, body.moved_at, body.last_turn});
    }

    PIXHIT_COLD void take_back() noexcept {
        for (; scratch_.journal.size() > first_; scratch_.journal.pop_back()) {
            const Undo& undo = scratch_.journal.back();
            Body& body = scene_.bodies[undo.body];
            scene_.place(undo.body, undo.position);
            body.remainder = undo.remainder;
            body.last_motion = undo.last_motion;
            body.walked_at = undo.walked_at;
            body.moved_at = undo.moved_at;
            body.last_turn = undo.last_turn;
        }
        scene_.clock = clock_;
    }

    Scene& scene_;
    PushScratch& scratch_;
    std::size_t first_;
    std::uint32_t clock_;
    std::uint64_t tick_;
    bool is_kept_ = false;
};

// For floor_motion: it was moved by another, or has moved itself.
inline void note_motion(Scene& scene, Body& body, Point world_raw) {
    body.last_motion = {saturated(world_raw.x), saturated(world_raw.y)};
    body.moved_at = scene.clock;
    body.last_turn = 0;
}

} // namespace pixhit::detail
