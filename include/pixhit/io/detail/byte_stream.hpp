#pragma once
// The numbers that saves are made of, and the envelope round them. The format is in docs/determinism.md.

#include <pixhit/core/detail/box.hpp>
#include <pixhit/core/detail/list.hpp>
#include <pixhit/core/result.hpp>
#include <pixhit/io/detail/crc32.hpp>

#include <cstring>
#include <optional>
#include <span>
#include <vector>

namespace pixhit::detail {

enum class SaveKind : std::uint8_t { bitmask = 1, terrain = 2, world = 3 };
inline constexpr std::uint64_t save_version = 3, save_magic = 0x54485850; // "PXHT"
inline constexpr std::size_t save_header_bytes = 16, save_checksum_bytes = 4;

class ByteWriter {
public:
    void fixed(std::uint64_t value, std::size_t bytes) {
        for (; bytes > 0; --bytes, value >>= 8) bytes_.push_back(static_cast<std::byte>(value));
    }
    // Seven bits a byte, lowest first.
    template <class... Values>
    void numbers(Values... values) {
        (number(static_cast<std::uint64_t>(values)), ...);
    }
    void vector(Vec2i v) {
        for (const std::int64_t part : {v.x, v.y}) numbers(part < 0 ? -2 * part - 1 : 2 * part);
    }
    void append(std::span<const std::byte> more) {
        for (const std::byte byte : more) bytes_.push_back(byte);
    }
    std::span<const std::byte> bytes() const { return bytes_.view(); }

    std::vector<std::byte> sealed(SaveKind kind) const {
        ByteWriter file;
        file.fixed(save_magic, 4);
        file.fixed(kind == SaveKind::world ? save_version : 1, 2); // the others have not changed since version 1
        file.fixed(static_cast<std::uint64_t>(kind), 2);
        file.fixed(bytes_.size(), 8);
        file.append(bytes());
        file.fixed(crc32(file.bytes()), save_checksum_bytes);
        return {file.bytes_.begin(), file.bytes_.end()};
    }

private:
    void number(std::uint64_t value) {
        for (; value > 127; value >>= 7) bytes_.push_back(static_cast<std::byte>(value | 128));
        bytes_.push_back(static_cast<std::byte>(value));
    }

    List<std::byte> bytes_;
};

// Keeps its first error. After that every read gives 0, so a caller need check only before it acts on what it read.
class ByteReader {
public:
    ByteReader(std::span<const std::byte> file, SaveKind kind, std::uint64_t memory_limit)
        : rest_(file), memory_limit_(memory_limit), memory_left_(memory_limit) {
        const std::size_t known = lesser<std::size_t>(file.size(), 4);
        if (known > 0 && std::memcmp(file.data(), "PXHT", known) != 0)
            refuse("this is not a pixhit save: it does not start with PXHT");
        if (file.size() < save_header_bytes + save_checksum_bytes)
            refuse("the save is truncated: it has only ", file.size(), " bytes");
        fixed(4);
        const std::uint64_t version = fixed(2), found = fixed(2), length = fixed(8);
        if (!ok()) return;
        const std::size_t held = rest_.size() - save_checksum_bytes;
        std::uint32_t checksum = 0;
        std::memcpy(&checksum, file.last(save_checksum_bytes).data(), save_checksum_bytes);
        if (version > save_version)
            refuse("the save has format version ", version, ", which is newer than ", save_version, "; update pixhit");
        if (length > held) refuse("the save is truncated: it holds ", held, " of ", length, " bytes");
        if (length < held)
            refuse("the save is followed by ", held - length, " more bytes; pass exactly what save() gave");
        if (ok() && checksum != crc32(file.first(file.size() - save_checksum_bytes)))
            refuse("the save is corrupt: its checksum does not match");
        if (version == 0) reject("its format version is 0");
        if (found != static_cast<std::uint64_t>(kind))
            refuse("the save holds ", name_of(found), ", not ", name_of(static_cast<std::uint64_t>(kind)));
        if (ok()) rest_ = rest_.first(held);
        version_ = static_cast<int>(version);
    }

    int version() const { return version_; }
    bool ok() const { return !error_; }
    std::size_t bytes_left() const { return rest_.size(); }

    template <class... Parts>
    void refuse(Parts... parts) {
        if (ok()) error_ = Error{join_text(parts...)};
        rest_ = {};
    }
    template <class... Parts>
    void reject(Parts... parts) {
        refuse("the save is invalid: ", parts...);
    }

    // Call before allocating.
    bool afford(std::uint64_t bytes, const char* what) {
        if (bytes > memory_left_)
            refuse("loading ", what, " would pass the memory limit of ", memory_limit_,
                   " bytes; raise LoadLimits::memory_bytes");
        memory_left_ -= ok() ? bytes : 0;
        return ok();
    }

    std::uint64_t fixed(std::size_t bytes) {
        if (bytes > rest_.size()) return reject("its contents end too soon"), 0;
        std::uint64_t value = 0;
        std::memcpy(&value, rest_.data(), bytes);
        rest_ = rest_.subspan(bytes);
        return value;
    }

    template <class T>
    T number(const char* name, T highest) {
        std::uint64_t value = 0;
        for (int shift = 0;; shift += 7) {
            const std::uint64_t byte = fixed(1);
            if (shift == 63 && byte > 1) return reject(name, " has more than 64 bits"), T{};
            value |= (byte & 127) << shift;
            if (byte < 128) break;
        }
        if (value > static_cast<std::uint64_t>(highest))
            reject(name, " is ", value, ", above its limit of ", static_cast<std::uint64_t>(highest));
        return ok() ? static_cast<T>(value) : T{};
    }

    // Each axis from -limit - 1 to limit if `limit` is INT_MAX, and otherwise within +-limit.
    Vec2i vector(const char* name, int limit) {
        const auto part = [&] {
            const auto folded = number<std::int64_t>(name, std::int64_t{UINT32_MAX});
            const std::int64_t value = folded % 2 == 0 ? folded / 2 : -(folded + 1) / 2;
            if (limit != INT_MAX && magnitude(value) > limit)
                reject(name, " has the value ", value, ", outside +-", limit);
            return ok() ? static_cast<int>(value) : 0;
        };
        return {part(), part()}; // braces are evaluated in order
    }

    template <class T>
    Result<T> finish(T value) {
        if (!rest_.empty()) reject(rest_.size(), " bytes are left over");
        if (error_) return *error_;
        return value;
    }

private:
    static const char* name_of(std::uint64_t kind) {
        return kind == 1 ? "a Bitmask" : kind == 2 ? "a Terrain" : kind == 3 ? "a World" : "something unknown";
    }

    std::span<const std::byte> rest_;
    std::uint64_t memory_limit_, memory_left_;
    int version_ = 0;
    std::optional<Error> error_;
};

} // namespace pixhit::detail
