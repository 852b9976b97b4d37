#pragma once

#include "text/number.hpp"

#include <aliquot/amount.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace aliquot::cli {

// What came in and what went out in one currency, for the amounts and for each recipient. No sum overflows.
class Totals {
public:
    explicit Totals(std::size_t recipients) : sums_(recipients + 1) {}

    void add(Amount amount, std::span<const Amount> parts) {
        const std::size_t direction = amount < 0 ? 1 : 0;
        InAndOut* sums = sums_.data();
        (*sums)[direction].add(amount);
        for (const Amount part : parts) {
            (*++sums)[direction].add(part);
        }
        ++rows_;
    }

    // Whether it is the sum of all amounts so far, or of those since the last subtotal of some level, modulo 2^128.
    [[nodiscard]] bool sum_to(Amount amount) const {
        const Magnitude before = net() - static_cast<Magnitude>(amount);
        return rows_ != 0 && (before == 0 || std::ranges::find(net_at_subtotals_, before) != net_at_subtotals_.end());
    }

    // A subtotal straight after another is one level higher.
    void pass_subtotal() {
        level_ = std::exchange(rows_at_subtotal_, rows_) == rows_ ? std::min(level_ + 1, highest_level) : 0;
        net_at_subtotals_.resize(std::max(net_at_subtotals_.size(), level_ + 1));
        net_at_subtotals_[level_] = net();
    }

    // A table for people to read.
    [[nodiscard]] std::string describe(std::span<const std::string> names, std::string_view currency, int places) const;

private:
    static constexpr std::size_t highest_level = 7; // As in a spreadsheet's outline.

    // low + wraps * 2^128.
    struct Sum {
        Amount low = 0;
        std::int64_t wraps = 0;

        void add(Amount value) {
            if (__builtin_add_overflow(low, value, &low)) [[unlikely]] {
                wraps += value < 0 ? -1 : 1;
            }
        }
    };
    using InAndOut = std::array<Sum, 2>;

    [[nodiscard]] Magnitude net() const {
        return static_cast<Magnitude>(sums_.front()[0].low) + static_cast<Magnitude>(sums_.front()[1].low);
    }

    std::vector<InAndOut> sums_;
    std::vector<Magnitude> net_at_subtotals_;
    std::size_t level_ = 0;
    std::size_t rows_at_subtotal_ = 0;
    std::size_t rows_ = 0;
};

} // namespace aliquot::cli
