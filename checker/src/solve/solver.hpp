// Answers queries with concrete inputs and both engines, which take turns of growing length.
#pragma once

#include "integer/integer_engine.hpp"
#include "sat/sat_engine.hpp"
#include "solve/engine_choice.hpp"
#include "solve/samples.hpp"

namespace assay {

class Solver {
public:
    Solver(Terms& terms, EngineChoice choice) : choice_(choice), samples_(terms), integer_(terms) {}

    // The model of a `possible` answer has been evaluated against the query's own terms.
    Answer solve(const Query& query, const Deadline& deadline);
    // Tries only the inputs at hand, which costs next to nothing.
    std::optional<Model> find_sample(const Query& query) { return samples_.find(query); }

private:
    bool is_wide_arithmetic(Term condition);
    Answer take_turns(const Query& query, const Deadline& deadline);

    EngineChoice choice_;
    Samples samples_;
    IntegerEngine integer_;
    SatEngine sat_;
    std::unordered_map<Term, bool> is_wide_;
    // For queries without and with wide arithmetic: whether the integer engine answered the last slow one.
    std::array<bool, 2> integer_leads_{false, true};
};

} // namespace assay
