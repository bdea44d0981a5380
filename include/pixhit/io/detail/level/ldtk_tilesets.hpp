#pragma once
// LDtk's tilesets, and the sprites that are cut from them.

#include <pixhit/io/detail/level/level_plan.hpp>

namespace pixhit::detail {

class LdtkTilesets {
public:
    LdtkTilesets(Node definitions, LevelPlan& plan) : plan_(plan), input_(plan.input) {
        for (const Node source : definitions.items()) {
            if (input_.ok()) read(source);
        }
    }

    // An index into Level::tilesets.
    std::optional<std::size_t> find(Node uid) const {
        const auto found = indexes_.find(uid.printed());
        return found != indexes_.end() ? std::optional(found->second) : std::nullopt;
    }

    // Fills in the sprite's image and ID. `cell` is from its top-left corner.
    std::uint32_t sprite_for(LevelSprite sprite, Rect cell, Node id) {
        const Rect source = sprite.source;
        const auto [entry, is_new] = sprites_.try_emplace(
            {static_cast<std::int64_t>(*sprite.tileset), source.x, source.y, source.w, source.h, sprite.size.x,
             sprite.size.y, sprite.flips, LevelInput::rounded(sprite.opacity * 255.0), cell.x, cell.y, cell.w});
        if (!is_new) return entry->second;
        LevelTileset& set = plan_.level.tilesets[*sprite.tileset];
        const std::int64_t pitch = set.tile_size.x + set.spacing;
        sprite.image = *set.image;
        sprite.id = static_cast<std::uint32_t>(id ? input_.whole(id, "a tile ID")
                                                  : (source.y - set.margin) / pitch * set.columns +
                                                        (source.x - set.margin) / pitch);
        const LevelProperties& tags = set.tiles[sprite.id].properties = described_[*sprite.tileset][sprite.id];
        Naming naming;
        for (const auto& [tag, value] : tags) {
            if (tag != "data") naming.classes.emplace_back(tag);
        }
        input_.spend_bytes(sizeof(TilePlan), tags);
        plan_.tiles.push_back(
            {plan_.marks.with_id(plan_.marks.of(Subject::tile, naming), set.name, sprite.id), {source.w, source.h}});
        return entry->second = plan_.add_sprite(sprite, {plan_.tiles.size() - 1, cell});
    }

    bool tags_solid_tiles(std::size_t tileset) const { return solid_.contains(tileset); }

private:
    void read(Node source) {
        const std::size_t index = indexes_[source["uid"].printed()] = plan_.level.tilesets.size();
        input_.place = "tileset " + in_quotes(source["identifier"].text());
        const int side = input_.size(source["tileGridSize"], "the tile size", 1);
        LevelTileset set{source["identifier"].printed(),
                         plan_.pictures.add(source["relPath"].text()),
                         {side, side},
                         input_.size(source["padding"], "padding", 0),
                         input_.size(source["spacing"], "spacing", 0)};
        // LDtk counts a tile that is only partly there.
        const auto across = [&](const char* name) {
            return greater(0, input_.size(source[name], name, 0) - 2 * set.margin + side + set.spacing - 1) /
                   (side + set.spacing);
        };
        set.columns = across("pxWid");
        plan_.marks.note_tileset(set.name,
                                 set.columns > 0 ? std::int64_t{set.columns} * across("pxHei") : limits::level_reach);
        input_.spend_bytes(sizeof(set) + set.name.size());
        plan_.level.tilesets.push_back(std::move(set));

        std::map<std::uint32_t, LevelProperties>& tiles = described_.emplace_back();
        const auto tile = [&](Node id) -> LevelProperties& {
            return tiles[static_cast<std::uint32_t>(input_.whole(id, "a tile ID"))];
        };
        for (const Node tag : source["enumTags"].items()) {
            const std::string name(tag["enumValueId"].text());
            const Marks marks = plan_.marks.of(Subject::tile, {{name}});
            if (marks.collides == true && !marks.is_ignored && !tag["tileIds"].items().empty()) solid_.insert(index);
            for (const Node id : tag["tileIds"].items()) {
                if (input_.spend_bytes(sizeof(LevelTileInfo) + name.size())) tile(id)[name] = "true";
            }
        }
        for (const Node entry : source["customData"].items()) tile(entry["tileId"])["data"] = entry["data"].printed();
        input_.place.clear();
    }

    LevelPlan& plan_;
    LevelInput& input_;
    std::map<std::string, std::size_t> indexes_; // by UID
    std::vector<std::map<std::uint32_t, LevelProperties>> described_;
    std::set<std::size_t> solid_;
    std::map<std::array<std::int64_t, 12>, std::uint32_t> sprites_;
};

} // namespace pixhit::detail
