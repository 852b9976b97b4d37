// The C header repeats the kernel's numbers. This compiles only while they agree, and while it lacks none.
#include <aliquot/aliquot.h>
#include <aliquot/aliquot.hpp>

#include <string_view>

using aliquot::Rule;
using aliquot::Status;

static_assert(Status{ALIQUOT_OK} == Status::ok);
static_assert(Status{ALIQUOT_NO_SHARES} == Status::no_shares);
static_assert(Status{ALIQUOT_TOO_MANY_SHARES} == Status::too_many_shares);
static_assert(Status{ALIQUOT_SHARE_ZERO} == Status::share_zero);
static_assert(Status{ALIQUOT_SHARE_OUT_OF_RANGE} == Status::share_out_of_range);
static_assert(Status{ALIQUOT_SHARES_WRONG_TOTAL} == Status::shares_wrong_total);
static_assert(Status{ALIQUOT_AMOUNT_NEGATIVE} == Status::amount_negative);
static_assert(Status{ALIQUOT_AMOUNT_OUT_OF_RANGE} == Status::amount_out_of_range);
static_assert(Status{ALIQUOT_PARTS_WRONG_SIZE} == Status::parts_wrong_size);
static_assert(Status{ALIQUOT_BUFFERS_OVERLAP} == Status::buffers_overlap);
static_assert(Status{ALIQUOT_PATH_UNAVAILABLE} == Status::path_unavailable);
static_assert(Status{ALIQUOT_NO_WEIGHTS} == Status::no_weights);
static_assert(Status{ALIQUOT_TOO_MANY_WEIGHTS} == Status::too_many_weights);
static_assert(Status{ALIQUOT_WEIGHTS_SUM_TOO_LARGE} == Status::weights_sum_too_large);
static_assert(Status{ALIQUOT_WEIGHTS_ALL_ZERO} == Status::weights_all_zero);
static_assert(Status{ALIQUOT_WEIGHT_OUT_OF_RANGE} == Status::weight_out_of_range);
static_assert(Status{ALIQUOT_UNKNOWN_RULE} == Status::unknown_rule);
static_assert(Status{ALIQUOT_RULE_NOT_MONOTONE} == Status::rule_not_monotone);
static_assert(Status{ALIQUOT_TOTAL_NEGATIVE} == Status::total_negative);
static_assert(Status{ALIQUOT_TOTAL_OVERFLOW} == Status::total_overflow);
static_assert(Status{ALIQUOT_PAID_NEGATIVE} == Status::paid_negative);
static_assert(Status{ALIQUOT_PAID_SUM_TOO_LARGE} == Status::paid_sum_too_large);
static_assert(Status{ALIQUOT_REFUND_TOO_LARGE} == Status::refund_too_large);
static_assert(Status{ALIQUOT_FEE_NEGATIVE} == Status::fee_negative);
static_assert(Status{ALIQUOT_FEE_RATE_TOO_LARGE} == Status::fee_rate_too_large);
static_assert(Status{ALIQUOT_STEP_ZERO} == Status::step_zero);
static_assert(Status{ALIQUOT_ODD_PLACE_UNKNOWN} == Status::odd_place_unknown);
static_assert(Status{ALIQUOT_TREE_OUT_OF_ORDER} == Status::tree_out_of_order);
static_assert(Status{ALIQUOT_FEE_AFTER_WEIGHT} == Status::fee_after_weight);
static_assert(Status{ALIQUOT_TREE_TOO_DEEP} == Status::tree_too_deep);
static_assert(std::string_view(describe(Status{ALIQUOT_TREE_TOO_DEEP + 1})) == "unknown status");

static_assert(Rule{ALIQUOT_RULE_LAST} == Rule::last);
static_assert(Rule{ALIQUOT_RULE_SEPARATE} == Rule::separate);
static_assert(Rule{ALIQUOT_RULE_ROUND_ROBIN} == Rule::round_robin);
static_assert(Rule{ALIQUOT_RULE_LARGEST_WEIGHT} == Rule::largest_weight);
static_assert(Rule{ALIQUOT_RULE_LARGEST_REMAINDER} == Rule::largest_remainder);
static_assert(Rule{ALIQUOT_RULE_MONOTONE} == Rule::monotone);
static_assert(!is_known(Rule{ALIQUOT_RULE_MONOTONE + 1}));

static_assert(ALIQUOT_MAX_COPIED_WEIGHTS == aliquot::max_recipients);
static_assert(ALIQUOT_APART == aliquot::CashStep::apart);
static_assert(ALIQUOT_NO_CAP == aliquot::Fee<std::int64_t>{}.cap);
