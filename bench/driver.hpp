// What the benchmarks share: their amounts, their timing loop and their command line.
#pragma once

#include "ratio_reporter.hpp"

#include <aliquot/amount.hpp>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <span>
#include <string>
#include <vector>

namespace aliquot::bench {

using Random = std::mt19937_64;
using Draw = Amount (*)(Random&);

inline Amount draw_63_bits(Random& random) { return random() >> 1; }
inline Amount draw_127_bits(Random& random) { return draw_63_bits(random) << 64 | random(); }

template <class T>
std::vector<T> draw_amounts(std::size_t length, Draw draw) {
    Random random(1);
    std::vector<T> amounts(length);
    std::ranges::generate(amounts, [&] { return static_cast<T>(draw(random)); });
    return amounts;
}

template <class Work>
void time_items(benchmark::State& state, std::size_t items, const Work& work) {
    for ([[maybe_unused]] auto iteration : state) {
        work();
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(items));
}

inline constexpr std::size_t recipient_counts[]{2, 4, 8, 32};

inline std::string name_at(const std::string& name, std::size_t count) { return fmt::format("{}/{}", name, count); }

// Registers the work at one count of recipients, and returns the benchmark's name.
template <class Work, class... Arguments>
std::string add_at(std::size_t count, const std::string& name, Work work, Arguments... arguments) {
    benchmark::RegisterBenchmark(name_at(name, count).c_str(), work, count, arguments...);
    return name_at(name, count);
}

// Registers the work at each of recipient_counts, and returns `name`.
template <class Work, class... Arguments>
std::string add(const std::string& name, Work work, Arguments... arguments) {
    for (const std::size_t count : recipient_counts) {
        add_at(count, name, work, arguments...);
    }
    return name;
}

// Compares two names that `add` returned, at each count.
void compare(Comparisons& comparisons, const std::string& row, const std::string& detail, const std::string& ours,
             const std::string& theirs);

// Runs what was registered, appends to the results file that the command line names, and gives the exit status.
int run(int argc, char** argv, Comparisons comparisons);

} // namespace aliquot::bench
