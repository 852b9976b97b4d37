// Answers queries with concrete inputs and both engines, which take turns of growing length.
#pragma once

#include "integer/integer_engine.hpp"
#include "sat/sat_engine.hpp"
#include "solve/engine_choice.hpp"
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
    enum class Engine : std::uint8_t { integer, sat, coarse_sat };

    bool has_wide_operation(Term term);
    Answer take_turns(const Query& query, const Deadline& deadline);

    Terms& terms_;
    Samples samples_;
    IntegerEngine integer_;
    SatEngine sat_;
    SatEngine coarse_sat_{true};
    Skeletons skeletons_{terms_};
    std::unordered_map<Term, bool> has_wide_operation_;
    // For queries without and with wide operations. An engine moves to the front when it has answered for the others.
    std::array<std::vector<Engine>, 2> orders_;
};

} // namespace assay
