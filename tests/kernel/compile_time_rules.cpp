// What must compile, and what must not. Compiling this file is the test.
#include <aliquot/aliquot.hpp>

#include <array>
#include <limits>
#include <type_traits>

namespace aliquot {
namespace {

template <class A, class S>
constexpr bool part_compiles = requires(A amount, S share) { split_part(amount, share); };

template <class A, class Part>
constexpr bool split_compiles = requires(Plan plan, A amount, std::array<Part, 2> parts) { plan.split(amount, parts); };

template <class S>
constexpr bool plan_compiles = requires(std::array<S, 2> shares) { Plan::from_shares(shares); };

template <class A>
constexpr bool batch_compiles = requires(Plan plan, std::array<A, 1> amounts, std::array<std::int64_t, 2> parts) {
    plan.split_batch(amounts, parts);
};

// Whether T is taken as an amount or a share: everywhere, or nowhere.
template <bool Taken, class... T>
constexpr bool taken_is = ((part_compiles<T, int> == Taken && part_compiles<int, T> == Taken &&
                            split_compiles<T, Amount> == Taken && split_compiles<T, std::int64_t> == Taken) &&
                           ...);

struct Dollars {
    operator double() const;
};

static_assert(taken_is<true, short, int, unsigned, long long, std::int64_t, std::uint64_t, Amount, unsigned __int128>);
static_assert(taken_is<false, float, double, long double, Dollars, bool>);
static_assert(!split_compiles<int, int> && !split_compiles<int, double> && !split_compiles<int, std::uint64_t>);
static_assert(plan_compiles<std::uint32_t> && !plan_compiles<double> && !plan_compiles<std::uint64_t>);
static_assert(batch_compiles<std::int64_t> && !batch_compiles<double> && !batch_compiles<Amount>);

static_assert(sizeof(Amount) == 16 && Amount{-1} < 0);
static_assert(std::is_trivially_copyable_v<Plan> && std::is_trivially_copyable_v<Result<Plan>>);
static_assert(!std::is_default_constructible_v<Plan>, "every plan was validated");
static_assert(std::is_constructible_v<bool, Result<Amount>> && !std::is_convertible_v<Result<Amount>, bool>);
static_assert(!std::is_reference_v<decltype(*split_part(1, 1))>, "a temporary's value is copied out");

template <int Value>
constexpr bool has_constant_value = requires { typename std::bool_constant<*split_part(Value, 1) == 0>; };
static_assert(has_constant_value<1> && !has_constant_value<-1>);

template <class Part>
constexpr std::array<Part, 2> halves(Part amount) {
    std::array<Part, 2> parts{};
    const auto plan = Plan::from_shares(std::array<std::uint32_t, 2>{5000, 5000});
    return plan->split(amount, parts) == Status::ok ? parts : std::array<Part, 2>{};
}

constexpr Amount least = std::numeric_limits<Amount>::min();
static_assert(halves<std::int64_t>(-5) == std::array<std::int64_t, 2>{-2, -3});
static_assert(halves<Amount>(5) == std::array<Amount, 2>{2, 3});
static_assert(halves(least) == std::array{least / 2, least / 2});
static_assert(*split_part(100, 3333) == 33);
static_assert(validate_shares({}) == Status::no_shares);

} // namespace
} // namespace aliquot
