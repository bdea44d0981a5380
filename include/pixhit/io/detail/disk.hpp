#pragma once
// Reading a file, for the loaders.

#include <pixhit/core/detail/box.hpp>
#include <pixhit/core/result.hpp>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>
#include <vector>

namespace pixhit::detail {

inline std::string utf8_of(const std::filesystem::path& path) {
    const auto name = path.u8string();
    return {name.begin(), name.end()};
}

inline Error about_file(const std::filesystem::path& path, const std::string& cause) {
    return {utf8_of(path) + ": " + cause};
}

inline Error file_too_large(std::int64_t limit) {
    return {join_text("the file is above the limit of ", limit, " bytes")};
}

// Up to `wanted` bytes from the start.
inline Result<std::vector<std::byte>> read_from_disk(const std::filesystem::path& path, std::int64_t limit,
                                                     std::int64_t wanted = INT64_MAX) {
    std::error_code problem;
    const std::uintmax_t size = std::filesystem::file_size(path, problem);
    if (problem) return Error{"cannot open the file: " + problem.message()};
    if (std::cmp_greater(size, limit)) return file_too_large(limit);
    std::ifstream file(path, std::ios::binary);
    if (!file) return Error{"cannot open the file: " + std::generic_category().message(errno)};
    std::vector<std::byte> bytes(static_cast<std::size_t>(lesser(static_cast<std::int64_t>(size), wanted)));
    if (!file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) return Error{"reading the file failed"};
    return bytes;
}

} // namespace pixhit::detail
