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

// Amounts are in multiples of `unit`, which is large enough to need all of a Part.
template <class Part>
bool weights_are_right(std::uint64_t three, Part unit) {
    using namespace aliquot;
    const std::uint64_t weights[]{three, 0, 1};
    Part parts[4];
    const auto are = [&](Status status, Part first, Part third) {
        return status == Status::ok && parts[0] == first && parts[1] == 0 && parts[2] == third;
    };
    const auto three_parts = std::span(parts).first(3);
    bool right = true;
    for (const Rule rule : all_rules) {
        const auto plan = Plan::from_weights(weights, rule);
        const auto view = WeightsView::from_weights(weights, rule);
        const auto places = std::span(parts).first(plan->part_count());
        right = right && are(plan->split(8 * unit, places), 6 * unit, 2 * unit) &&
                are(view->split(-4 * unit, places), -3 * unit, -unit);
    }
    const auto stream = Plan::from_weights(weights, Rule::monotone);
    const Part paid[]{6 * unit, 0, 2 * unit};
    Part total = 4 * unit;
    Part refunded = 0;
    right = right && are(stream->split_running(total, 4 * unit, three_parts), 3 * unit, unit) &&
            are(refund(paid, refunded, 4 * unit, three_parts), 3 * unit, unit) &&
            are(split_in_steps(*stream, 20 * unit + 1, {5, 2}, three_parts), 15 * unit, 5 * unit + 1);

    const Node<Part> nodes[]{{}, {.takes = Takes::fee, .fee = {.basis_points = 2500}}, {.weight = three}};
    return right && Tree<Part>::from_nodes(nodes)->split(4 * unit, three_parts) == Status::ok && parts[1] == unit &&
           parts[2] == 3 * unit && *fee_on(4 * unit, nodes[1].fee) == unit &&
           exact_share<Part>(4 * unit, 1, three + 1)->floor == unit;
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
    right = right && weights_are_right(quarter - 2497, amount << 50);
#ifdef __SIZEOF_INT128__
    right = right && weights_are_right(quarter - 2497, aliquot::Amount{amount} << 100);
    const aliquot::Amount large = aliquot::Amount{amount} << 100;
    aliquot::Amount wide[2];
    right = right && plan->split(large, wide) == aliquot::Status::ok && wide[0] == large >> 2 &&
            *aliquot::split_part(large, shares[0]) == wide[0];
#endif
    return right && *aliquot::describe(plan.status()) == 'o' ? 0 : 1;
}
