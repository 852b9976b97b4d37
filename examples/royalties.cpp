// A song earns 3 cents a play, shared 70 : 25 : 5. Even the smallest share comes out exact over time.
#include <aliquot/aliquot.hpp>

#include <array>
#include <cinttypes>
#include <cstdio>

int main() {
    constexpr std::array<std::uint64_t, 3> weights{70, 25, 5};
    constexpr auto plan = aliquot::Plan::from_weights(weights, aliquot::Rule::monotone);
    static_assert(plan);

    // Store this with the weights, and update it in the same transaction as the parts.
    std::int64_t total = 0;
    std::array<std::int64_t, 3> earned{};
    for (int plays = 1; plays <= 100'000; ++plays) {
        std::array<std::int64_t, 3> parts{};
        if (const auto status = plan->split_running(total, 3, parts); status != aliquot::Status::ok) {
            std::fprintf(stderr, "%s\n", aliquot::describe(status));
            return 1;
        }
        for (std::size_t holder = 0; holder < parts.size(); ++holder) {
            earned[holder] += parts[holder];
        }
        if (plays == 1 || plays == 10 || plays == 100'000) {
            std::printf("%d: %" PRId64 " %" PRId64 " %" PRId64 "\n", plays, earned[0], earned[1], earned[2]);
        }
    }
}
