// Calls all of the kernel with values that the compiler cannot know. Exits with 0 if the parts are right.
#include <aliquot/aliquot.hpp>

namespace {

constexpr std::size_t length = 11;

bool batch_is_right(const aliquot::Plan& plan, std::int64_t amount, aliquot::BatchPath path) {
    std::int64_t amounts[length];
    std::int64_t parts[2 * length];
    for (std::int64_t& each : amounts) {
        each = amount;
    }
    if (plan.split_batch(amounts, parts, path) != aliquot::Status::ok) {
        return !aliquot::is_available(path);
    }
    return parts[0] == 25 && parts[length - 1] == 25 && parts[length] == 76;
}

} // namespace

// A freestanding program gives `main` no special linkage.
extern "C" int run() __asm__("main");

int run() {
    const volatile std::uint32_t quarter = 2500;
    const volatile std::int64_t unknown = 101;
    const std::int64_t amount = unknown;
    const std::uint32_t shares[]{quarter, 7500};
    const auto plan = aliquot::Plan::from_shares(shares);

    std::int64_t parts[2];
    bool right = plan->split(amount, parts) == aliquot::Status::ok && parts[0] == 25 && parts[1] == 76;
    right = right && batch_is_right(*plan, amount, aliquot::BatchPath::portable) &&
            batch_is_right(*plan, amount, aliquot::BatchPath::avx2) &&
            batch_is_right(*plan, amount, aliquot::best_batch_path());
#ifdef __SIZEOF_INT128__
    const aliquot::Amount large = aliquot::Amount{amount} << 100;
    aliquot::Amount wide[2];
    right = right && plan->split(large, wide) == aliquot::Status::ok && wide[0] == large >> 2 &&
            *aliquot::split_part(large, shares[0]) == wide[0];
#endif
    return right && *aliquot::describe(plan.status()) == 'o' ? 0 : 1;
}
