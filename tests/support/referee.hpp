#pragma once
// Judges a call pixel by pixel, with none of the library's tests: a body that was free must end free and in the room
// where it began, unless it is named as crushed.
//
// A room is a connected piece of what is clear of a wall. Walls are the terrain, and any body that is closed.

#include <pixhit/pixhit.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <vector>

class Referee {
public:
    // Nothing outside `area` is looked at. The terrain must not change.
    Referee(const pixhit::World& world, pixhit::Rect area) : area_(area) {
        for (int y = 0; y < area.h; ++y) {
            for (int x = 0; x < area.w; ++x) {
                const auto material = world.terrain().material_at({area.x + x, area.y + y});
                ground_.push_back(material && !world.terrain().material(*material).one_way ? 1 : 0);
            }
        }
        rooms_ = rooms_of(ground_, area.w);
    }

    // Before a call.
    void watch(const pixhit::World& world) { before_ = seen_in(world); }

    // After it: what is wrong, or nothing.
    std::string fault(const pixhit::World& world, const pixhit::SmallList<pixhit::Crush, 4>& crushed) {
        const std::vector<Seen> after = seen_in(world);
        for (std::size_t i = 0; i < after.size(); ++i) {
            bool is_named = false;
            for (const pixhit::Crush& crush : crushed) is_named |= crush.body == after[i].id;
            if (after[i].offset != before_[i].offset && after[i].is_mirrored == before_[i].is_mirrored)
                return "part " + std::to_string(after[i].id.index) + " is left behind";
            if (is_named || !is_touched(after, i) || !is_free(before_, i)) continue;
            const std::string name = "body " + std::to_string(after[i].id.index);
            if (!is_free(after, i)) return name + " ends inside something";
            if (after[i].is_blocked_by_ground() && room_at(before_[i].pixel()) != room_at(after[i].pixel()))
                return name + " has crossed a wall";
            for (std::size_t wall = 0; wall < after.size(); ++wall) {
                if (blocks(after, wall, i) && before_[wall].form->is_closed && after[wall].form->is_closed &&
                    before_[wall].encloses(before_[i].pixel()) != after[wall].encloses(after[i].pixel()))
                    return name + " has crossed body " + std::to_string(after[wall].id.index);
            }
        }
        before_ = after;
        return {};
    }

private:
    // A shape's pixels, with a clear border of one.
    struct Form {
        pixhit::Bitmask mask;
        pixhit::Rect box; // from the pivot
        std::vector<pixhit::Vec2i> pixels;
        std::vector<int> rooms; // 0 in the shape, and 1 outside it
        bool is_closed = false; // it has one hollow

        int room_at(pixhit::Vec2i p) const { return box.contains(p) ? rooms[place_in(box, p)] : 1; }
    };
    struct Seen {
        pixhit::BodyId id;
        pixhit::Vec2i position;
        const Form* form;
        pixhit::Layers layer, blocked_by;
        bool one_way, is_mirrored;
        pixhit::Vec2i offset; // of a part, from its parent

        pixhit::Vec2i pixel() const { return position + form->pixels[0]; }
        bool is_blocked_by_ground() const { return (blocked_by & pixhit::layers::terrain) != 0; }
        bool covers(pixhit::Vec2i p) const { return form->room_at(p - position) == 0; }
        bool encloses(pixhit::Vec2i p) const { return form->room_at(p - position) > 1; }
        bool is_near(const Seen& other) const {
            const pixhit::Rect a = form->box, b = other.form->box;
            const pixhit::Vec2i d = other.position - position;
            return b.x + d.x < a.x + a.w && a.x < b.x + d.x + b.w && b.y + d.y < a.y + a.h && a.y < b.y + d.y + b.h;
        }
    };

    static std::size_t place_in(pixhit::Rect box, pixhit::Vec2i p) {
        return static_cast<std::size_t>(p.y - box.y) * static_cast<std::size_t>(box.w) +
               static_cast<std::size_t>(p.x - box.x);
    }

    // Numbers the 4-connected pieces of what is clear, from 1.
    static std::vector<int> rooms_of(const std::vector<char>& solid, int width) {
        const auto row = static_cast<std::size_t>(width);
        std::vector<int> rooms(solid.size());
        std::vector<std::size_t> open;
        int count = 0;
        const auto enter = [&](std::size_t at) {
            if (at >= solid.size() || solid[at] != 0 || rooms[at] != 0) return;
            rooms[at] = count;
            open.push_back(at);
        };
        for (std::size_t start = 0; start < solid.size(); ++start) {
            if (solid[start] != 0 || rooms[start] != 0) continue;
            ++count;
            for (enter(start); !open.empty();) {
                const std::size_t at = open.back();
                open.pop_back();
                if (at % row > 0) enter(at - 1);
                if (at % row + 1 < row) enter(at + 1);
                enter(at - row); // above the first row it wraps round, and so is past the end
                enter(at + row);
            }
        }
        return rooms;
    }

    const Form& form_of(pixhit::BodyId id, const pixhit::Bitmask& mask) {
        const Form*& last = last_forms_[id.index];
        if (last && last->mask == mask) return *last;
        const std::array key{mask.width(), mask.height(), mask.pivot().x, mask.pivot().y};
        for (auto [known, end] = forms_.equal_range(key); known != end; ++known) {
            if (known->second.mask == mask) return *(last = &known->second);
        }
        Form form{mask, {-mask.pivot().x - 1, -mask.pivot().y - 1, mask.width() + 2, mask.height() + 2}, {}, {}};
        std::vector<char> solid;
        for (int y = -1; y <= mask.height(); ++y) {
            for (int x = -1; x <= mask.width(); ++x) {
                solid.push_back(mask.get({x, y}) ? 1 : 0);
                if (solid.back() != 0) form.pixels.push_back(pixhit::Vec2i{x, y} - mask.pivot());
            }
        }
        form.rooms = rooms_of(solid, form.box.w);
        form.is_closed = std::ranges::max(form.rooms) == 2 && std::ranges::count(form.rooms, 2) > 400;
        return *(last = &forms_.emplace(key, std::move(form))->second);
    }

    std::vector<Seen> seen_in(const pixhit::World& world) {
        std::vector<Seen> all;
        world.for_each_body([&](pixhit::BodyId id) {
            const pixhit::Layers meets = world.enabled(id) && !world.parent(id) ? pixhit::layers::all : 0;
            all.push_back({id, world.position(id), &form_of(id, world.shape(id)), world.layer(id) & meets,
                           world.blocked_by(id) & meets, world.one_way(id), world.mirrored(id), offset_of(world, id)});
        });
        return all;
    }

    static pixhit::Vec2i offset_of(const pixhit::World& world, pixhit::BodyId id) {
        return world.parent(id) ? world.position(id) - world.position(world.parent(id)) : pixhit::Vec2i{};
    }

    int room_at(pixhit::Vec2i p) const { return area_.contains(p) ? rooms_[place_in(area_, p)] : -1; }

    static bool blocks(const std::vector<Seen>& all, std::size_t wall, std::size_t i) {
        return wall != i && !all[wall].one_way && (all[wall].layer & all[i].blocked_by) != 0;
    }
    bool has_changed(const std::vector<Seen>& after, std::size_t i) const {
        return after[i].position != before_[i].position || after[i].form != before_[i].form;
    }
    bool is_touched(const std::vector<Seen>& after, std::size_t i) const {
        bool touched = has_changed(after, i);
        for (std::size_t wall = 0; wall < after.size(); ++wall)
            touched = touched || (has_changed(after, wall) && blocks(after, wall, i) &&
                                  (after[wall].is_near(after[i]) || before_[wall].is_near(before_[i])));
        return touched;
    }
    bool is_free(const std::vector<Seen>& all, std::size_t i) const {
        const Seen& body = all[i];
        const auto has_pixel = [&](auto test) {
            return std::ranges::any_of(body.form->pixels, [&](pixhit::Vec2i p) { return test(body.position + p); });
        };
        if (body.is_blocked_by_ground() && has_pixel([&](pixhit::Vec2i p) { return room_at(p) == 0; })) return false;
        for (std::size_t wall = 0; wall < all.size(); ++wall) {
            if (blocks(all, wall, i) && all[wall].is_near(body) &&
                has_pixel([&](pixhit::Vec2i p) { return all[wall].covers(p); }))
                return false;
        }
        return true;
    }

    pixhit::Rect area_;
    std::vector<char> ground_;
    std::vector<int> rooms_;
    std::multimap<std::array<int, 4>, Form> forms_;
    std::map<std::uint32_t, const Form*> last_forms_;
    std::vector<Seen> before_;
};
