#pragma once
// The mover that a game would write on pygame's masks. It steps up, snaps down, falls and stands on shelves, and
// nothing else, so its answers differ from ours on steep ground.

#include "support/pygame.hpp"
#include "walkers.hpp"

#ifdef PIXHIT_PEER_PYGAME
namespace bench {

class PlainMover {
public:
    explicit PlainMover(const WalkerScene& scene)
        : scene_(scene), level_(to_pygame(scene.level)), solid_(to_pygame(scene.level)),
          crater_(to_pygame(scene.crater)),
          platform_(to_pygame(Bitmask::box(WalkerScene::platform_width, WalkerScene::platform_height))) {
        for (const std::vector<Bitmask>& cycle : scene.sprites) {
            std::vector<PygameMask>& masks = sprites_.emplace_back();
            for (const Bitmask& picture : cycle) masks.push_back(to_pygame(picture));
        }
        for (const WalkerScene::Walker& walker : scene.walkers)
            walkers_.push_back(thing(sprites_[walker.sprite][0], walker.start));
        for (const Vec2i at : scene.platforms) platforms_.push_back(thing(platform_, at));
        if (!scene.planks.empty()) add_shelves();
    }

    std::uint64_t operator()() {
        std::uint64_t grounded = 0;
        for (int frame = 0; frame < WalkerScene::frames; ++frame, ++time_) {
            if (!scene_.craters.empty()) {
                if (WalkerScene::restarts(time_)) bitmask_draw(solid_.get(), level_.get(), 0, 0);
                const Vec2i at = scene_.craters[static_cast<std::size_t>(time_) % scene_.craters.size()];
                bitmask_erase(solid_.get(), crater_.get(), at.x, at.y);
            }
            for (std::size_t i = 0; WalkerScene::restarts(time_) && i < walkers_.size(); ++i)
                walkers_[i].position = scene_.walkers[i].start;
            for (Thing& platform : platforms_) platform.position.x += WalkerScene::platform_way(frame);
            for (std::size_t i = 0; i < walkers_.size(); ++i)
                grounded += (shelves_ ? walk<true>(i, frame) : walk<false>(i, frame)) ? 1U : 0U;
        }
        return grounded;
    }

private:
    struct Thing {
        Vec2i position, size;
        const bitmask_t* mask;
    };
    static Thing thing(const PygameMask& mask, Vec2i at) { return {at, {mask->w, mask->h}, mask.get()}; }

    // The lowest row of a walker's sprite, which is all that a shelf holds.
    struct Sole {
        PygameMask mask;
        int row = 0;
        bool on_shelf = false;
    };

    // Bodies fall a pixel at a time, so the top row of each shelf is enough.
    void add_shelves() {
        Bitmask tops(scene_.level.width(), scene_.level.height());
        for (const Vec2i corner : scene_.planks) tops.draw(Bitmask::box(scene_.plank.width(), 1).at(corner));
        shelves_ = to_pygame(tops);
        std::vector<Sole> by_sprite;
        for (const std::vector<Bitmask>& cycle : scene_.sprites) {
            const Bitmask& sprite = cycle[0];
            int row = sprite.height() - 1;
            while (!sprite.cropped({0, row, sprite.width(), 1}).any()) --row;
            by_sprite.push_back({to_pygame(sprite.cropped({0, row, sprite.width(), 1})), row});
        }
        for (const WalkerScene::Walker& walker : scene_.walkers) soles_.push_back(by_sprite[walker.sprite]);
    }

    void gather(const Thing& self) {
        constexpr int reach = 8;
        nearby_.clear();
        for (const Thing& other : scene_.twist == WalkerScene::Twist::blocking ? walkers_ : platforms_) {
            const Vec2i d = other.position - self.position;
            if (d.x < self.size.x + reach && -d.x < other.size.x + reach && d.y < self.size.y + reach &&
                -d.y < other.size.y + reach && &other != &self)
                nearby_.push_back(&other);
        }
    }

    bool blocked(const Thing& self, int x, int y) const {
        const Vec2i p = self.position + Vec2i{x, y};
        if (bitmask_overlap(solid_.get(), self.mask, p.x, p.y) != 0) return true;
        for (const Thing* other : nearby_) {
            if (bitmask_overlap(other->mask, self.mask, p.x - other->position.x, p.y - other->position.y) != 0)
                return true;
        }
        return false;
    }

    // Whether something holds the walker up, `drop` pixels lower. It tries first what held it last.
    template <bool with_shelves>
    bool held(std::size_t i, int drop) {
        const Thing& self = walkers_[i];
        if constexpr (!with_shelves) return blocked(self, 0, drop + 1);
        Sole& sole = soles_[i];
        const auto finds_shelf = [&] {
            const Vec2i p = self.position + Vec2i{0, sole.row + drop + 1};
            sole.on_shelf = bitmask_overlap(shelves_.get(), sole.mask.get(), p.x, p.y) != 0;
            return sole.on_shelf;
        };
        return sole.on_shelf ? finds_shelf() || blocked(self, 0, drop + 1)
                             : blocked(self, 0, drop + 1) || finds_shelf();
    }

    template <bool with_shelves>
    bool walk(std::size_t i, int frame) {
        WalkerScene::Walker& walker = scene_.walkers[i];
        Thing& self = walkers_[i];
        Vec2i& p = self.position;
        gather(self);
        if (const int picture = scene_.twist == WalkerScene::Twist::animation ? WalkerScene::picture(i, time_) : -1;
            picture >= 0) {
            self.mask = sprites_[walker.sprite][static_cast<std::size_t>(picture)].get();
            for (int lift = 0; lift < 16 && blocked(self, 0, 0); ++lift) --p.y;
        }
        for (const Thing* other : nearby_) {
            const Vec2i d = p - other->position;
            if (other->mask == platform_.get() && bitmask_overlap(other->mask, self.mask, d.x, d.y + 1) != 0 &&
                !blocked(self, WalkerScene::platform_way(frame), 0))
                p.x += WalkerScene::platform_way(frame);
        }
        const int way = walker.velocity > 0 ? 1 : -1;
        bool on_floor = held<with_shelves>(i, 0);
        for (int steps = std::abs(walker.velocity * (frame + 1) / 4 - walker.velocity * frame / 4); steps > 0;
             --steps) {
            int lift = 0, drop = 0;
            while (lift <= 4 && blocked(self, way, -lift)) lift += on_floor ? 1 : 5;
            if (lift > 4) {
                walker.velocity = -walker.velocity;
                break;
            }
            p += {way, -lift};
            while (on_floor && lift == 0 && drop <= 4 && !held<with_shelves>(i, drop)) ++drop;
            on_floor = on_floor && drop <= 4;
            p.y += on_floor ? drop : 0;
        }
        if (!on_floor && !held<with_shelves>(i, 0)) ++p.y;
        if (p.y > scene_.level.height()) p = walker.start;
        return on_floor;
    }

    WalkerScene scene_;
    PygameMask level_, solid_, crater_, platform_, shelves_;
    std::vector<std::vector<PygameMask>> sprites_;
    std::vector<Thing> walkers_, platforms_;
    std::vector<Sole> soles_;
    std::vector<const Thing*> nearby_;
    int time_ = 0;
};

} // namespace bench
#endif
