// Tries a query with its arithmetic left out, for claims that rest on order and counting.
//
// A skeleton is the goal with a new variable for each outermost word that is computed by a product or a quotient, and
// those of the conditions and lemmas that speak of nothing else. If it is impossible, so is the query.
#pragma once

#include "sat/sat_engine.hpp"
#include "term/terms.hpp"

#include <map>
#include <memory>

namespace assay {

class Skeletons {
public:
    explicit Skeletons(Terms& terms) : terms_(terms) {}

    // Asked again about the same query, it goes on where it stopped.
    bool refutes(const Query& query, const Deadline& deadline);

private:
    struct Attempt {
        Query skeleton;
        SatEngine engine = SatEngine();
    };

    Terms& terms_;
    // By a query's conditions and number of lemmas. Null where the skeleton is of no use.
    std::map<std::pair<std::vector<Term>, std::size_t>, std::unique_ptr<Attempt>> attempts_;
};

} // namespace assay
