// Answers queries with concrete inputs and the engines, which take turns of growing length.
#pragma once

#include "integer/integer_engine.hpp"
#include "sat/sat_engine.hpp"
#include "solve/engine_choice.hpp"
#include "solve/linear_engine.hpp"
#include "solve/query_kind.hpp"
#include "solve/samples.hpp"
#include "solve/skeleton.hpp"

namespace assay {

class Portfolio {
public:
    Portfolio(Terms& terms, EngineChoice choice);

    // The model of a `possible` answer has been evaluated against the query's own terms.
    Answer solve(const Query& query, const Deadline& deadline);
    // Tries only the inputs at hand, which costs next to nothing.
    std::optional<Model> find_sample(const Query& query) { return samples_.find(query); }

private:
    // The last is bit-blasting without the wide products, for queries whose answer does not depend on them.
    enum class Engine : std::uint8_t { integer, linear, sat, coarse_sat };
    // An engine moves to the front when it has answered for the others, and its first turn grows with its answers.
    struct Lineup {
        std::vector<Engine> engines;
        double first_turn_seconds;
    };

    Answer take_turns(const Query& query, const Deadline& deadline);

    Terms& terms_;
    Samples samples_;
    IntegerEngine integer_;
    LinearEngine linear_;
    SatEngine sat_;
    SatEngine coarse_sat_{true};
    Skeletons skeletons_{terms_};
    QueryKinds kinds_;
    std::map<QueryKind, Lineup> lineups_;
};

} // namespace assay
