// Checks a harness, and explains a verdict by checking it again without some of its assumptions.
#include "verify/verify.hpp"

#include "verify/attempts.hpp"

namespace assay {
namespace {

// The assumptions that can go, one after the other, while `still_holds` does. One that is undecided stays.
template <class Test>
std::set<LocationId> dispensable(const std::set<LocationId>& assumptions, const Deadline& deadline,
                                 const Test& still_holds) {
    std::set<LocationId> dropped;
    std::size_t left = assumptions.size();
    for (const LocationId assumption : assumptions) {
        if (deadline.has_passed()) break;
        dropped.insert(assumption);
        if (!still_holds(dropped, deadline.within(deadline.seconds_left() / double(left--)))) dropped.erase(assumption);
    }
    return dropped;
}

Result check(const Program& program, const Harness& harness, const VerifyOptions& options, const Deadline& deadline) {
    Attempts attempts(program, harness, options);
    Result result = attempts.decide(deadline);
    Analysis& analysis = attempts.analysis();
    if (result.verdict == Verdict::vacuous && harness.variant) {
        result.verdict = Verdict::skipped;
        result.reason = "no valid state of this variant takes the transition";
    }
    const bool keeps_apart = attempts.keeps_apart();
    const std::set<LocationId>& assumptions = analysis.assumed_at();
    if (result.verdict == Verdict::vacuous) {
        const auto is_still_unreached = [&](const std::set<LocationId>& ignored, const Deadline& limit) {
            return Analysis(program, harness, options, limit, {keeps_apart, {}, ignored})
                .is_unreachable(analysis.unreached_check());
        };
        const std::set<LocationId> dropped = dispensable(assumptions, deadline, is_still_unreached);
        for (const LocationId assumption : assumptions) {
            if (!dropped.contains(assumption)) result.clashing_assumptions.push_back(source_line(program, assumption));
        }
    } else if (result.verdict == Verdict::proved && options.finds_unneeded_assumptions) {
        const auto is_still_proved = [&](const std::set<LocationId>& ignored, const Deadline& limit) {
            return Analysis(program, harness, options, limit, {keeps_apart, {}, ignored}).decide(limit).verdict ==
                   Verdict::proved;
        };
        for (const LocationId assumption : dispensable(assumptions, deadline, is_still_proved)) {
            result.unneeded_assumptions.push_back(source_line(program, assumption));
        }
    }
    analysis.note_reached_lines(result);
    return result;
}

// Shorter traces come first, so that the one that is found is a shortest.
Result search_traces(const Program& program, const Harness& harness, const VerifyOptions& options,
                     const Deadline& deadline) {
    Harness shorter = harness;
    Result result;
    for (shorter.trace_steps = 1; shorter.trace_steps <= harness.trace_steps; ++shorter.trace_steps) {
        Result next = check(program, shorter, options, deadline);
        // No history is that long.
        if (next.verdict == Verdict::vacuous && shorter.trace_steps > 1) break;
        result = std::move(next);
        if (result.verdict != Verdict::proved) break;
    }
    return result;
}

} // namespace

Result verify(const Program& program, const Harness& harness, const VerifyOptions& options) {
    return (harness.trace_steps != 0 ? search_traces : check)(program, harness, options,
                                                              Deadline::after(options.timeout));
}

} // namespace assay
