#include "driver.hpp"

#include "subject.hpp"

namespace aliquot::bench {

int run(int argc, char** argv, Table table) {
    // Interleaving spreads a busy neighbour over both sides of each ratio. The caller's flags come later, and win.
    std::string defaults[]{"--benchmark_repetitions=9", "--benchmark_min_time=0.02",
                           "--benchmark_enable_random_interleaving=true"};
    std::vector<char*> arguments{argv[0], defaults[0].data(), defaults[1].data(), defaults[2].data()};
    arguments.insert(arguments.end(), argv + 1, argv + argc);
    auto count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) {
        return 2;
    }
    benchmark::AddCustomContext("kernel built by", kernel_compiler());
    benchmark::AddCustomContext("baselines built by", __VERSION__);
    RatioReporter reporter(std::move(table));
    benchmark::RunSpecifiedBenchmarks(&reporter);
    return 0;
}

} // namespace aliquot::bench
