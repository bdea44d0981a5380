#pragma once
// The results as Markdown tables and an SVG chart.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

// How `against` starts where pixhit is set beside itself.
inline constexpr std::string_view itself = "itself, ";

struct Figures {
    std::string work, against;
    double ours = 0, peer = 0; // nanoseconds; the peer's is 0 if it is not installed
    double worst_ratio = 0;
    std::string worst_case;
};

inline std::string three_digits(double value) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), value < 999.5 ? "%.3g" : "%.0f", value);
    return text.data();
}

inline std::string duration(double nanoseconds) {
    const int unit = nanoseconds >= 999'500 ? 2 : nanoseconds >= 999.5 ? 1 : 0;
    return three_digits(nanoseconds / std::pow(1000, unit)) + (unit == 2 ? " ms" : unit == 1 ? " us" : " ns");
}

inline bool is_against_a_peer(const Figures& f) { return !f.against.empty() && !f.against.starts_with(itself); }

inline std::string table_line(const Figures& f) {
    const std::string work = "| " + f.work + " | ", ours = duration(f.ours) + " |";
    if (f.against.empty()) return work + ours + "\n";
    if (!is_against_a_peer(f))
        return work + ours + " " + three_digits(f.ours / f.peer) + "x " + f.against.substr(itself.size()) + " |\n";
    const std::string start = work + f.against + " | " + ours + " ";
    if (f.peer == 0) return start + "not installed | | |\n";
    return start + duration(f.peer) + " | " + three_digits(f.peer / f.ours) + "x | " +
           (f.worst_case.empty() ? "" : three_digits(f.worst_ratio) + "x, " + f.worst_case + " ") + "|\n";
}

inline std::string tables(const std::vector<Figures>& all) {
    std::string peers, frames, own;
    for (const Figures& f : all) (is_against_a_peer(f) ? peers : f.against.empty() ? frames : own) += table_line(f);
    const auto table = [](const char* head, const std::string& lines) { return lines.empty() ? lines : head + lines; };
    return table("\n| Work | Against | pixhit | Peer | Times faster | Worst case |\n|---|---|--:|--:|--:|---|\n",
                 peers) +
           table("\n| All the collision of | Takes |\n|---|--:|\n", frames) +
           table("\n| pixhit beside itself | Takes | As long as |\n|---|--:|---|\n", own);
}

// Bars on a log scale, from the line where both sides are equally fast.
inline std::string chart(std::vector<Figures> all) {
    std::erase_if(all, [](const Figures& f) { return f.peer == 0 || !is_against_a_peer(f); });
    const auto x_of = [](double ratio) { return static_cast<int>(660 + 85 * std::log10(ratio)); };
    const std::size_t height = 22 * all.size() + 44;
    std::ostringstream svg;
    svg << "<svg xmlns='http://www.w3.org/2000/svg' width='1000' height='" << height
        << "' font-family='sans-serif' font-size='12'>\n"
        << "<rect width='1000' height='" << height << "' fill='white'/>\n";
    for (const int ratio : {1, 10, 100, 1000}) {
        svg << "<rect x='" << x_of(ratio) << "' y='26' width='1' height='" << height - 34 << "' fill='#bbb'/><text x='"
            << x_of(ratio) << "' y='18' text-anchor='middle'>" << ratio << "x</text>\n";
    }
    for (int y = 30; const Figures& f : all) {
        std::string label = f.work + " / " + f.against;
        std::erase(label, '`');
        const int from = x_of(1), to = x_of(f.peer / f.ours);
        svg << "<text x='8' y='" << y + 12 << "'>" << label << "</text><rect x='" << std::min(from, to) << "' y='" << y
            << "' width='" << std::abs(to - from) << "' height='16' fill='" << (to < from ? "#d9534f" : "#2f7ed8")
            << "'/><text x='" << std::max(from, to) + 5 << "' y='" << y + 12 << "'>" << three_digits(f.peer / f.ours)
            << "x</text>\n";
        y += 22;
    }
    return svg.str() + "</svg>\n";
}

// Replaces what stands between the two markers in performance.md, and the chart.
inline void write_to_docs(const std::string& folder, const std::string& table, const std::vector<Figures>& all) {
    const std::string path = folder + "/performance.md", marker = "<!-- results -->\n";
    std::string page = (std::ostringstream() << std::ifstream(path).rdbuf()).str();
    const std::size_t first = page.find(marker), last = page.rfind(marker);
    if (first == last) throw std::runtime_error(path + ": it needs two lines that read <!-- results -->");
    page.replace(first + marker.size(), last - first - marker.size(), table);
    if (!(std::ofstream(path) << page << std::flush) ||
        !(std::ofstream(folder + "/images/performance.svg") << chart(all) << std::flush)) {
        throw std::runtime_error(folder + ": cannot write the results");
    }
}

} // namespace bench
