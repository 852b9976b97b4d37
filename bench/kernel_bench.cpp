// Times the kernel beside its baselines, in one run, on outputs that are checked to be equal.
#include "baseline.hpp"
#include "driver.hpp"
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

// The overload for plans, which is the one that shares have.
constexpr bool (*split_by_plan)(Amount, const Plan&, std::span<Amount>) = kernel_split;

constexpr std::size_t small_batch = 1000;
constexpr std::size_t large_batch = 2'000'000;
// Long enough that the branch predictor cannot learn the sequence.
constexpr std::size_t unpredictable_length = 100'000;

Amount draw_mixed(Random& random) {
    const Amount magnitude = draw_127_bits(random) >> (random() % 127);
    return random() % 2 == 0 ? magnitude : -magnitude;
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
    time_items(state, length, [&] { std::ranges::for_each(amounts, split); });
}

void batch(benchmark::State& state, std::size_t count, BatchPath path, std::size_t length) {
    const auto amounts = draw_amounts<std::int64_t>(length, draw_63_bits);
    const auto shares = draw_shares(count);
    const Plan plan = *Plan::from_shares(shares);
    std::vector<std::int64_t> parts(count * length);
    time_items(state, length, [&] { kernel_split_batch(amounts, plan, parts, path); });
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
    time_items(state, length, [&] {
        for (std::size_t recipient = 0; recipient < count; ++recipient) {
            std::ranges::copy(amounts, &parts[recipient * length]);
        }
    });
}

constexpr std::size_t recipient_counts[]{2, 4, 8, 32};

template <class Work, class... Arguments>
std::string add(const std::string& name, Work work, Arguments... arguments) {
    return add_at(recipient_counts, name, work, arguments...);
}

std::vector<Comparison> register_benchmarks() {
    const auto baseline = add("baseline", single_payments<baseline_split>, draw_63_bits, small_batch);
    const auto narrow = add("one payment below 2^63", single_payments<split_by_plan>, draw_63_bits, small_batch);
    const auto wide = add("one payment of 127 bits", single_payments<split_by_plan>, draw_127_bits, small_batch);
    const auto mixed = add("mixed sign and size", single_payments<split_by_plan>, draw_mixed, unpredictable_length);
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
    return run(argc, argv, {register_benchmarks(), recipient_counts, "payment"});
}
