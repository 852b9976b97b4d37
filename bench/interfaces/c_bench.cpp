// Times the static C library against the same calls in C++, which are kept out of line too. Usage: bench-c RESULTS
#include <aliquot/aliquot.h>
#include <fmt/os.h>
#include <aliquot/aliquot.hpp>

#include <algorithm>
#include <bit>
#include <chrono>
#include <numeric>
#include <random>
#include <stdexcept>
#include <vector>

namespace {

using namespace aliquot;

#ifdef __clang__
const std::string compiler = fmt::format("clang {}", __clang_major__);
#define ALIQUOT_OUT_OF_LINE [[gnu::noinline, gnu::used]]
#else
const std::string compiler = fmt::format("g++ {}", __GNUC__);
#define ALIQUOT_OUT_OF_LINE [[gnu::noipa]]
#endif

constexpr std::size_t length = 1000;
using Parts = std::span<std::int64_t>;

template <class Part>
ALIQUOT_OUT_OF_LINE Status split_in_cpp(const Plan& plan, Part amount, std::span<Part> parts) {
    return plan.split(amount, parts);
}

ALIQUOT_OUT_OF_LINE Status running_in_cpp(const Plan& plan, std::int64_t& total, std::int64_t amount, Parts parts) {
    return plan.split_running(total, amount, parts);
}

ALIQUOT_OUT_OF_LINE Status refund_in_cpp(std::span<const std::int64_t> paid, std::int64_t& refunded,
                                         std::int64_t amount, Parts parts) {
    return refund(paid, refunded, amount, parts);
}

std::vector<std::uint32_t> shares_for(std::size_t count) {
    std::vector<std::uint32_t> shares(count);
    std::iota(shares.begin(), shares.end(), 101);
    shares[0] += total_shares - std::accumulate(shares.begin(), shares.end(), 0U);
    return shares;
}

std::vector<std::int64_t> draw_amounts(std::size_t count) {
    std::vector<std::int64_t> amounts(count);
    std::ranges::generate(amounts, [random = std::mt19937_64(1)]() mutable { return random() % 100'000'000; });
    return amounts;
}

struct BothPlans {
    Plan cpp;
    aliquot_plan c{};

    BothPlans(const std::vector<std::uint32_t>& shares, Rule rule) : cpp(*Plan::from_shares(shares, rule)) {
        if (aliquot_plan_from_shares(&c, shares.data(), shares.size(), static_cast<aliquot_rule>(rule)) != ALIQUOT_OK) {
            throw std::runtime_error("the C library refused a plan");
        }
    }
};

// The least time for each payment, over rounds in which the two take turns. Each fills the buffer, and gives a status.
template <class Part = std::int64_t, class Cpp, class C>
void compare(fmt::ostream& results, const char* work, std::size_t count, const Cpp& cpp, const C& c) {
    std::vector<Part> parts(count * length);
    const auto time = [&](const auto& subject, double& best) {
        std::ranges::fill(parts, -1);
        const auto start = std::chrono::steady_clock::now();
        if (static_cast<int>(subject(std::span(parts))) != ALIQUOT_OK) {
            throw std::runtime_error("a call was refused");
        }
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / length);
        return parts;
    };
    double in_cpp = 1;
    double in_c = 1;
    for (int round = 0; round < 500; ++round) {
        if (time(cpp, in_cpp) != time(c, in_c)) {
            throw std::runtime_error("the parts differ");
        }
    }
    results.print(
        R"({{"row": "c", "detail": "{}", "case": "{} recipients", "build": "{}", "ours": {}, "theirs": {}}}{})", work,
        count, compiler, in_c, in_cpp, '\n');
}

void measure(fmt::ostream& results, std::size_t count) {
    const auto amounts = draw_amounts(length);
    // Calls split(amount, parts, total) for each amount, with a total that starts at zero.
    const auto each = [first = amounts.data(), count](auto split) {
        return [=](auto parts) {
            int statuses = ALIQUOT_OK;
            std::int64_t total = 0;
            for (std::size_t index = 0; index < length; ++index) {
                statuses |= static_cast<int>(split(first[index], parts.subspan(index * count, count), total));
            }
            return statuses;
        };
    };

    for (const Rule rule : {Rule::last, Rule::largest_remainder}) {
        const BothPlans plans(shares_for(count), rule);
        compare(results, name_of(rule), count,
                each([&](auto amount, Parts parts, auto&) { return split_in_cpp(plans.cpp, amount, parts); }),
                each([&](auto amount, Parts parts, auto&) {
                    return aliquot_split(&plans.c, amount, parts.data(), parts.size());
                }));
    }

    const BothPlans plans(shares_for(count), Rule::last);
    const auto widen = [](std::int64_t amount) { return Amount{amount} << 100 | amount; };
    compare<Amount>(results, "127 bits", count,
                    each([&](auto amount, auto parts, auto&) { return split_in_cpp(plans.cpp, widen(amount), parts); }),
                    each([&](auto amount, auto parts, auto&) {
                        return aliquot_split_wide(&plans.c, std::bit_cast<aliquot_wide>(widen(amount)),
                                                  reinterpret_cast<aliquot_wide*>(parts.data()), parts.size());
                    }));
    compare(
        results, "batch", count, [&](Parts parts) { return plans.cpp.split_batch(amounts, parts); },
        [&](Parts parts) { return aliquot_split_batch(&plans.c, amounts.data(), length, parts.data(), parts.size()); });

    const BothPlans stream(shares_for(count), Rule::monotone);
    compare(results, "running split", count, each([&](auto amount, Parts parts, auto& total) {
                return running_in_cpp(stream.cpp, total, amount, parts);
            }),
            each([&](auto amount, Parts parts, auto& total) {
                return aliquot_split_running(&stream.c, &total, amount, parts.data(), parts.size());
            }));

    auto paid = draw_amounts(count);
    std::ranges::transform(paid, paid.begin(), [](std::int64_t part) { return part << 16; });
    compare(results, "refund", count,
            each([&](auto amount, Parts parts, auto& total) { return refund_in_cpp(paid, total, amount, parts); }),
            each([&](auto amount, Parts parts, auto& total) {
                return aliquot_refund(paid.data(), &total, amount, parts.data(), parts.size());
            }));
}

} // namespace

int main(int count, char** arguments) try {
    if (count != 2) {
        throw std::runtime_error("give the path of the results");
    }
    auto results = fmt::output_file(arguments[1], fmt::file::WRONLY | fmt::file::CREATE | fmt::file::APPEND);
    for (const std::size_t recipients : {2, 4, 8, 32}) {
        measure(results, recipients);
    }
    results.close();
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench-c: %s\n", error.what());
    return 1;
}
