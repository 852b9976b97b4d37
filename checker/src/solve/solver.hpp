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
    // What a term is computed by, as far as the choice of an engine goes.
    struct Traits {
        bool has_amounts = false;
        bool has_wide_products = false;
        // Choices between words, and operations on their bits.
        bool has_logic = false;
        // The most additions of two unknown words that lead up to it.
        unsigned summands = 0;

        void include(const Traits& other);
    };
    enum class QueryKind : std::uint8_t { words, sums, amounts, products };

    Traits traits_of(Term term);
    QueryKind kind_of(std::span<const Term> conditions);
    Answer take_turns(const Query& query, const Deadline& deadline);

    Terms& terms_;
    Samples samples_;
    IntegerEngine integer_;
    LinearEngine linear_;
    SatEngine sat_;
    SatEngine coarse_sat_{true};
    Skeletons skeletons_{terms_};
    TermMap<Traits> traits_;
    // For each kind of query. An engine moves to the front when it has answered for the others.
    std::array<std::vector<Engine>, 4> orders_;
};

} // namespace assay
