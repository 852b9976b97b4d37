// The splitters for a flat list of recipients. Each function throws a Refusal for what it does not take.
#pragma once

#include "split/recipients.hpp"
#include "split/splitter.hpp"

#include <aliquot/aliquot.hpp>

#include <memory>
#include <optional>

namespace aliquot::cli {

std::unique_ptr<Splitter> make_rule_splitter(Recipients recipients, Rule rule, std::optional<CashStep> step);

// After a lifetime total that is not negative.
std::unique_ptr<Splitter> make_running_splitter(Recipients recipients, Amount total);

// After refunds whose sum is not negative.
std::unique_ptr<Splitter> make_refund_splitter(Named<Amount> paid, Amount refunded);

} // namespace aliquot::cli
