// Executes a harness, and decides what that leaves open. `proved` is given in one place, at the end of decide().
#pragma once

#include "exec/executor.hpp"
#include "solve/solver.hpp"
#include "verify/counterexample.hpp"
#include "verify/places.hpp"
#include "verify/verify.hpp"

namespace assay {

// How one analysis executes the harness.
struct Approach {
    // See ExecutionOptions.
    bool keeps_shapes_apart = false;
    std::optional<Deadline> deadline_if_shapes_merge = {};
    std::set<LocationId> ignored_assumptions = {};
};

class Analysis {
public:
    Analysis(const Program& program, const Harness& harness, const VerifyOptions& options, const Deadline& deadline,
             Approach approach);

    // May be called again with a later deadline, and keeps what it has proved.
    Result decide(const Deadline& deadline);
    bool has_merged_shapes() const { return has_merged_shapes_; }
    bool was_interrupted() const { return interruption_.has_value(); }
    void export_obligations();
    void note_reached_lines(Result& result);

    const std::set<LocationId>& assumed_at() const { return record_.assumed_at; }
    // After a vacuous verdict: the check that is not reached, or nothing for the harness's end.
    std::optional<SiteId> unreached_check() const { return unreached_check_; }
    bool is_unreachable(std::optional<SiteId> check);

private:
    Query violation(const Obligation& obligation);
    // Each gives the harness's result if it settles that.
    std::optional<Result> try_samples();
    std::optional<Result> prove_obligations();
    std::optional<Result> note_violation(std::size_t index, const Model& model);
    std::optional<Result> meet_covers();
    std::optional<Result> find_gap();
    std::optional<Result> reach_checks();
    // In the order of the source.
    std::vector<std::pair<LocationId, SiteId>> all_sites(Sites named, std::string_view symbol,
                                                         const std::map<SiteId, std::vector<Visit>>& visited) const;
    Answer::Kind reach(const std::vector<Visit>& visits, const Deadline& deadline);
    Result result(Verdict verdict, std::string reason, const Place& place) const;

    const Program& program_;
    const Harness& harness_;
    const VerifyOptions& options_;
    Deadline deadline_;
    Terms terms_;
    Record record_{terms_};
    Solver solver_;
    Places places_{terms_};
    std::optional<Interruption> interruption_;
    bool has_merged_shapes_ = false;
    double solving_seconds_ = 0;
    // For each obligation: whether some input breaks it.
    std::vector<Answer::Kind> is_broken_;
    // An unsupported operation or a limit that some input reaches.
    std::optional<Result> gap_;
    std::optional<SiteId> unreached_check_;
};

} // namespace assay
