#pragma once
// Real game art, from the folder that the environment variable PIXHIT_ART names. Without it every list is empty.

#include <pixhit/io/stb_image.hpp>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

struct Art {
    std::string name;
    pixhit::Bitmask mask;
};

inline std::vector<std::filesystem::path> art_files(const std::string& folder) {
    const char* const root = std::getenv("PIXHIT_ART");
    std::vector<std::filesystem::path> files;
    if (!root || *root == '\0' || !std::filesystem::exists(std::filesystem::path(root) / folder)) return files;
    for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(root) / folder)) {
        if (entry.path().extension() == ".png") files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end());
    return files;
}

inline std::optional<pixhit::Image> art_image(const std::string& folder, const std::string& name) {
    for (const auto& file : art_files(folder)) {
        if (file.stem() == name) return pixhit::load_image(file).value();
    }
    return std::nullopt;
}

// Those with a solid pixel.
inline std::vector<Art> load_art(const std::string& folder) {
    std::vector<Art> all;
    for (const auto& file : art_files(folder)) all.push_back({file.stem().string(), pixhit::load_mask(file).value()});
    std::erase_if(all, [](const Art& art) { return !art.mask.any(); });
    return all;
}

inline const std::vector<Art>& art_sprites() {
    static const std::vector<Art> all = load_art("sprites");
    return all;
}

inline const std::vector<Art>& art_terrains() {
    static const std::vector<Art> all = load_art("terrains");
    return all;
}

inline std::vector<Art> up_to(int side, std::vector<Art> all) {
    std::erase_if(all, [&](const Art& art) { return art.mask.width() > side || art.mask.height() > side; });
    return all;
}
