// Times the kernel beside its baselines, in one run, on outputs that are checked to be equal.
#include "baseline.hpp"
#include "driver.hpp"
#include "subject.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <random>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace aliquot::bench {
namespace {

// The overload for plans, which is the one that shares have.
constexpr bool (*split_by_plan)(Amount, const Plan&, std::span<Amount>) = kernel_split;

constexpr std::size_t small_batch = 1000;
constexpr std::size_t large_batch = 2'000'000;
// Long enough that the branch predictor cannot learn the sequence.
constexpr std::size_t unpredictable_length = 100'000;

// Of either sign, and of any length up to that of `Widest`.
template <Draw Widest, unsigned Bits>
Amount draw_mixed(Random& random) {
    const Amount magnitude = Widest(random) >> (random() % Bits);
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

void require_baseline_parts(Amount amount, std::span<const std::uint32_t> shares, std::span<const Amount> parts) {
    std::array<Amount, max_recipients> places;
    const auto expected = std::span(places).first(shares.size());
    if (!baseline_split(amount, shares, expected) || !std::ranges::equal(parts, expected)) {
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

// The amounts and the rows of the parts. Long ones are made once, since that takes longer than the work on them.
struct Buffers {
    std::vector<std::int64_t> amounts;
    std::span<std::int64_t> parts;
};

const Buffers& buffers_for(std::size_t count, Draw draw, std::size_t length) {
    static std::vector<std::int64_t> places(max_recipients * large_batch);
    static std::map<std::pair<Draw, std::size_t>, Buffers> made;
    Buffers& buffers = made[{draw, length}];
    if (buffers.amounts.empty()) {
        buffers.amounts = draw_amounts<std::int64_t>(length, draw);
    }
    buffers.parts = std::span(places).first(count * length);
    return buffers;
}

void batch(benchmark::State& state, std::size_t count, BatchPath path, Draw draw, std::size_t length) {
    const auto& [amounts, parts] = buffers_for(count, draw, length);
    const auto shares = draw_shares(count);
    const Plan plan = *Plan::from_shares(shares);
    time_items(state, length, [&] { kernel_split_batch(amounts, plan, parts, path); });
    static std::set<std::tuple<std::size_t, BatchPath, Draw, std::size_t>> checked;
    if (!checked.emplace(count, path, draw, length).second) {
        return;
    }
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
    const auto& [amounts, parts] = buffers_for(count, draw_63_bits, length);
    benchmark::DoNotOptimize(parts.data());
    time_items(state, length, [&] {
        for (std::size_t recipient = 0; recipient < count; ++recipient) {
            std::ranges::copy(amounts, &parts[recipient * length]);
        }
    });
}

// Gives the name of the baseline for amounts below 2^63.
std::string compare_payments(Comparisons& lines) {
    std::string baseline = add("baseline", single_payments<baseline_split>, draw_63_bits, small_batch);
    const auto narrow = add("payment", single_payments<split_by_plan>, draw_63_bits, small_batch);
    const auto wide = add("payment, 127 bits", single_payments<split_by_plan>, draw_127_bits, small_batch);
    compare(lines, "payment", "", narrow, baseline);
    compare(lines, "payment-127", "", wide,
            add("baseline, 127 bits", single_payments<baseline_split>, draw_127_bits, small_batch));
    compare(lines, "payment-boost", "", narrow, add("Boost", single_payments<boost_split>, draw_63_bits, small_batch));
    compare(lines, "plan-and-split", "",
            add("plan, then payment", single_payments<kernel_plan_and_split>, draw_63_bits, small_batch),
            add("validate, then baseline", single_payments<baseline_validate_and_split>, draw_63_bits, small_batch));
    compare(lines, "mixed", "one payment",
            add("payment, mixed", single_payments<split_by_plan>, draw_mixed<draw_127_bits, 127>, unpredictable_length),
            narrow);
    return baseline;
}

void compare_batches(Comparisons& lines, const std::string& baseline) {
    for (const auto& [path, row] :
         {std::pair{BatchPath::avx512, "batch-avx512"}, std::pair{BatchPath::avx2, "batch-avx2"},
          std::pair{BatchPath::portable, "batch-portable"}}) {
        if (is_available(path)) {
            compare(lines, row, "", add(row, batch, path, draw_63_bits, small_batch), baseline);
        }
    }
    const BatchPath best = best_batch_path();
    const auto uniform = add("batch, uniform", batch, best, draw_63_bits, unpredictable_length);
    compare(lines, "mixed", "batch",
            add("batch, mixed", batch, best, draw_mixed<draw_63_bits, 63>, unpredictable_length), uniform);
    compare(lines, "batch-large", "", add("batch, large", batch, best, draw_63_bits, large_batch),
            add("plain copy", plain_copy, large_batch));
    constexpr std::size_t count = 2;
    for (const std::size_t length : {small_batch, large_batch}) {
        const auto at = [&](std::size_t payments) {
            return add_at(count, fmt::format("batch of {}", payments), batch, best, draw_63_bits, payments);
        };
        lines.push_back({"growth-batch", "", fmt::format("{} payments", length), at(10 * length), at(length)});
    }
}

Comparisons register_benchmarks() {
    Comparisons lines;
    compare_batches(lines, compare_payments(lines));
    const auto at = [](std::size_t count) {
        return add_at(count, "payment", single_payments<split_by_plan>, draw_63_bits, small_batch);
    };
    lines.push_back({"growth-recipients", "shares", "3 recipients", at(30), at(3), 10});
    return lines;
}

} // namespace
} // namespace aliquot::bench

int main(int argc, char** argv) {
    using namespace aliquot::bench;
    return run(argc, argv, register_benchmarks());
}
