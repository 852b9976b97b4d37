// Reading an array of symbolic length chooses among all the writes and reads that it may meet. A path mostly leaves
// one of them, and the arithmetic on its value is far easier once the others are gone.
#pragma once

#include "solve/solver.hpp"

#include <optional>
#include <unordered_map>

namespace assay {

class Places {
public:
    explicit Places(Terms& terms) : terms_(terms), solver_(terms, EngineChoice::integer) {}

    // A query that the same inputs meet.
    Query settle(const Query& query, const Deadline& deadline);

private:
    // Conditions about places alone, and what they make of other terms.
    struct Context {
        Query facts;
        std::unordered_map<Term, Term> settled;
    };

    Term settle(Term term, Context& context, const Deadline& deadline);
    std::optional<bool> truth(Term condition, const Context& context, const Deadline& deadline);
    bool is_about_places(Term term);
    // The known conditions, and what they leave of the others at first sight.
    std::vector<Term> given(const std::vector<Term>& known, const std::vector<Term>& conditions,
                            const Deadline& deadline);
    Query facts_among(std::vector<Term> conditions);

    Terms& terms_;
    // Its questions are linear, which bit-blasting is slow at.
    Solver solver_;
    std::unordered_map<Term, bool> is_about_places_;
    // Obligations come path by path, so the last one is all that is worth keeping.
    Context last_;
};

} // namespace assay
