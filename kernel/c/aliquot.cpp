// The symbols of the C library.
#include <aliquot/aliquot.h>

#include "calls.hpp"

namespace c = aliquot::c;

const char* aliquot_describe(aliquot_status status) {
    switch (status) {
    case ALIQUOT_NULL_POINTER: return "a pointer is null";
    case ALIQUOT_MISALIGNED: return "a pointer is not aligned for its type";
    case ALIQUOT_LENGTH_TOO_LARGE: return "a length is more than memory can hold";
    case ALIQUOT_NOT_MADE: return "the plan or tree was not made, or is a tree of the other width";
    case ALIQUOT_FEE_CAP_ZERO: return "a fee's cap is zero, so it would never be charged";
    case ALIQUOT_UNKNOWN_TAKES: return "a node takes neither a weight nor a fee";
    default: return describe(static_cast<aliquot::Status>(status >= 0 && status < UINT8_MAX ? status : UINT8_MAX));
    }
}

const char* aliquot_rule_name(aliquot_rule rule) {
    return is_known(c::rule_of(rule)) ? name_of(c::rule_of(rule)) : nullptr;
}

aliquot_status aliquot_plan_from_shares(aliquot_plan* plan, const uint32_t* shares, size_t count, aliquot_rule rule) {
    return c::make_plan(plan, c::Buffer{shares, count},
                        [rule](auto list) { return aliquot::Plan::from_shares(list, c::rule_of(rule)); });
}

aliquot_status aliquot_plan_from_weights(aliquot_plan* plan, const uint64_t* weights, size_t count, aliquot_rule rule) {
    return c::make_plan(plan, c::Buffer{weights, count},
                        [rule](auto list) { return aliquot::Plan::from_weights(list, c::rule_of(rule)); });
}

aliquot_status aliquot_plan_borrow_weights(aliquot_plan* plan, const uint64_t* weights, size_t count,
                                           aliquot_rule rule) {
    return c::make_plan(plan, c::Buffer{weights, count},
                        [rule](auto list) { return aliquot::WeightsView::from_weights(list, c::rule_of(rule)); });
}

size_t aliquot_part_count(const aliquot_plan* plan) {
    size_t count = 0;
    const auto call = [&](const auto& engine) {
        count = engine.part_count();
        return aliquot::Status::ok;
    };
    c::with_engine(plan, call);
    return count;
}

aliquot_status aliquot_split(const aliquot_plan* plan, int64_t amount, int64_t* parts, size_t part_count) {
    return c::split(plan, amount, c::Buffer{parts, part_count});
}

aliquot_status aliquot_split_batch(const aliquot_plan* plan, const int64_t* amounts, size_t amount_count,
                                   int64_t* parts, size_t part_count) {
    const c::Buffer inputs{amounts, amount_count};
    if (const aliquot_status status = inputs.check(); status != ALIQUOT_OK) {
        return status;
    }
    const auto call = [inputs](const auto& engine, auto out) { return engine.split_batch(inputs.span(), out); };
    return c::with_engine(plan, call, c::Buffer{parts, part_count});
}

aliquot_status aliquot_split_running(const aliquot_plan* plan, int64_t* total, int64_t amount, int64_t* parts,
                                     size_t part_count) {
    return c::split_running(plan, total, amount, c::Buffer{parts, part_count});
}

aliquot_status aliquot_split_in_steps(const aliquot_plan* plan, int64_t amount, uint64_t step, size_t odd_to,
                                      int64_t* parts, size_t part_count) {
    return c::split_in_steps(plan, amount, {step, odd_to}, c::Buffer{parts, part_count});
}

aliquot_status aliquot_refund(const int64_t* paid, int64_t* refunded, int64_t amount, int64_t* parts, size_t count) {
    return c::refund(c::Buffer{paid, count}, refunded, amount, c::Buffer{parts, count});
}

aliquot_status aliquot_fee_on(const aliquot_fee* fee, int64_t amount, int64_t* charged) {
    return c::fee_on(fee, amount, charged);
}

aliquot_status aliquot_tree_from_nodes(aliquot_tree* tree, const aliquot_node* nodes, size_t count,
                                       size_t* faulty_node) {
    return c::make_tree<int64_t>(tree, c::Buffer{nodes, count}, faulty_node);
}

aliquot_status aliquot_split_tree(const aliquot_tree* tree, int64_t amount, int64_t* parts, size_t count) {
    return c::split_tree(tree, amount, c::Buffer{parts, count});
}

#ifdef __SIZEOF_INT128__
aliquot_status aliquot_split_wide(const aliquot_plan* plan, aliquot_wide amount, aliquot_wide* parts,
                                  size_t part_count) {
    return c::split(plan, amount, c::Buffer{parts, part_count});
}

aliquot_status aliquot_split_running_wide(const aliquot_plan* plan, aliquot_wide* total, aliquot_wide amount,
                                          aliquot_wide* parts, size_t part_count) {
    return c::split_running(plan, total, amount, c::Buffer{parts, part_count});
}

aliquot_status aliquot_split_in_steps_wide(const aliquot_plan* plan, aliquot_wide amount, uint64_t step, size_t odd_to,
                                           aliquot_wide* parts, size_t part_count) {
    return c::split_in_steps(plan, amount, {step, odd_to}, c::Buffer{parts, part_count});
}

aliquot_status aliquot_refund_wide(const aliquot_wide* paid, aliquot_wide* refunded, aliquot_wide amount,
                                   aliquot_wide* parts, size_t count) {
    return c::refund(c::Buffer{paid, count}, refunded, amount, c::Buffer{parts, count});
}

aliquot_status aliquot_fee_on_wide(const aliquot_fee_wide* fee, aliquot_wide amount, aliquot_wide* charged) {
    return c::fee_on(fee, amount, charged);
}

aliquot_status aliquot_tree_from_nodes_wide(aliquot_tree* tree, const aliquot_node_wide* nodes, size_t count,
                                            size_t* faulty_node) {
    return c::make_tree<aliquot::Amount>(tree, c::Buffer{nodes, count}, faulty_node);
}

aliquot_status aliquot_split_tree_wide(const aliquot_tree* tree, aliquot_wide amount, aliquot_wide* parts,
                                       size_t count) {
    return c::split_tree(tree, amount, c::Buffer{parts, count});
}
#endif
