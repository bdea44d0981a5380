#pragma once
// The pictures of a level. Each is listed once, and opened only when its pixels are asked for.

#include <pixhit/io/detail/level/level_input.hpp>
#include <pixhit/io/stb_image.hpp>

namespace pixhit::detail {

struct Picture {
    Bitmask opaque;
    Bitmask visible; // however faint
};

class Pictures {
public:
    Pictures(LevelInput& input, std::vector<LevelImage>& images) : input_(input), images_(images) {}

    // `relative` is from the file being read.
    std::size_t add(std::string_view relative, std::string_view color_key = {}, std::vector<std::byte> embedded = {}) {
        const FilePath path = relative.empty() ? FilePath() : input_.beside(relative);
        if (embedded.empty()) {
            const auto [entry, is_new] = indexes_.try_emplace({path, std::string(color_key)}, images_.size());
            if (!is_new) return entry->second;
        }
        input_.spend_bytes(sizeof(LevelImage) + path.native().size() + embedded.size());
        images_.push_back({path, std::move(embedded), color_in(color_key)});
        return images_.size() - 1;
    }

    const Result<Picture>& open(std::size_t index) {
        const auto known = opened_.find(index);
        return known != opened_.end() ? known->second : opened_.emplace(index, read(images_[index])).first->second;
    }

private:
    Result<Picture> read(const LevelImage& image) {
        if (!input_.ok()) return input_.error();
        const bool is_embedded = !image.embedded.empty();
        if (!is_embedded && image.path.empty())
            return Error{"its picture is missing, or is one of LDtk's own, which have no image file"};
        const Result<std::vector<std::byte>> bytes = is_embedded ? image.embedded : input_.try_to_read(image.path);
        const Result<Image> pixels = bytes ? decode_image(*bytes) : bytes.error();
        if (!pixels) return about_file(is_embedded ? "its embedded picture" : image.path, pixels.error().message);
        if (!input_.spend_pixels(pixels->width, pixels->height)) return input_.error();
        const ImageView view = pixels->view();
        if (!image.color_key) return Picture{Bitmask::from_alpha(view), Bitmask::from_alpha(view, 0)};
        return Picture{Bitmask::from_color_key(view, *image.color_key),
                       Bitmask::from_alpha(view, 0) ^ Bitmask::from_color(view, *image.color_key)};
    }

    LevelInput& input_;
    std::vector<LevelImage>& images_;
    std::map<std::pair<FilePath, std::string>, std::size_t> indexes_;
    std::map<std::size_t, Result<Picture>> opened_;
};

} // namespace pixhit::detail
