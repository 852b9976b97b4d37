// The kernel's calls, out of line. This is the one part of the benchmark that each compiler builds.
//
// Every argument fits a register, as those of the definitions do.
#pragma once

#include <aliquot/aliquot.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace aliquot::bench {

const char* kernel_compiler();

bool kernel_split(Amount amount, const Plan& plan, std::span<Amount> parts);

bool kernel_plan_and_split(Amount amount, std::span<const std::uint32_t> shares, std::span<Amount> parts);

bool kernel_split_batch(std::span<const std::int64_t> amounts, const Plan& plan, std::span<std::int64_t> parts,
                        BatchPath path);

bool kernel_split(Amount amount, const WeightsView& view, std::span<Amount> parts);

bool kernel_split_running(Amount& total, Amount amount, const Plan& plan, std::span<Amount> parts);
bool kernel_split_running(Amount& total, Amount amount, const WeightsView& view, std::span<Amount> parts);

bool kernel_refund(const std::vector<Amount>& paid, Amount& refunded, Amount amount, std::span<Amount> parts);

} // namespace aliquot::bench
