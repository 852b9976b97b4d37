// Answers queries by reading words as integers. docs/integer-engine.md gives its rules.
#pragma once

#include "support/deadline.hpp"
#include "term/query.hpp"
#include "term/terms.hpp"

#include <memory>

namespace assay {

class Search;

class IntegerEngine {
public:
    explicit IntegerEngine(Terms& terms);
    ~IntegerEngine();

    // With more effort, from zero up, it searches further in each case before it gives up on that case.
    Answer solve(const Query& query, unsigned effort, const Deadline& deadline);
    // For some variables, a range that holds their value, modulo their width, on every input that meets the query.
    std::unordered_map<Term, Interval> bound_variables(const Query& query, const Deadline& deadline);

private:
    Terms& terms_;
    std::unique_ptr<Search> search_;
};

} // namespace assay
