#include "verify/attempts.hpp"

namespace assay {
namespace {

// The way that suits a harness mostly needs no more than these.
constexpr double quick_merged_seconds = 0.25;
constexpr double quick_apart_seconds = 0.75;
// Then merging gets this share of the time limit, and keeping apart that share of the rest.
constexpr double merged_share = 0.08;
constexpr double apart_share = 0.6;

// One whose execution got through goes on from what it has proved.
bool must_start(std::unique_ptr<Analysis>& analysis) {
    if (analysis && analysis->was_interrupted()) analysis.reset();
    return !analysis;
}

} // namespace

// A gap in the model does not end the search for a fault.
Result Attempts::finish(Result result, const Deadline& deadline) {
    return result.verdict == Verdict::unsupported ? analysis().decide(deadline) : std::move(result);
}

// The turn counts only once different pointers have been merged.
Result Attempts::try_merged(const Deadline& turn, const Deadline& deadline) {
    keeps_apart_ = false;
    if (must_start(merged_)) {
        merged_ = std::make_unique<Analysis>(program_, harness_, options_, deadline, Approach{false, turn});
        if (!options_.export_folder.empty()) merged_->export_obligations();
    }
    return finish(merged_->decide(merged_->has_merged_shapes() ? turn : deadline), deadline);
}

Result Attempts::try_apart(const Deadline& turn, const Deadline& deadline) {
    keeps_apart_ = true;
    if (must_start(apart_)) {
        apart_ = std::make_unique<Analysis>(program_, harness_, options_, turn, Approach{true});
        if (!options_.export_folder.empty()) apart_->export_obligations();
    }
    return finish(apart_->decide(turn), deadline);
}

Result Attempts::decide(const Deadline& deadline) {
    if (options_.merging == Merging::alike) return try_apart(deadline, deadline);
    // An export must hold all the obligations of one execution.
    if (options_.merging == Merging::all || !options_.export_folder.empty()) return try_merged(deadline, deadline);
    const double long_turn = options_.timeout * merged_share;
    Result result = try_merged(deadline.within(std::min(quick_merged_seconds, long_turn)), deadline);
    const auto is_open = [&] { return result.verdict == Verdict::unknown && !deadline.has_passed(); };
    if (!merged_->has_merged_shapes()) return result;
    if (is_open() && long_turn > quick_merged_seconds) {
        result = try_apart(deadline.within(quick_apart_seconds), deadline);
        if (is_open()) result = try_merged(deadline.within(long_turn), deadline);
    }
    const bool can_resume = !merged_->was_interrupted();
    if (is_open())
        result = try_apart(deadline.within(deadline.seconds_left() * (can_resume ? apart_share : 1)), deadline);
    if (is_open() && can_resume) {
        apart_.reset();
        result = try_merged(deadline, deadline);
    }
    return result;
}

} // namespace assay
