// Sorts queries by what they compute, which says which engine is likeliest to answer.
#pragma once

#include "term/term.hpp"

namespace assay {

enum class QueryKind : std::uint8_t {
    words,
    // Many additions, with no choice or bitwise operation among them.
    sums,
    // Words that are wide enough for the linear engine.
    amounts,
    // A wide product or quotient.
    products,
    // The same, where unknown words are also combined bit by bit, as in a hash.
    scrambled_products,
};

class QueryKinds {
public:
    QueryKind of(std::span<const Term> conditions);

private:
    // Of a term and all that it is computed from.
    struct Traits {
        bool has_amounts = false;
        bool has_wide_products = false;
        bool has_logic = false;
        bool is_scrambled = false;
        // The longest chain of additions of unknown words.
        unsigned additions = 0;

        void include(const Traits& other);
    };

    Traits traits_of(Term term);

    TermMap<Traits> traits_;
};

} // namespace assay
