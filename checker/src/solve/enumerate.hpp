// Answers a query whose inputs are few, by trying them all.
#pragma once

#include "support/deadline.hpp"
#include "term/query.hpp"

namespace assay {

// `ranges` holds, for some variables, every value that the query allows them, modulo their width. Gives up at once
// where the time would not suffice.
Answer enumerate(const Query& query, const std::unordered_map<Term, Interval>& ranges, const Deadline& deadline);

} // namespace assay
