#include "split/splitters.hpp"

#include "split/reasons.hpp"
#include "text/refusal.hpp"

#include <fmt/format.h>

#include <numeric>
#include <utility>

namespace aliquot::cli {
namespace {

[[noreturn]] void refuse(Status status, Amount amount) {
    const char* const fix = status == Status::weights_all_zero ? "; give one a weight above zero"
                            : status == Status::total_overflow ? "; start a new stream with --total 0"
                                                               : "";
    throw Refusal(fmt::format("cannot split {}: {}{}", amount, describe(status), fix));
}

// Division is what the kernel spends its time on, and a Plan has done it in advance. Shares need the least.
template <class Make>
std::unique_ptr<Splitter> with_fastest_engine(std::span<const std::uint64_t> weights, Rule rule, const Make& make) {
    const auto view = WeightsView::from_weights(weights, rule);
    if (!view) {
        throw Refusal(describe(view.status()));
    }
    if (weights.size() > max_recipients) {
        return make(*view);
    }
    const std::vector<std::uint32_t> shares(weights.begin(), weights.end());
    const bool are_shares = view->weight_sum() == total_shares && validate_shares(shares) == Status::ok;
    return make(are_shares ? *Plan::from_shares(shares, rule) : *Plan::from_weights(weights, rule));
}

// An engine that is a view borrows from `recipients`, whose weights stay where they are when it is moved.
template <class Engine>
class RuleSplitter : public Splitter {
public:
    RuleSplitter(Recipients recipients, const Engine& engine, std::optional<CashStep> step)
        : Splitter(std::move(recipients.names)),
          weights_(std::move(recipients.weights)),
          engine_(engine),
          step_(step) {}

    void split(Amount amount, std::span<Amount> parts) override {
        const Status status = step_ ? split_in_steps(engine_, amount, *step_, parts) : engine_.split(amount, parts);
        if (status != Status::ok) {
            refuse(status, amount);
        }
    }

    [[nodiscard]] std::vector<Reason> explain(Amount amount, std::span<const Amount> parts) const override {
        const std::uint64_t step = step_ ? step_->size : 1;
        std::vector<Amount> apart(engine_.part_count() + 1);
        static_cast<void>(split_in_steps(engine_, amount, {step}, std::span(apart))); // The real split passed.
        std::vector<Reason> reasons = explain_rule(amount, weights_, engine_.rule(), step, apart);
        if (step_ && step_->odd_to == CashStep::apart) {
            reasons.push_back({"", "", "", 0, fmt::format("what is below one step of {}", step)});
        } else if (apart.back() != 0) {
            reasons[step_->odd_to].why += fmt::format("; {:+} that is below one step", apart.back());
        }
        return label(std::move(reasons), parts);
    }

    [[nodiscard]] bool is_for_one_currency() const override { return step_.has_value(); }

private:
    std::vector<std::uint64_t> weights_;
    Engine engine_;
    std::optional<CashStep> step_;
};

template <class Engine>
class RunningSplitter : public Splitter {
public:
    RunningSplitter(Recipients recipients, const Engine& engine, Amount total)
        : Splitter(std::move(recipients.names)),
          weights_(std::move(recipients.weights)),
          engine_(engine),
          total_(total) {}

    void split(Amount amount, std::span<Amount> parts) override {
        const Status status = engine_.split_running(total_, amount, parts);
        if (status == Status::amount_negative) {
            throw Refusal(
                fmt::format("{} is negative, and a running total only grows; use `aliquot refund` to return "
                            "part of a payment",
                            amount));
        }
        if (status != Status::ok) {
            refuse(status, amount);
        }
    }

    [[nodiscard]] std::vector<Reason> explain(Amount /*amount*/, std::span<const Amount> parts) const override {
        std::vector<Amount> lifetime(parts.size());
        static_cast<void>(engine_.split(total_, std::span(lifetime))); // The running split reached this total.
        std::vector<Reason> reasons;
        reasons.reserve(parts.size());
        for (std::size_t index = 0; index < parts.size(); ++index) {
            reasons.emplace_back(share_of(total_, weights_[index], engine_.weight_sum())).why = fmt::format(
                "is due {} of the total of {}, and had {}", lifetime[index], total_, lifetime[index] - parts[index]);
        }
        return label(std::move(reasons), parts);
    }

    [[nodiscard]] std::optional<Carry> carry() const override { return Carry{"total", total_}; }
    [[nodiscard]] bool is_for_one_currency() const override { return true; }

private:
    std::vector<std::uint64_t> weights_;
    Engine engine_;
    Amount total_;
};

class RefundSplitter : public Splitter {
public:
    RefundSplitter(Named<Amount> paid, Amount refunded)
        : Splitter(std::move(paid.names)), paid_(std::move(paid.weights)), refunded_(refunded) {
        std::vector<Amount> parts(paid_.size());
        const Status status = refund(paid_, refunded_, 0, std::span(parts));
        if (status != Status::ok && status != Status::refund_too_large) {
            throw Refusal(fmt::format("--paid: {}; the limit is 2^127 - 1", describe(status)));
        }
        sum_ = std::accumulate(paid_.begin(), paid_.end(), Amount{0});
        if (status != Status::ok) {
            throw Refusal(fmt::format("--refunded: {} is {} more than the {} that was paid; check it and --paid",
                                      refunded_, refunded_ - sum_, sum_));
        }
    }

    void split(Amount amount, std::span<Amount> parts) override {
        if (refund(paid_, refunded_, amount, parts) == Status::ok) {
            return;
        }
        const Amount left = sum_ - refunded_;
        throw Refusal(amount < 0 ? fmt::format("{} is negative; write a refund without a sign", amount)
                                 : fmt::format("a refund of {} is {} too much: {} was paid and {} refunded, so at "
                                               "most {} is left",
                                               amount, amount - left, sum_, refunded_, left));
    }

    [[nodiscard]] std::vector<Reason> explain(Amount /*amount*/, std::span<const Amount> parts) const override {
        std::vector<Amount> returned(parts.size());
        Amount from_start = 0;
        static_cast<void>(refund(paid_, from_start, refunded_, std::span(returned))); // The refunds reached this sum.
        std::vector<Reason> reasons(parts.size());
        for (std::size_t index = 0; index < parts.size(); ++index) {
            if (const auto sum = static_cast<std::uint64_t>(sum_); sum == sum_) { // As exact_share needs.
                reasons[index] = share_of(refunded_, static_cast<std::uint64_t>(paid_[index]), sum);
            }
            reasons[index].why = fmt::format("owes {} of the {} refunded, having got {}, and had returned {}",
                                             returned[index], refunded_, paid_[index], returned[index] - parts[index]);
        }
        return label(std::move(reasons), parts);
    }

    [[nodiscard]] std::optional<Carry> carry() const override { return Carry{"refunded", refunded_}; }
    [[nodiscard]] bool is_for_one_currency() const override { return true; }

private:
    std::vector<Amount> paid_;
    Amount sum_ = 0;
    Amount refunded_;
};

} // namespace

std::unique_ptr<Splitter> make_rule_splitter(Recipients recipients, Rule rule, std::optional<CashStep> step) {
    if (rule == Rule::separate) {
        recipients.names.emplace_back("dust");
    }
    if (step && step->odd_to == CashStep::apart) {
        recipients.names.emplace_back("leftover");
    }
    complete_names(recipients.names);
    return with_fastest_engine(recipients.weights, rule, [&]<class Engine>(const Engine& engine) {
        return std::make_unique<RuleSplitter<Engine>>(std::move(recipients), engine, step);
    });
}

std::unique_ptr<Splitter> make_running_splitter(Recipients recipients, Amount total) {
    return with_fastest_engine(recipients.weights, Rule::monotone, [&]<class Engine>(const Engine& engine) {
        return std::make_unique<RunningSplitter<Engine>>(std::move(recipients), engine, total);
    });
}

std::unique_ptr<Splitter> make_refund_splitter(Named<Amount> paid, Amount refunded) {
    return std::make_unique<RefundSplitter>(std::move(paid), refunded);
}

} // namespace aliquot::cli
