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

constexpr std::size_t recipient_counts[]{2, 8, 32, 1000, 1'000'000};
// Each timed round has about this many parts, so that short lists see many amounts.
constexpr std::size_t parts_in_a_round = 100'000;

// Who does the work. `best` is a plan where the list fits one, else a view.
enum class Side { best, view, plain };

// A million sum to less than 2^60, so that __int128 suffices for amounts below 2^63.
std::vector<std::uint64_t> draw_weights(std::size_t count) {
    Random random(2);
    std::vector<std::uint64_t> weights(count);
    std::ranges::generate(weights, [&] { return random() >> 24; });
    return weights;
}

// Times plain(amount, parts), or ours(amount, parts) once the two agree on the first few amounts.
template <class Plain, class Ours>
void time_side(benchmark::State& state, Side side, std::size_t part_count, Draw draw, Plain plain, const Ours& ours) {
    constexpr std::size_t most_compared = 100;
    const auto amounts = draw_amounts<Amount>(1 + parts_in_a_round / part_count, draw);
    std::vector<Amount> parts(part_count);
    const auto time = [&](auto& work) {
        time_items(state, amounts.size() * part_count, [&] {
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
        if (!ours(amount, Parts(parts)) || parts != expected) {
            fmt::print(stderr, "The parts of {} differ from the definition's.\n", amount);
            std::exit(EXIT_FAILURE);
        }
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
                return kernel_split_running(after >> 1, after - (after >> 1), splitter, parts);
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
            return kernel_refund(paid, after >> 1, after - (after >> 1), parts);
        });
}

// Compares the work below 2^63 with __int128, and at 127 bits with Boost. Gives the first baseline's name.
template <class Work, class... Arguments>
std::string compare(std::vector<Comparison>& rows, const std::string& name, Work narrow, Work wide, Arguments... more) {
    const auto add = [&](const char* suffix, Work work, Side side, Draw draw) {
        return add_at(recipient_counts, name + suffix, work, side, draw, more...);
    };
    std::string baseline = add(" in __int128", narrow, Side::plain, draw_63_bits);
    rows.push_back({add("", narrow, Side::best, draw_63_bits), baseline});
    rows.push_back({add(", 127 bits", wide, Side::best, draw_127_bits),
                    add(" in Boost int256_t", wide, Side::plain, draw_127_bits)});
    return baseline;
}

std::vector<Comparison> register_benchmarks() {
    std::vector<Comparison> rows;
    for (const Rule rule : all_rules) {
        const std::string name = name_of(rule);
        const std::string baseline = compare(rows, name, payments<Amount>, payments<Int256>, rule);
        rows.push_back(
            {add_at(recipient_counts, name + ", view", payments<Amount>, Side::view, draw_63_bits, rule), baseline});
    }
    compare(rows, "running split", stream<Amount>, stream<Int256>);
    compare(rows, "refund", refunds<Amount>, refunds<Int256>);
    return rows;
}

} // namespace
} // namespace aliquot::bench

int main(int argc, char** argv) {
    using namespace aliquot::bench;
    return run(argc, argv, {register_benchmarks(), recipient_counts, "part"});
}
