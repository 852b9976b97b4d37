// Answers queries with concrete inputs and the engines, which take turns of growing length.
#pragma once

#include "integer/integer_engine.hpp"
#include "sat/sat_engine.hpp"
#include "solve/engine_choice.hpp"
#include "solve/linear_engine.hpp"
#include "solve/samples.hpp"
#include "solve/skeleton.hpp"

namespace assay {

class Solver {
public:
    Solver(Terms& terms, EngineChoice choice);

    // The model of a `possible` answer has been evaluated against the query's own terms.
    Answer solve(const Query& query, const Deadline& deadline);
    // Tries only the inputs at hand, which costs next to nothing.
    std::optional<Model> find_sample(const Query& query) { return samples_.find(query); }

private:
    // The last is bit-blasting without the wide products, for queries whose answer does not depend on them.
    enum class Engine : std::uint8_t { integer, linear, sat, coarse_sat };
    // The hardest thing in a query: narrow words only, sums of amounts, or a wide product or quotient.
    enum class Hardest : std::uint8_t { words, amounts, products };

    Hardest hardest_in(Term term);
    Answer take_turns(const Query& query, const Deadline& deadline);

    Terms& terms_;
    Samples samples_;
    IntegerEngine integer_;
    LinearEngine linear_;
    SatEngine sat_;
    SatEngine coarse_sat_{true};
    Skeletons skeletons_{terms_};
    std::unordered_map<Term, Hardest> hardest_;
    // For each kind of query. An engine moves to the front when it has answered for the others.
    std::array<std::vector<Engine>, 3> orders_;
};

} // namespace assay
