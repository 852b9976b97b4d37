// What must compile, and what must not. Compiling this file is the test.
#include <aliquot/aliquot.hpp>

#include <array>
#include <limits>
#include <type_traits>
#include <utility>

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

template <class List>
constexpr bool view_compiles = requires { WeightsView::from_weights(std::declval<List>()); };
template <class List>
constexpr bool tree_compiles = requires { Tree<Amount>::from_nodes(std::declval<List>()); };

using TwoWeights = std::array<std::uint64_t, 2>;
using TwoNodes = std::array<Node<Amount>, 2>;
static_assert(view_compiles<const TwoWeights&> && view_compiles<std::span<std::uint64_t>> && tree_compiles<TwoNodes&>);
static_assert(!view_compiles<TwoWeights> && !view_compiles<const TwoWeights> && !tree_compiles<TwoNodes>,
              "a temporary would dangle");
static_assert(!view_compiles<std::array<double, 2>&> && !view_compiles<std::array<std::int64_t, 2>&>);

template <class A>
constexpr int calls_that_take = [] {
    using Parts = std::span<Amount>;
    return requires(WeightsView view, A amount, Parts parts) { view.split(amount, parts); } +
           requires(Plan plan, Amount total, A amount, Parts parts) { plan.split_running(total, amount, parts); } +
           requires(Amount refunded, A amount, Parts parts) { refund(parts, refunded, amount, parts); } +
           requires(Plan plan, A amount, Parts parts) { split_in_steps(plan, amount, {}, parts); } +
           requires(Tree<Amount> tree, A amount, Parts parts) { tree.split(amount, parts); } + requires(A amount) {
               fee_on(amount, Fee<Amount>{});
           } + requires(A amount) { exact_share<Amount>(amount, 1, 2); };
}();
static_assert(calls_that_take<int> == 7 && calls_that_take<double> == 0 && calls_that_take<Dollars> == 0);

// Every call on weights but the batch works in a constant expression. `unit` picks the width of the arithmetic.
template <class Part>
constexpr bool works_at_compile_time(Part unit) {
    using Parts = std::array<Part, 2>;
    const TwoWeights weights{3, 1};
    const Parts expected{3 * unit, unit};
    Parts parts{};
    const auto gives = [&](Status status) { return status == Status::ok && std::exchange(parts, {}) == expected; };
    bool works = true;
    for (const Rule rule : {Rule::last, Rule::round_robin, Rule::largest_weight, Rule::largest_remainder}) {
        works = works && gives(Plan::from_weights(weights, rule)->split(4 * unit, parts)) &&
                gives(WeightsView::from_weights(weights, rule)->split(4 * unit, parts));
    }
    const auto stream = Plan::from_weights(weights, Rule::monotone);
    Part total = 0;
    Part refunded = 0;
    const Node<Part> nodes[]{{}, {.takes = Takes::fee, .fee = {.basis_points = 2500}}};
    return works && gives(stream->split_running(total, 4 * unit, parts)) &&
           gives(refund(expected, refunded, 4 * unit, parts)) &&
           gives(split_in_steps(*stream, 4 * unit, {2, 0}, parts)) &&
           gives(Tree<Part>::from_nodes(nodes)->split(4 * unit, parts));
}

static_assert(works_at_compile_time<std::int64_t>(10) && works_at_compile_time(Amount{1} << 100));

constexpr auto constant_plan = Plan::from_weights(TwoWeights{3, 1}, Rule::largest_weight);
static_assert(constant_plan->weight_sum() == 4);

} // namespace
} // namespace aliquot
