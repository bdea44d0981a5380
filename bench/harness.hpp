#pragma once
// A row of the table is some work, timed on several cases against a peer that must give the same answers.

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace bench {

// Does one batch of the work and returns a checksum of its answers.
using Batch = std::function<std::uint64_t()>;

struct Case {
    std::string name;
    double items = 1; // calls, bodies or the like in one batch
    Batch ours;
    Batch peer;               // empty if it is not installed
    bool same_answers = true; // false where the peer is pixhit itself on another input
};

struct Row {
    std::string key; // for --only
    std::string work, against;
    std::function<std::vector<Case>()> cases; // called only if the row runs
};

inline std::vector<Row>& rows() {
    static std::vector<Row> all;
    return all;
}

// A measured size, listed below the table.
inline std::vector<std::pair<std::string, std::string>>& memory_figures() {
    static std::vector<std::pair<std::string, std::string>> all;
    return all;
}

// Depends on order, so that swapped answers do not cancel.
constexpr std::uint64_t fold(std::uint64_t checksum, std::int64_t answer) {
    return checksum * 5 + static_cast<std::uint64_t>(answer);
}

// The batch that folds answer(input) over all inputs.
template <class Input, class Answer>
Batch over(std::vector<Input> inputs, Answer answer) {
    return [inputs = std::move(inputs), answer]() mutable {
        std::uint64_t checksum = 0;
        for (const Input& input : inputs) checksum = fold(checksum, answer(input));
        return checksum;
    };
}

void add_frame_rows();
void add_mask_rows();
void add_grid_rows();
void add_response_rows();
void add_art_rows();
void add_pair_rows();
void add_world_rows();
void add_mover_rows();
void add_cliff_rows();
void add_nav_rows();
void add_level_rows();

} // namespace bench
