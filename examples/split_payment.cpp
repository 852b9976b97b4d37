// Splits one payment of 100 cents in thirds, and prints 33 33 34.
#include <aliquot/aliquot.hpp>

#include <array>
#include <cinttypes>
#include <cstdio>

int main() {
    constexpr std::array<std::uint32_t, 3> shares{3333, 3333, 3334};
    constexpr auto plan = aliquot::Plan::from_shares(shares);
    static_assert(plan, "the shares must sum to 10'000");

    std::array<std::int64_t, 3> parts{};
    if (const auto status = plan->split(100, parts); status != aliquot::Status::ok) {
        std::fprintf(stderr, "%s\n", aliquot::describe(status));
        return 1;
    }
    std::printf("%" PRId64 " %" PRId64 " %" PRId64 "\n", parts[0], parts[1], parts[2]);
}
