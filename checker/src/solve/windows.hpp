// The rounds of a loop ask the same question of ever deeper terms, and its answer mostly lies near the top. A window is
// that top, with variables for what is below. One that has no input settles every query that has it, whatever its
// depth.
#pragma once

#include "support/deadline.hpp"
#include "term/query.hpp"
#include "term/terms.hpp"

#include <functional>

namespace assay {

class Windows {
public:
    using Solve = std::function<Answer(const Query&, const Deadline&)>;

    // The windows are made of these terms, and that function decides them.
    Windows(Terms& terms, Solve solve) : terms_(terms), solve_(std::move(solve)) {}

    // A window is tried only for as long as its queries have taken, so one that never helps costs little.
    Answer solve(const Query& query, const Deadline& deadline, const Solve& solve_whole);
    // It holds of some input if the query does.
    Term window_of(const Query& query);

private:
    struct History {
        Answer::Kind kind = Answer::Kind::unknown;
        unsigned queries = 0;
        double seconds = 0;
        double seconds_tried = 0;
    };

    Terms& terms_;
    Solve solve_;
    // By width. The same ones stand in every window, so that equal windows are one term.
    std::map<unsigned, std::vector<Term>> variables_;
    std::unordered_map<Term, History> histories_;
};

} // namespace assay
