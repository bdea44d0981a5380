// Prints how much dearer a unit of each job gets at ten times the size. Near 1 or below means that there is no cliff.

#include "growth.hpp"

#include <cstdio>

namespace {

class GrowthReporter : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override {
        std::puts("| Case | Usual | Ten times | Growth past the job's |\n|---|--:|--:|--:|");
        return true;
    }

    void ReportRuns(const std::vector<Run>& runs) override {
        const Run& run = runs.front();
        const double time = run.GetAdjustedRealTime() / 1000, job = run.counters.at("job");
        if (run.per_family_instance_index == 1)
            std::printf("| %s | %.1f us | %.1f us | %.2fx |\n", run.run_name.function_name.c_str(), usual_time_, time,
                        time / usual_time_ * usual_job_ / job);
        std::fflush(stdout);
        usual_time_ = time;
        usual_job_ = job;
    }

private:
    double usual_time_ = 0, usual_job_ = 0;
};

} // namespace

int main(int count, char** arguments) {
    benchmark::Initialize(&count, arguments);
    if (benchmark::ReportUnrecognizedArguments(count, arguments)) return 2;
    growth::add_mask_cases();
    growth::add_world_cases();
    growth::add_mover_cases();
    growth::add_navigation_cases();
    GrowthReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
}
