// Each call on weights is refused exactly when it should be, with the first status that applies, and writes nothing.
// The other files prove that the calls which are not refused here give ok.
#include "proofs/complete/each_rule.hpp"
#include "proofs/fees.hpp"
#include "proofs/refused.hpp"
#include "proofs/weights.hpp"

#include <initializer_list>

namespace aliquot::proofs {

using Narrow = std::int64_t;
using Buffer = std::span<Narrow>;

constexpr Wide greatest_narrow = std::numeric_limits<Narrow>::max();
constexpr Natural greatest_sum = std::numeric_limits<std::uint64_t>::max();

struct Reason {
    bool applies;
    Status status;
};

Status first_of(std::initializer_list<Reason> reasons) {
    Status first = Status::ok;
    for (const Reason& reason : reasons) {
        first = first == Status::ok && reason.applies ? reason.status : first;
    }
    return first;
}

// The call gets a buffer of any size up to four, for which some reason applies.
template <class Reasons, class Call>
void check_refused_at_any_size(const Reasons& status_for, const Call& call) {
    const std::size_t size = any_size_up_to(4);
    const Status expected = status_for(size);
    assay::assume(expected != Status::ok);
    check_refused<Narrow, 4>(expected, [&](Buffer buffer) { return call(buffer.first(size)); });
}

bool is_narrow(Wide amount) { return -greatest_narrow - 1 <= amount && amount <= greatest_narrow; }

template <std::size_t Count>
void accepts_exactly_the_valid() {
    const auto list = assay::any<std::array<std::uint64_t, Count>>();
    const auto rule = assay::any<Rule>();
    const Status expected =
        first_of({{Count == 0, Status::no_weights},
                  {static_cast<int>(rule) > 5, Status::unknown_rule},
                  {reference::total(naturals(list)) > greatest_sum, Status::weights_sum_too_large}});
    assay::check(WeightsView::from_weights(list, rule).status() == expected);
    assay::check(Plan::from_weights(list, rule).status() == (Count > 32 ? Status::too_many_weights : expected));
}

ALIQUOT_PROOF_AT(proof_complete_weights_validation, accepts_exactly_the_valid, 00)
ALIQUOT_PROOF_AT_SOME_COUNTS(proof_complete_weights_validation, accepts_exactly_the_valid)
ALIQUOT_PROOF_AT(proof_complete_weights_validation, accepts_exactly_the_valid, 33)

ASSAY_PROOF(proof_complete_shares_with_a_rule_validation) {
    const auto shares = assay::any<Shares<2>>();
    const auto rule = assay::any<Rule>();
    const Status own = validate_shares(shares);
    const auto plan = Plan::from_shares(shares, rule);
    assay::check(plan.status() ==
                 first_of({{own != Status::ok, own}, {static_cast<int>(rule) > 5, Status::unknown_rule}}));
    if (plan) {
        assay::check(plan->rule() == rule && plan->weight_sum() == reference::whole && plan->size() == 2);
        assay::check(plan->part_count() == reference::part_count(rule, 2));
    }
}

// Two weights, which may both be zero, under any rule.
template <class Splitter>
struct AnyPair {
    static std::array<std::uint64_t, 2> any_list() {
        const auto list = assay::any<std::array<std::uint64_t, 2>>();
        assay::assume(reference::total(naturals(list)) <= greatest_sum);
        return list;
    }

    static Rule any_rule() {
        const auto rule = assay::any<Rule>();
        assay::assume(static_cast<int>(rule) <= 5);
        return rule;
    }

    bool has_nobody_for(Wide money) const { return list[0] == 0 && list[1] == 0 && money != 0; }

    void check_split() const {
        assay::check(splitter.size() == 2 && splitter.part_count() == count && splitter.rule() == rule &&
                     splitter.weight_sum() == list[0] + list[1]);
        check_refused_at_any_size(
            [&](std::size_t size) {
                return first_of({{size != count, Status::parts_wrong_size},
                                 {!is_narrow(amount), Status::amount_out_of_range},
                                 {has_nobody_for(amount), Status::weights_all_zero}});
            },
            [&](Buffer parts) { return splitter.split(amount, parts); });
    }

    void check_batch() const {
        const auto amounts = assay::any<std::array<Narrow, 1>>();
        check_refused_at_any_size(
            [&](std::size_t size) {
                return first_of({{size != count, Status::parts_wrong_size},
                                 {has_nobody_for(amounts[0]), Status::weights_all_zero}});
            },
            [&](Buffer parts) { return splitter.split_batch(amounts, parts); });
    }

    void check_running() const {
        const auto before = assay::any<Narrow>();
        Narrow total = before;
        check_refused_at_any_size(
            [&](std::size_t size) {
                return first_of({{rule != Rule::monotone, Status::rule_not_monotone},
                                 {size != 2, Status::parts_wrong_size},
                                 {before < 0, Status::total_negative},
                                 {amount < 0, Status::amount_negative},
                                 {!is_narrow(amount), Status::amount_out_of_range},
                                 {!is_narrow(Wide{before} + amount), Status::total_overflow},
                                 {has_nobody_for(Wide{before} + amount), Status::weights_all_zero}});
            },
            [&](Buffer parts) { return splitter.split_running(total, amount, parts); });
        assay::check(total == before);
    }

    void check_steps() const {
        const CashStep step{assay::any<std::uint64_t>(), assay::any<std::size_t>()};
        const bool is_apart = step.odd_to == std::numeric_limits<std::size_t>::max();
        check_refused_at_any_size(
            [&](std::size_t size) {
                return first_of({{step.size == 0, Status::step_zero},
                                 {!is_apart && step.odd_to >= count, Status::odd_place_unknown},
                                 {size != count + is_apart, Status::parts_wrong_size},
                                 {!is_narrow(amount), Status::amount_out_of_range},
                                 {has_nobody_for(amount), Status::weights_all_zero}});
            },
            [&](Buffer parts) { return split_in_steps(splitter, amount, step, parts); });
    }

    std::array<std::uint64_t, 2> list = any_list();
    Rule rule = any_rule();
    std::size_t count = reference::part_count(rule, 2);
    Splitter splitter = *Splitter::from_weights(list, rule);
    Amount amount = assay::any<Amount>();
};

ASSAY_PROOF(proof_complete_weights_refused_split_plan) { AnyPair<Plan>().check_split(); }
ASSAY_PROOF(proof_complete_weights_refused_split_view) { AnyPair<WeightsView>().check_split(); }
ASSAY_PROOF(proof_complete_weights_refused_batch_plan) { AnyPair<Plan>().check_batch(); }
ASSAY_PROOF(proof_complete_weights_refused_batch_view) { AnyPair<WeightsView>().check_batch(); }
ASSAY_PROOF(proof_complete_weights_refused_running_plan) { AnyPair<Plan>().check_running(); }
ASSAY_PROOF(proof_complete_weights_refused_running_view) { AnyPair<WeightsView>().check_running(); }
ASSAY_PROOF(proof_complete_weights_refused_steps) { AnyPair<WeightsView>().check_steps(); }

template <class Splitter>
void check_batch_refuses_overlap() {
    const AnyPair<Splitter> any;
    const std::size_t place = any_size_up_to(any.count - 1);
    check_refused<Narrow, 3>(Status::buffers_overlap, [&](Buffer buffer) {
        return any.splitter.split_batch(buffer.subspan(place, 1), buffer.first(any.count));
    });
}

ASSAY_PROOF(proof_complete_weights_refused_overlap_plan) { check_batch_refuses_overlap<Plan>(); }
ASSAY_PROOF(proof_complete_weights_refused_overlap_view) { check_batch_refuses_overlap<WeightsView>(); }

ASSAY_PROOF(proof_complete_shares_refuse_running) {
    const auto plan = Plan::from_shares(any_valid_shares<2>());
    Amount wide = 0;
    Narrow narrow = 0;
    check_refused<Amount, 2>(Status::rule_not_monotone,
                             [&](auto parts) { return plan->split_running(wide, 1, parts); });
    check_refused<Narrow, 2>(Status::rule_not_monotone,
                             [&](auto parts) { return plan->split_running(narrow, 1, parts); });
}

template <std::size_t Count>
void zero_weights_split_zero() {
    const std::array<std::uint64_t, Count> zeros{};
    const auto check_zeros = [](const auto& splitter) {
        // They end where their object does, so that a write past them fails the proof.
        auto places = assay::any<std::array<Amount, Count + 1>>();
        const auto parts = std::span(places).last(splitter.part_count());
        assay::check(splitter.split(0, parts) == Status::ok);
        for (const Amount part : parts) {
            assay::check(part == 0);
        }
    };
    for (const Rule rule : all_rules) {
        check_zeros(*Plan::from_weights(zeros, rule));
        check_zeros(*WeightsView::from_weights(zeros, rule));
    }
}

ALIQUOT_PROOF_AT_SOME_COUNTS(proof_complete_all_zero, zero_weights_split_zero)

ASSAY_PROOF(proof_complete_refund_refusals) {
    const auto paid = assay::any<std::array<Narrow, 2>>();
    const auto before = assay::any<Narrow>();
    const auto amount = assay::any<Amount>();
    Narrow refunded = before;
    assay::check(refund(std::span<const Narrow>(), refunded, amount, Buffer()) == Status::no_weights);
    check_refused_at_any_size(
        [&](std::size_t size) {
            return first_of({{size != 2, Status::parts_wrong_size},
                             {paid[0] < 0 || paid[1] < 0, Status::paid_negative},
                             {!is_narrow(reference::sum(paid)), Status::paid_sum_too_large},
                             {before < 0, Status::total_negative},
                             {amount < 0, Status::amount_negative},
                             {!is_narrow(amount), Status::amount_out_of_range},
                             {Wide{before} + amount > reference::sum(paid), Status::refund_too_large}});
        },
        [&](Buffer parts) { return refund(paid, refunded, amount, parts); });
    assay::check(refunded == before);
}

ASSAY_PROOF(proof_complete_refund_refuses_overlap) {
    for (std::size_t start = 0; start <= 2; ++start) {
        Narrow refunded = 0;
        std::array<Narrow, 4> both{1, 2, 3, 4};
        const Buffer buffer(both);
        assay::check(refund(buffer.subspan(start, 2), refunded, 1, buffer.subspan(1, 2)) == Status::buffers_overlap);
        assay::check(both[0] == 1 && both[1] == 2 && both[2] == 3 && both[3] == 4);
    }
}

ASSAY_PROOF(proof_complete_exact_share) {
    const auto amount = assay::any<Amount>();
    const auto weight = assay::any<std::uint64_t>();
    const auto sum = assay::any<std::uint64_t>();
    assay::assume(weight <= sum);
    assay::assume(sum != 0);
    const auto share = *exact_share<Amount>(amount, weight, sum);
    assay::check(Natural(share.floor) == with_sign_of(amount, magnitude(amount) * weight / sum));
    assay::check(share.remainder == magnitude(amount) * weight % sum);
}

ASSAY_PROOF(proof_complete_exact_share_refusals) {
    const auto [amount, weight, sum] = assay::any<std::array<Amount, 3>>();
    assay::check(exact_share<Narrow>(amount, weight, sum).status() ==
                 first_of({{!is_narrow(amount), Status::amount_out_of_range},
                           {weight < 0 || weight > sum || Natural(sum) > greatest_sum, Status::weight_out_of_range},
                           {sum == 0 && amount != 0, Status::weights_all_zero}}));
}

// Every list of three nodes. Its faults are in the order in which they are looked for.
ASSAY_PROOF(proof_complete_tree_validation) {
    const auto nodes = assay::any<std::array<Node<Narrow>, 3>>();
    TreeFault expected;
    const auto note = [&](std::size_t node, Status status) {
        expected = expected.status == Status::ok && status != Status::ok ? TreeFault{status, node} : expected;
    };
    const bool are_siblings = nodes[2].parent == 0;
    const auto has_weight = [&](std::size_t node) { return nodes[node].takes == Takes::weight; };
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        const bool is_fee = node > 0 && !has_weight(node);
        const Status fee = validate_fee(nodes[node].fee);
        note(node, first_of({{static_cast<int>(nodes[node].rule) > 5, Status::unknown_rule},
                             {nodes[node].step == 0, Status::step_zero},
                             {node > 0 && nodes[node].parent >= node, Status::tree_out_of_order},
                             {node == 2 && is_fee && are_siblings && has_weight(1), Status::fee_after_weight},
                             {is_fee, fee}}));
    }
    for (std::size_t parent = 0; parent < 2; ++parent) {
        Natural sum = 0;
        bool has_any = false;
        for (std::size_t child = 1; child < nodes.size(); ++child) {
            const bool counts = nodes[child].parent == parent && has_weight(child);
            sum += counts ? nodes[child].weight : 0;
            has_any = has_any || counts;
        }
        note(parent, first_of({{sum > greatest_sum, Status::weights_sum_too_large},
                               {has_any && sum == 0, Status::weights_all_zero}}));
    }
    const TreeFault found = find_tree_fault<Narrow>(nodes);
    assay::check(found.status == expected.status && found.node == expected.node);
}

ASSAY_PROOF(proof_complete_tree_refusals) {
    std::array<Node<Narrow>, max_tree_depth + 2> chain;
    for (std::size_t node = 1; node < chain.size(); ++node) {
        chain[node] = {.parent = node - 1, .weight = 1};
    }
    const auto first = [&](std::size_t count) { return Tree<Narrow>::from_nodes(std::span(chain).first(count)); };
    assay::check(first(0).status() == Status::no_weights);
    assay::check(first(17).status() == Status::ok);
    assay::check(first(18).status() == Status::tree_too_deep);

    const auto amount = assay::any<Amount>();
    check_refused_at_any_size(
        [&](std::size_t size) {
            return first_of({{size != 2, Status::parts_wrong_size}, {!is_narrow(amount), Status::amount_out_of_range}});
        },
        [&](Buffer parts) { return first(2)->trace(amount, parts); });

    chain[3].parent = 0;
    assay::check(first(4).status() == Status::tree_out_of_order);
}

} // namespace aliquot::proofs
