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

// Registers the work at each count of recipients, and returns its name.
template <class Work, class... Arguments>
std::string add_at(std::span<const std::size_t> counts, const std::string& name, Work work, Arguments... arguments) {
    for (const std::size_t count : counts) {
        benchmark::RegisterBenchmark(fmt::format("{}/{}", name, count).c_str(), work, count, arguments...);
    }
    return name;
}

// Runs what was registered, prints the table, and gives the exit status.
int run(int argc, char** argv, Table table);

} // namespace aliquot::bench
