// Times every row through Google Benchmark and prints the table of ratios.

#include "harness.hpp"
#include "report.hpp"
#include "scenes.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <map>
#include <regex>

namespace bench {
namespace {

struct Options {
    std::string only = ".";
    int rounds = 5;
    bool list_cases = false;
    std::string docs;
};

// Keeps the fastest time of each benchmark: on a shared machine, noise only ever adds.
class Fastest : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            double& best = nanoseconds.try_emplace(run.run_name.function_name, HUGE_VAL).first->second;
            best = std::min(best, run.GetAdjustedRealTime());
        }
    }
    std::map<std::string, double> nanoseconds;
};

void add_timing(const std::string& name, const Batch& batch) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what it registers
    benchmark::RegisterBenchmark(
        name.c_str(),
        [&batch](benchmark::State& state) {
            benchmark::DoNotOptimize(batch()); // or a slow batch, which runs only once, would be timed with cold caches
            while (state.KeepRunning()) benchmark::DoNotOptimize(batch());
        })
        ->MinTime(0.001)
        ->UseRealTime();
}

std::optional<Figures> run_row(const Row& row, const Options& options) {
    const std::vector<Case> cases = row.cases();
    if (cases.empty()) return std::nullopt;
    benchmark::ClearRegisteredBenchmarks();
    for (const Case& c : cases) {
        if (c.peer && c.same_answers && c.ours() != c.peer())
            throw std::runtime_error(row.key + ", " + c.name + ": the answers differ");
        add_timing("ours/" + c.name, c.ours);
        if (c.peer) add_timing("peer/" + c.name, c.peer);
    }
    Fastest times;
    for (int round = 0; round < options.rounds; ++round) benchmark::RunSpecifiedBenchmarks(&times);

    double log_ours = 0, log_peer = 0;
    std::pair<double, std::string> worst{HUGE_VAL, ""};
    for (const Case& c : cases) {
        const double ours = times.nanoseconds["ours/" + c.name] / c.items,
                     peer = times.nanoseconds["peer/" + c.name] / c.items;
        log_ours += std::log(ours) / static_cast<double>(cases.size());
        log_peer += c.peer ? std::log(peer) / static_cast<double>(cases.size()) : 0;
        worst = std::min(worst, {peer / ours, c.name});
        if (options.list_cases)
            std::fprintf(stderr, "  %-40s %10s %10s %7.2fx\n", c.name.c_str(), duration(ours).c_str(),
                         duration(peer).c_str(), peer / ours);
    }
    return Figures{row.work,           row.against,
                   std::exp(log_ours), cases[0].peer ? std::exp(log_peer) : 0,
                   worst.first,        cases.size() > 1 ? worst.second : ""};
}

std::string cpu_name() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
    }
    return "unknown CPU";
}

Options parse(const std::vector<std::string>& args) {
    Options options;
    for (const std::string& arg : args) {
        const std::string value = arg.substr(arg.find('=') + 1);
        if (arg.starts_with("--only=")) {
            options.only = value;
        } else if (arg.starts_with("--rounds=")) {
            options.rounds = std::max(1, std::stoi(value));
        } else if (arg.starts_with("--write=")) {
            options.docs = value;
        } else if (arg == "--cases") {
            options.list_cases = true;
        } else if (!arg.starts_with("--kernel=")) {
            throw std::runtime_error(
                arg + " is unknown; the options are --only=REGEX --rounds=N --kernel=NAME --cases --write=DOCS_FOLDER");
        } else if (!pixhit::set_kernel(value)) {
            throw std::runtime_error("this CPU or build has no kernel called " + value);
        }
    }
    return options;
}

} // namespace
} // namespace bench

int main(int argc, char** argv) try {
    using namespace bench;
    benchmark::Initialize(&argc, argv);
    const Options options = parse({argv + 1, argv + argc});
    add_frame_rows();
    add_mask_rows();
    add_grid_rows();
    add_response_rows();
    add_art_rows();
    add_pair_rows();
    add_world_rows();
    add_mover_rows();
    add_nav_rows();
    add_level_rows();
    add_cliff_rows();

    const std::regex only(options.only);
    std::vector<Figures> all;
    for (const Row& row : rows()) {
        if (const auto figures = std::regex_search(row.key, only) ? run_row(row, options) : std::nullopt)
            std::fprintf(stderr, "%-22s%s", row.key.c_str(), table_line(all.emplace_back(*figures)).c_str());
    }
    std::string table = cpu_name() + ", kernel " + std::string(pixhit::active_kernel()) +
                        ", compiler " __VERSION__ "; " + std::to_string(sprites().size()) + " sprites and " +
                        std::to_string(terrains().size()) + " terrains, " +
                        (art_sprites().empty() ? "generated" : "real game art") + ".\n" + tables(all);
    if (!memory_figures().empty()) table += "\n| Memory | Measured |\n|---|--:|\n";
    for (const auto& [what, size] : memory_figures())
        table += pixhit::detail::join_text("| ", what, " | ", size, " |\n");
    std::fputs(table.c_str(), stdout);
    if (!options.docs.empty()) write_to_docs(options.docs, table, all);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
