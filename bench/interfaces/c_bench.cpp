// Times the static C library against the same call in C++, which is kept out of line too.
#include <aliquot/aliquot.h>
#include <fmt/format.h>
#include <aliquot/aliquot.hpp>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

namespace {

constexpr std::size_t length = 1000;

[[gnu::noinline]] bool split_in_cpp(const aliquot::Plan& plan, std::int64_t amount, std::span<std::int64_t> parts) {
    return plan.split(amount, parts) == aliquot::Status::ok;
}

// The least time for each payment, over rounds in which the two take turns. Each fills a buffer and says if it did.
template <class Cpp, class C>
std::string compare(std::size_t count, const Cpp& cpp, const C& c) {
    std::vector<std::int64_t> parts(count * length);
    const auto time = [&](const auto& subject, double& best) {
        const auto start = std::chrono::steady_clock::now();
        const bool done = subject(std::span(parts));
        best =
            std::min(best, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
        return done ? parts : std::vector<std::int64_t>();
    };
    double best_cpp = 1e18;
    double best_c = 1e18;
    for (int round = 0; round < 2000; ++round) {
        if (const auto expected = time(cpp, best_cpp); expected.empty() || time(c, best_c) != expected) {
            std::abort();
        }
    }
    return fmt::format("{:.2f} ns against {:.2f}, {:.2f}x its time", best_c / length, best_cpp / length,
                       best_c / best_cpp);
}

void measure(std::size_t count) {
    std::vector<std::uint32_t> shares(count);
    std::iota(shares.begin(), shares.end(), 101);
    shares[0] += aliquot::total_shares - std::accumulate(shares.begin(), shares.end(), 0U);
    std::vector<std::int64_t> amounts(length);
    std::ranges::generate(amounts, [index = std::int64_t{0}]() mutable { return ++index * 2654435761 % 100'000'000; });
    const auto plan = *aliquot::Plan::from_shares(shares);
    aliquot_plan c_plan;
    if (aliquot_plan_from_shares(&c_plan, shares.data(), count, ALIQUOT_RULE_LAST) != ALIQUOT_OK) {
        std::abort();
    }
    const auto one_by_one = [&](auto split) {
        return [&, split](std::span<std::int64_t> parts) {
            bool done = true;
            for (std::size_t index = 0; index < length; ++index) {
                done &= split(amounts[index], parts.subspan(index * count, count));
            }
            return done;
        };
    };
    const std::string one =
        compare(count, one_by_one([&](std::int64_t amount, auto parts) { return split_in_cpp(plan, amount, parts); }),
                one_by_one([&](std::int64_t amount, auto parts) {
                    return aliquot_split(&c_plan, amount, parts.data(), parts.size()) == ALIQUOT_OK;
                }));
    const std::string batch = compare(
        count, [&](auto parts) { return plan.split_batch(amounts, parts) == aliquot::Status::ok; },
        [&](auto parts) {
            return aliquot_split_batch(&c_plan, amounts.data(), length, parts.data(), parts.size()) == ALIQUOT_OK;
        });
    fmt::print("C, {} recipients: one call {}; a batch {}\n", count, one, batch);
}

} // namespace

int main() {
    for (const std::size_t count : {2, 4, 8, 32}) {
        measure(count);
    }
}
