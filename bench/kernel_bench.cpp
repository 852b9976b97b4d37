// Times the kernel beside its baselines, in one run, on outputs that are checked to be equal.
#include "baseline.hpp"
#include "ratio_reporter.hpp"
#include "subject.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

namespace aliquot::bench {
namespace {

constexpr std::size_t small_batch = 1000;
constexpr std::size_t large_batch = 2'000'000;
// Long enough that the branch predictor cannot learn the sequence.
constexpr std::size_t unpredictable_length = 100'000;

using Random = std::mt19937_64;
using Draw = Amount (*)(Random&);

Amount draw_63_bits(Random& random) { return random() >> 1; }
Amount draw_127_bits(Random& random) { return draw_63_bits(random) << 64 | random(); }
Amount draw_mixed(Random& random) {
    const Amount magnitude = draw_127_bits(random) >> (random() % 127);
    return random() % 2 == 0 ? magnitude : -magnitude;
}

template <class T>
std::vector<T> draw_amounts(std::size_t length, Draw draw) {
    Random random(1);
    std::vector<T> amounts(length);
    std::ranges::generate(amounts, [&] { return static_cast<T>(draw(random)); });
    return amounts;
}

std::vector<std::uint32_t> draw_shares(std::size_t count) {
    Random random(2);
    std::vector<std::uint32_t> shares(count, 1);
    for (std::size_t given = count; given < total_shares; ++given) {
        ++shares[random() % count];
    }
    return shares;
}

void require_baseline_parts(Amount amount, std::span<const std::uint32_t> shares, const std::vector<Amount>& parts) {
    std::vector<Amount> expected(shares.size());
    if (!baseline_split(amount, shares, expected) || parts != expected) {
        fmt::print(stderr, "The parts of {} differ from the baseline's.\n", amount);
        std::exit(EXIT_FAILURE);
    }
}

template <class Work>
void time_payments(benchmark::State& state, std::size_t payments, const Work& work) {
    for ([[maybe_unused]] auto iteration : state) {
        work();
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(payments));
}

// `Split` takes either the shares or a plan made of them.
template <auto Split>
void single_payments(benchmark::State& state, std::size_t count, Draw draw, std::size_t length) {
    const auto amounts = draw_amounts<Amount>(length, draw);
    const auto shares = draw_shares(count);
    const Plan plan = *Plan::from_shares(shares);
    std::vector<Amount> parts(count);
    const auto split = [&, shares = std::span(shares), parts = std::span(parts)](Amount amount) {
        if constexpr (requires { Split(amount, plan, parts); }) {
            Split(amount, plan, parts);
        } else {
            Split(amount, shares, parts);
        }
    };
    for (const Amount amount : amounts) {
        split(amount);
        require_baseline_parts(amount, shares, parts);
    }
    time_payments(state, length, [&] { std::ranges::for_each(amounts, split); });
}

void batch(benchmark::State& state, std::size_t count, BatchPath path, std::size_t length) {
    const auto amounts = draw_amounts<std::int64_t>(length, draw_63_bits);
    const auto shares = draw_shares(count);
    const Plan plan = *Plan::from_shares(shares);
    std::vector<std::int64_t> parts(count * length);
    time_payments(state, length, [&] { kernel_split_batch(amounts, plan, parts, path); });
    std::vector<Amount> column(count);
    for (std::size_t payment = 0; payment < length; ++payment) {
        for (std::size_t recipient = 0; recipient < count; ++recipient) {
            column[recipient] = parts[recipient * length + payment];
        }
        require_baseline_parts(amounts[payment], shares, column);
    }
}

// Copies the amounts into each recipient's row.
void plain_copy(benchmark::State& state, std::size_t count, std::size_t length) {
    const auto amounts = draw_amounts<std::int64_t>(length, draw_63_bits);
    std::vector<std::int64_t> parts(count * length);
    benchmark::DoNotOptimize(parts.data());
    time_payments(state, length, [&] {
        for (std::size_t recipient = 0; recipient < count; ++recipient) {
            std::ranges::copy(amounts, &parts[recipient * length]);
        }
    });
}

const std::vector<std::size_t>& recipient_counts() {
    static const std::vector<std::size_t> counts{2, 4, 8, 32};
    return counts;
}

// Registers the work at each count of recipients, and returns its name.
template <class Work, class... Arguments>
std::string add(const std::string& name, Work work, Arguments... arguments) {
    for (const std::size_t count : recipient_counts()) {
        benchmark::RegisterBenchmark(fmt::format("{}/{}", name, count).c_str(), work, count, arguments...);
    }
    return name;
}

std::vector<Comparison> register_benchmarks() {
    const auto baseline = add("baseline", single_payments<baseline_split>, draw_63_bits, small_batch);
    const auto narrow = add("one payment below 2^63", single_payments<kernel_split>, draw_63_bits, small_batch);
    const auto wide = add("one payment of 127 bits", single_payments<kernel_split>, draw_127_bits, small_batch);
    const auto mixed = add("mixed sign and size", single_payments<kernel_split>, draw_mixed, unpredictable_length);
    std::vector<Comparison> comparisons{
        {narrow, baseline},
        {narrow, add("Boost int256_t", single_payments<boost_split>, draw_63_bits, small_batch)},
        {wide, add("baseline, 127 bits", single_payments<baseline_split>, draw_127_bits, small_batch)},
        {wide, add("Boost int256_t, 127 bits", single_payments<boost_split>, draw_127_bits, small_batch)},
        {mixed, narrow},
        {mixed, wide},
        {add("make a plan, split once", single_payments<kernel_plan_and_split>, draw_63_bits, small_batch),
         add("validate, then baseline", single_payments<baseline_validate_and_split>, draw_63_bits, small_batch)},
    };
    for (const auto& [path, name] : {std::pair{BatchPath::avx512, "AVX-512"}, std::pair{BatchPath::avx2, "AVX2"},
                                     std::pair{BatchPath::portable, "portable"}}) {
        if (is_available(path)) {
            comparisons.push_back({add(fmt::format("batch of 1000, {}", name), batch, path, small_batch), baseline});
        }
    }
    comparisons.push_back({add("batch of two million", batch, best_batch_path(), large_batch),
                           add("plain copy", plain_copy, large_batch)});
    return comparisons;
}

} // namespace
} // namespace aliquot::bench

int main(int argc, char** argv) {
    using namespace aliquot::bench;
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
    RatioReporter reporter(register_benchmarks(), recipient_counts());
    benchmark::RunSpecifiedBenchmarks(&reporter);
}
