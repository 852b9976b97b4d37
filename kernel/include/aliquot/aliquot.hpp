// Splits an amount of money among recipients, to the last unit. Header-only and freestanding.
#pragma once

#if __cplusplus < 202002L
#error "Aliquot needs -std=c++20 or later"
#endif

#include <aliquot/amount.hpp>
#include <aliquot/batch_path.hpp>
#include <aliquot/cash_step.hpp>
#include <aliquot/exact_share.hpp>
#include <aliquot/fee.hpp>
#include <aliquot/plan.hpp>
#include <aliquot/refund.hpp>
#include <aliquot/result.hpp>
#include <aliquot/rule.hpp>
#include <aliquot/shares.hpp>
#include <aliquot/split_part.hpp>
#include <aliquot/status.hpp>
#include <aliquot/tree.hpp>
#include <aliquot/weights_view.hpp>
