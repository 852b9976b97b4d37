#include "tuning.hpp"

#include "support/random.hpp"
#include "text.hpp"

#include <algorithm>

namespace fuzz {
namespace {

constexpr std::size_t max_excluded_ranges = 4;

struct Range {
    U32 first;
    U32 last;
};

// A few ranges of input numbers that hold every failing or disputed one.
std::vector<Range> bad_ranges(const std::vector<Run>& runs) {
    std::vector<Range> ranges;
    for (U32 input = 0; input < runs.size(); ++input) {
        if (runs[input].outcome != Outcome::failed && runs[input].outcome != Outcome::disputed) continue;
        if (!ranges.empty() && ranges.back().last + 1 == input) {
            ranges.back().last = input;
        } else {
            ranges.push_back({input, input});
        }
        if (ranges.size() <= max_excluded_ranges) continue;
        const auto gap_before = [](auto range) { return range->first - (range - 1)->last; };
        auto nearest = ranges.begin() + 1;
        for (auto range = nearest; range != ranges.end(); ++range)
            if (gap_before(range) < gap_before(nearest)) nearest = range;
        (nearest - 1)->last = nearest->last;
        ranges.erase(nearest);
    }
    return ranges;
}

std::string exclusion(const Program& program, const std::vector<Range>& ranges, std::optional<U32> spared) {
    std::string outside;
    for (const Range& range : ranges) {
        if (!outside.empty()) outside += " && ";
        outside += fill(range.first == range.last ? "n != {}" : "(n < {} || n > {})", {range.first, range.last});
    }
    if (spared) outside = fill("n == {} || ({})", {*spared, outside});
    return fill("const U32 n = {}; assay::assume({});", {program.input_number_expression(), outside});
}

// A claim about the observed values, which only just holds or only just fails.
std::string claim(assay::Random& random, const Observation& observation, std::vector<U128> values, bool holds) {
    const IntType type = observation.type;
    std::ranges::sort(values, [&](U128 left, U128 right) { return type.less(left, right); });
    const auto compare = [&](const char* sign, U128 value) {
        return fill("{} {} {}", {observation.variable, sign, type.literal(value)});
    };
    if (random.one_in(3)) {
        const U128 value = type.wrap(random.pick(values) + (holds ? 1 : 0));
        if (!holds || std::ranges::find(values, value) == values.end()) return compare("!=", value);
    }
    const bool low_holds = holds || random.one_in(2);
    return fill("{} && {}", {compare(low_holds ? ">=" : ">", values.front()),
                             compare(holds || !low_holds ? "<=" : "<", values.back())});
}

} // namespace

Program tune(Program draft, const std::vector<Run>& runs) {
    assay::Random random(~draft.seed);
    std::vector<U32> failing;
    bool has_disputed = false;
    for (U32 input = 0; input < runs.size(); ++input) {
        if (runs[input].outcome == Outcome::failed) failing.push_back(input);
        has_disputed = has_disputed || runs[input].outcome == Outcome::disputed;
    }
    std::vector<Range> excluded = bad_ranges(runs);
    const auto is_excluded = [&](U32 input) {
        return std::ranges::any_of(excluded, [&](Range range) { return range.first <= input && input <= range.last; });
    };
    bool should_fail = failing.empty() ? random.one_in(4) : failing.size() == runs.size() || random.one_in(2);
    if (should_fail && !failing.empty() && !has_disputed && random.one_in(4)) excluded.clear();
    std::optional<U32> spared;
    if (should_fail && !failing.empty()) {
        spared = random.pick(failing);
        should_fail = false;
    }
    if (!excluded.empty()) draft.lines[draft.assumption_line].text = exclusion(draft, excluded, spared);

    const std::size_t wrong_one = should_fail ? random.below(draft.observations.size()) : max_observations;
    for (std::size_t index = 0; index < draft.observations.size(); ++index) {
        std::vector<U128> values;
        for (U32 input = 0; input < runs.size(); ++input)
            if (index < runs[input].observations && !is_excluded(input)) values.push_back(runs[input].observed[index]);
        const Observation& observation = draft.observations[index];
        draft.lines[observation.line] =
            values.empty() ? Line{} : draft.new_check(claim(random, observation, values, index != wrong_one));
    }
    draft.observations.clear();
    return draft;
}

} // namespace fuzz
