#include "solve/enumerate.hpp"

#include "term/evaluate.hpp"

#include <algorithm>

namespace assay {

Answer enumerate(const Query& query, const std::unordered_map<Term, Interval>& ranges, const Deadline& deadline) {
    constexpr double terms_per_second = 2e7;
    const std::vector<Term> conditions = query.conditions();
    struct Counter {
        Term variable;
        Interval range;
        Integer value;
    };
    std::vector<Counter> counters;
    Integer work = cone_of(conditions).size();
    const Integer affordable = std::int64_t(deadline.seconds_left() * terms_per_second);
    for (const Term variable : variables_of(conditions)) {
        const Interval range = ranges.contains(variable) ? ranges.at(variable) : variable->bounds.as_unsigned;
        counters.push_back({variable, range, range.low});
        work *= std::max<Integer>(range.span() + 1, 1);
        if (work > affordable) return {};
    }
    while (!deadline.has_passed()) {
        Model model;
        for (const Counter& counter : counters)
            model.emplace(counter.variable, counter.value.wrap(counter.variable->width));
        if (Evaluator(model).holds_all(conditions)) return Answer::possible(std::move(model));
        auto next = counters.begin();
        for (; next != counters.end() && next->value >= next->range.high; ++next) next->value = next->range.low;
        if (next == counters.end()) return Answer::impossible();
        next->value += 1;
    }
    return {};
}

} // namespace assay
