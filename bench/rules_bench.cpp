// Times each rule, running splits and refunds beside their plain definitions, on outputs that are checked to be equal.
#include "driver.hpp"
#include "reference/plain_rules.hpp"
#include "subject.hpp"

#include <boost/multiprecision/cpp_int.hpp>

#include <cstdlib>
#include <numeric>

namespace aliquot::bench {
namespace {

using Int256 = boost::multiprecision::int256_t;
using Parts = std::span<Amount>;

constexpr std::size_t long_list = 1000;
// Each timed round has about this many parts, so that short lists see many amounts.
constexpr std::size_t parts_in_a_round = 100'000;

// Who does the work. `best` is a plan where the list fits one, else a view.
enum class Side { best, view, plain };

// Of 40 bits.
std::vector<std::uint64_t> draw_weights(std::size_t count) {
    Random random(2);
    std::vector<std::uint64_t> weights(count);
    std::ranges::generate(weights, [&] { return random() >> 24; });
    return weights;
}

void require_agreement(bool agrees, Amount amount) {
    if (!agrees) {
        fmt::print(stderr, "The parts of {} differ from the definition's.\n", amount);
        std::exit(EXIT_FAILURE);
    }
}

// Times plain(amount, parts), or ours(amount, parts) once the two agree on the first few amounts.
template <class Plain, class Ours>
void time_side(benchmark::State& state, Side side, std::size_t part_count, Draw draw, Plain plain, const Ours& ours) {
    constexpr std::size_t most_compared = 100;
    const auto amounts = draw_amounts<Amount>(1 + parts_in_a_round / part_count, draw);
    std::vector<Amount> parts(part_count);
    const auto time = [&](auto& work) {
        time_items(state, amounts.size(), [&] {
            for (const Amount amount : amounts) {
                work(amount, Parts(parts));
            }
        });
    };
    if (side == Side::plain) {
        return time(plain);
    }
    std::vector<Amount> expected(part_count);
    for (const Amount amount : std::span(amounts).first(std::min(amounts.size(), most_compared))) {
        plain(amount, Parts(expected));
        require_agreement(ours(amount, Parts(parts)) && parts == expected, amount);
    }
    time(ours);
}

template <class Use>
void with_splitter(Side side, const std::vector<std::uint64_t>& weights, Rule rule, const Use& use) {
    if (side == Side::best && weights.size() <= max_recipients) {
        use(*Plan::from_weights(weights, rule));
    } else {
        use(*WeightsView::from_weights(weights, rule));
    }
}

template <class Int>
void payments(benchmark::State& state, std::size_t count, Side side, Draw draw, Rule rule) {
    const auto weights = draw_weights(count);
    reference::PlainSplitter<Int> plain(weights, rule);
    with_splitter(side, weights, rule, [&](const auto& splitter) {
        time_side(
            state, side, splitter.part_count(), draw,
            [&](Amount amount, Parts parts) __attribute__((noinline)) { plain.split(Int(amount), parts); },
            [&](Amount amount, Parts parts) { return kernel_split(amount, splitter, parts); });
    });
}

// Batches of a thousand by a plan, whose parts must be those of the definition.
void batches(benchmark::State& state, std::size_t count, Rule rule) {
    constexpr std::size_t length = 1000;
    const auto weights = draw_weights(count);
    const auto amounts = draw_amounts<std::int64_t>(length, draw_63_bits);
    const Plan plan = *Plan::from_weights(weights, rule);
    std::vector<std::int64_t> parts(plan.part_count() * length);
    time_items(state, length, [&] { kernel_split_batch(amounts, plan, parts, best_batch_path()); });
    reference::PlainSplitter<Amount> plain(weights, rule);
    std::vector<Amount> expected(plan.part_count());
    for (std::size_t payment = 0; payment < length; ++payment) {
        plain.split(amounts[payment], Parts(expected));
        for (std::size_t row = 0; row < expected.size(); ++row) {
            require_agreement(parts[row * length + payment] == expected[row], amounts[payment]);
        }
    }
}

// Each drawn number is the total after a payment of half of it.
template <class Int>
void stream(benchmark::State& state, std::size_t count, Side side, Draw draw) {
    const auto weights = draw_weights(count);
    with_splitter(side, weights, Rule::monotone, [&](const auto& splitter) {
        const std::uint64_t sum = splitter.weight_sum();
        time_side(
            state, side, count, draw,
            [&](Amount after, Parts parts) __attribute__((noinline)) {
                reference::plain_difference<Int, std::uint64_t>(after >> 1, after, weights, sum, parts);
            },
            [&](Amount after, Parts parts) {
                Amount total = after >> 1;
                return kernel_split_running(total, after - total, splitter, parts);
            });
    });
}

// The same for refunds, from parts of 40 or 104 bits. A drawn number is cut down to below their sum.
template <class Int>
void refunds(benchmark::State& state, std::size_t count, Side side, Draw draw) {
    auto paid = draw_amounts<Amount>(count, draw);
    std::ranges::for_each(paid, [](Amount& part) { part >>= 23; });
    const auto sum_of_paid = [&] { return std::accumulate(paid.begin(), paid.end(), Amount{0}); };
    Amount mask = sum_of_paid();
    while ((mask & (mask - 1)) != 0) {
        mask &= mask - 1;
    }
    --mask;
    time_side(
        state, side, count, draw,
        [&](Amount drawn, Parts parts) __attribute__((noinline)) {
            reference::plain_difference<Int, Amount>((drawn & mask) >> 1, drawn & mask, paid, sum_of_paid(), parts);
        },
        [&](Amount drawn, Parts parts) {
            const Amount after = drawn & mask;
            Amount refunded = after >> 1;
            return kernel_refund(paid, refunded, after - refunded, parts);
        });
}

// Compares the work below 2^63 with __int128, and at 127 bits with Boost; then on a long list, and on one ten times as
// long. Gives the name of the work in __int128.
template <class Work, class... Arguments>
std::string compare_work(Comparisons& lines, const std::string& name, Work narrow, Work wide, Arguments... more) {
    std::string plain = add(name + " in __int128", narrow, Side::plain, draw_63_bits, more...);
    compare(lines, "rules", name, add(name, narrow, Side::best, draw_63_bits, more...), plain);
    compare(lines, "rules-boost", name, add(name + ", 127 bits", wide, Side::best, draw_127_bits, more...),
            add(name + " in Boost", wide, Side::plain, draw_127_bits, more...));
    const std::string size = fmt::format("{} recipients", long_list);
    const auto usual = add_at(long_list, name, narrow, Side::view, draw_63_bits, more...);
    lines.push_back(
        {"rules-long", name, size, usual, add_at(long_list, plain, narrow, Side::plain, draw_63_bits, more...)});
    lines.push_back({"growth-recipients", name, size,
                     add_at(10 * long_list, name, narrow, Side::view, draw_63_bits, more...), usual, 10});
    return plain;
}

Comparisons register_benchmarks() {
    Comparisons lines;
    for (const Rule rule : all_rules) {
        const std::string name = name_of(rule);
        const std::string plain = compare_work(lines, name, payments<Amount>, payments<Int256>, rule);
        compare(lines, "rules-view", name, add(name + ", view", payments<Amount>, Side::view, draw_63_bits, rule),
                plain);
        compare(lines, "rules-batch", name, add(name + ", batch", batches, rule), plain);
    }
    compare_work(lines, "running split", stream<Amount>, stream<Int256>);
    compare_work(lines, "refund", refunds<Amount>, refunds<Int256>);
    return lines;
}

} // namespace
} // namespace aliquot::bench

int main(int argc, char** argv) {
    using namespace aliquot::bench;
    return run(argc, argv, register_benchmarks());
}
