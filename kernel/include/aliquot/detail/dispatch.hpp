// From a call that was checked to the code for its rule, width and count.
#pragma once

#include <aliquot/detail/fast_cases.hpp>
#include <aliquot/detail/halving.hpp>
#include <aliquot/detail/payment.hpp>
#include <aliquot/detail/rules.hpp>
#include <aliquot/rule.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace aliquot::detail {

// Job::run for each rule, by its number. Each is a function of its own, so that none saves registers for another.
template <class Job>
inline constexpr decltype(&Job::template run<Rule::last>) jobs[std::extent_v<decltype(all_rules)>]{
    Job::template run<Rule::last>,
    Job::template run<Rule::separate>,
    Job::template run<Rule::round_robin>,
    Job::template run<Rule::largest_weight>,
    Job::template run<Rule::largest_remainder>,
    Job::template run<Rule::monotone>};

template <class Job>
ALIQUOT_INLINE constexpr auto job_under(Rule rule) noexcept {
    return jobs<Job>[static_cast<std::size_t>(rule)];
}

template <class Signed, class Weights, class Places, class Count>
struct SplitOne {
    template <Rule Chosen>
    static constexpr void run(Signed amount, const Weights& weights, Places places, Count count) noexcept {
        split_by_rule<Chosen>(weights, payment_of(amount, count, places));
    }
};

template <class Weights, class Part, class Places>
ALIQUOT_INLINE constexpr void split_among(const Weights& weights, Part amount, Places places) noexcept {
    with_width(amount, weights.size(), [&]<class Signed, class Known>(Signed narrowest, Known count) ALIQUOT_INLINE {
        // A view's divisions cost far more than its loops, so it has no code of its own for a pair.
        using Count = std::conditional_t<Weights::is_prepared, Known, std::size_t>;
        job_under<SplitOne<Signed, Weights, Places, Count>>(weights.summary.rule)(narrowest, weights, places, count);
    });
}

template <class Weights>
struct SplitBatch {
    template <Rule Chosen>
    static void run(const Weights& weights, std::span<const std::int64_t> amounts, std::int64_t* parts) noexcept {
        const std::size_t count = weights.size();
        for (std::size_t payment = 0; payment < amounts.size(); ++payment) {
            split_by_rule<Chosen>(weights,
                                  payment_of(amounts[payment], count, Column{parts + payment, amounts.size()}));
        }
    }
};

template <class Weights>
void fill_rows(const Weights& weights, std::span<const std::int64_t> amounts, std::int64_t* parts) noexcept {
    job_under<SplitBatch<Weights>>(weights.summary.rule)(weights, amounts, parts);
}

// Out of line, so that each width and count saves only its own registers.
template <class Word, class Weights, class Part, class Count>
[[gnu::noinline]] constexpr void split_interval(Word before, Word after, const Weights& weights, Part* parts,
                                                Count count) noexcept {
    weights.split_monotone(count, Interval<Word>{before, after}, writer_of(parts));
}

// What each part rises by, from one total to another that is no less.
template <class Weights, class Part>
ALIQUOT_INLINE constexpr void split_rise(const Weights& weights, Part before, Part after, Part* parts) noexcept {
    with_width(after, weights.size(), [&]<class Signed>(Signed narrowest, auto count) ALIQUOT_INLINE {
        using Word = Magnitude<Signed>;
        split_interval(static_cast<Word>(before), static_cast<Word>(narrowest), weights, parts, count);
    });
}

} // namespace aliquot::detail
