// Explains a verdict by checking the harness again without some of its assumptions.
#include "verify/verify.hpp"

#include "verify/analysis.hpp"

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

} // namespace

Result verify(const Program& program, const Harness& harness, const VerifyOptions& options) {
    const Deadline deadline = Deadline::after(options.timeout);
    Analysis analysis(program, harness, options, deadline);
    if (!options.export_folder.empty()) analysis.export_obligations();
    Result result = analysis.decide();
    const std::set<LocationId>& assumptions = analysis.assumed_at();
    if (result.verdict == Verdict::vacuous) {
        const auto is_still_unreached = [&](const std::set<LocationId>& ignored, const Deadline& limit) {
            return Analysis(program, harness, options, limit, ignored).is_unreachable(analysis.unreached_check());
        };
        const std::set<LocationId> dropped = dispensable(assumptions, deadline, is_still_unreached);
        for (const LocationId assumption : assumptions) {
            if (!dropped.contains(assumption)) result.clashing_assumptions.push_back(source_line(program, assumption));
        }
    } else if (result.verdict == Verdict::proved && options.finds_unneeded_assumptions) {
        const auto is_still_proved = [&](const std::set<LocationId>& ignored, const Deadline& limit) {
            return Analysis(program, harness, options, limit, ignored).decide().verdict == Verdict::proved;
        };
        for (const LocationId assumption : dispensable(assumptions, deadline, is_still_proved)) {
            result.unneeded_assumptions.push_back(source_line(program, assumption));
        }
    }
    return result;
}

} // namespace assay
