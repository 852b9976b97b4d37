#include "driver.hpp"

#include <fstream>

namespace aliquot::bench {

void compare(Comparisons& comparisons, const std::string& row, const std::string& detail, const std::string& ours,
             const std::string& theirs) {
    for (const std::size_t count : recipient_counts) {
        comparisons.push_back(
            {row, detail, fmt::format("{} recipients", count), name_at(ours, count), name_at(theirs, count)});
    }
}

int run(int argc, char** argv, Comparisons comparisons) {
    // Interleaving spreads a busy neighbour over both sides of each ratio. The caller's flags come later, and win.
    std::string defaults[]{"--benchmark_repetitions=9", "--benchmark_min_time=0.01",
                           "--benchmark_enable_random_interleaving=true"};
    std::vector<char*> arguments{argv[0], defaults[0].data(), defaults[1].data(), defaults[2].data()};
    arguments.insert(arguments.end(), argv + 1, argv + argc);
    auto count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data());
    if (count != 2 || arguments[1][0] == '-') {
        fmt::print(stderr, "Usage: {} RESULTS_FILE [Google Benchmark's flags]\n", argv[0]);
        return 2;
    }
    std::ofstream results(arguments[1], std::ios::app);
    if (results) {
        RatioReporter reporter(std::move(comparisons), results);
        benchmark::RunSpecifiedBenchmarks(&reporter);
    }
    if (!results.flush()) {
        fmt::print(stderr, "Cannot write to {}.\n", arguments[1]);
        return 2;
    }
    return 0;
}

} // namespace aliquot::bench
