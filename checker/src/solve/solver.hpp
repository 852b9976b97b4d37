// Answers queries by their windows where that is enough, and else by the engines.
#pragma once

#include "solve/portfolio.hpp"
#include "solve/windows.hpp"

namespace assay {

class Solver {
public:
    Solver(Terms& terms, EngineChoice choice)
        : portfolio_(terms, choice),
          window_portfolio_(window_terms_, choice),
          windows_(window_terms_, std::bind_front(&Portfolio::solve, &window_portfolio_)) {}

    // The model of a `possible` answer has been evaluated against the query's own terms.
    Answer solve(const Query& query, const Deadline& deadline) {
        return windows_.solve(query, deadline, std::bind_front(&Portfolio::solve, &portfolio_));
    }
    // Tries only the inputs at hand, which costs next to nothing.
    std::optional<Model> find_sample(const Query& query) { return portfolio_.find_sample(query); }

private:
    Portfolio portfolio_;
    Terms window_terms_;
    Portfolio window_portfolio_;
    Windows windows_;
};

} // namespace assay
